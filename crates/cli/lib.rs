//! The `hiptrix` command: arguments in, reports out.
//!
//! [`main`] runs it as a process of its own, and [`ask`] runs it for a [`Host`] in that one's process.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod args;
mod batch;
mod calendar;
mod cited;
mod clock;
mod cluster;
mod command_line;
mod commands;
mod draft_file;
mod error;
mod host;
mod house_rules;
mod identity;
mod input;
mod interrupt;
mod logging;
mod out_file;
mod output;
mod place;
mod plot;
mod progress;
mod puzzle_args;
mod puzzle_list;
mod reports;
mod source;
mod table;

use std::ffi::OsString;
use std::sync::Arc;

use clap::Parser;
use hiptrix_play::Puzzle;

use command_line::{Cli, protect_leading_dash};
pub use error::Error;
use error::bad_input;
pub use host::{Host, set_own_command};
pub use output::Exit;
use puzzle_args::PuzzleArgs;

/// Gives the exit code. The arguments do not include the program's name.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = Vec::from_iter(arguments.into_iter().map(protect_leading_dash));
    let exit = match parse::<Cli>(&arguments) {
        Ok(cli) => {
            logging::start(&cli.logging);
            cli.run().unwrap_or_else(|error| output::report_error(&error, cli.format()))
        }
        Err(usage) if !usage.use_stderr() => usage.exit(),
        Err(usage) => {
            output::tell(usage.to_string().trim_end());
            if arguments.iter().any(|argument| argument == "--json") {
                output::print_json_error(&Error::from(usage).to_string());
            }
            Exit::BadInput
        }
    };
    exit as u8
}

/// Runs a command that asks a question, on this thread, with the host's streams in place of the process's.
pub fn ask(arguments: &[OsString], host: Arc<Host>) -> Result<Exit, Error> {
    if arguments.iter().any(|argument| argument.as_encoded_bytes().contains(&0)) {
        return Err(bad_input("no text may hold a null character"));
    }
    host.lend_to(|| logging::as_notes(|| parse::<Cli>(arguments)?.run()))
}

/// Reads the arguments with which any command names a puzzle.
pub fn read_puzzle(arguments: &[OsString]) -> Result<Puzzle, Error> {
    #[derive(Parser)]
    struct Alone {
        #[command(flatten)]
        puzzle: PuzzleArgs,
    }
    parse::<Alone>(arguments)?.puzzle.read_quietly(None).map(|(puzzle, _)| puzzle)
}

fn parse<P: Parser>(arguments: &[OsString]) -> Result<P, clap::Error> {
    P::try_parse_from([&"hiptrix".into()].into_iter().chain(arguments))
}
