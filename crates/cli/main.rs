//! The `hiptrix` command: arguments in, reports out.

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
use std::process::ExitCode;

use clap::Parser;

use command_line::{Cli, protect_leading_dash, run};
use output::Exit;

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().map(protect_leading_dash).collect();
    let exit = match Cli::try_parse_from(&arguments) {
        Ok(cli) => run(&cli).unwrap_or_else(|error| output::report_error(&error, cli.format())),
        Err(usage) if !usage.use_stderr() => usage.exit(),
        Err(usage) => {
            let text = usage.to_string();
            output::tell(text.trim_end());
            if arguments.iter().any(|argument| argument == "--json") {
                let cause =
                    text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
                output::print_json_error(&cause.split_whitespace().collect::<Vec<_>>().join(" "));
            }
            Exit::BadInput
        }
    };
    ExitCode::from(exit as u8)
}
