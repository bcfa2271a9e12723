//! The whole command line, and the command that each word of it runs.

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::commands::{
    catalogue, census, check, coordinator, count, edit, equation, export, find, generate, grade,
    job, preview, publish, serve, solve, worker,
};
use crate::error::{Error, bad_input};
use crate::logging;
use crate::output::{Exit, Format, print};

/// Exact answers about Hip Solitaire, The Mathrix and peg solitaire
#[derive(Parser)]
#[command(
    name = "hiptrix",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  hiptrix count hip                       Count every game from the standard start
  hiptrix census hip --board 5x5          Solve every position of a board
  hiptrix solve peg english --finish d4   Find a line, and draw it
  hiptrix check hip --moves game.txt      Replay your own game
  hiptrix equation 5 4 1                  Find the simplest Mathrix equation
  hiptrix generate hip --grade hard       Make a puzzle
  hiptrix serve                           Play the daily puzzles in a browser

Exit codes: 0 done, 1 the answer is no, 2 bad input, 3 failure at run time, 130 interrupted"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON document
    #[arg(long, global = true, help_heading = "Output")]
    json: bool,
    /// Print the main table as CSV
    #[arg(long, global = true, help_heading = "Output")]
    csv: bool,
    #[command(flatten)]
    pub logging: logging::Args,
}

impl Cli {
    pub fn format(&self) -> Format {
        match (self.json, self.csv) {
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ => Format::Text,
        }
    }

    pub fn run(&self) -> Result<Exit, Error> {
        if self.json && self.csv {
            return Err(bad_input("--json and --csv cannot be used together"));
        }
        let format = self.format();
        match &self.command {
            Command::Count(args) => count::run(args, format),
            Command::Census(args) => census::run(args, format),
            Command::Find(args) => find::run(args, format),
            Command::Solve(args) => solve::run(args, format),
            Command::Check(args) => check::run(args, format),
            Command::Equation(args) => equation::run(args, format),
            Command::Grade(args) => grade::run(args, format),
            Command::Generate(args) => generate::run(args, format),
            Command::Serve(args) => serve::run(args, format),
            Command::Publish(args) => publish::run(args, format),
            Command::Preview(args) => preview::run(args, format),
            Command::Veto(args) => edit::veto(args, format),
            Command::Replace(args) => edit::replace(args, format),
            Command::Export(args) => export::run(args, format),
            Command::Catalogue(args) => catalogue::run(args),
            Command::Coordinator(args) => coordinator::run(args, format),
            Command::Worker(args) => worker::run(args),
            Command::Job(args) => job::run(args, format),
            Command::Completions { shell } => completions(*shell),
        }
    }
}

#[derive(Subcommand)]
enum Command {
    Count(count::Args),
    Census(census::Args),
    Find(find::Args),
    Solve(solve::Args),
    Check(check::Args),
    Equation(equation::Args),
    Grade(grade::Args),
    Generate(generate::Args),
    Serve(serve::Args),
    Publish(publish::Args),
    Preview(preview::Args),
    Veto(edit::VetoArgs),
    Replace(edit::ReplaceArgs),
    Export(export::Args),
    Catalogue(catalogue::Args),
    Coordinator(coordinator::Args),
    Worker(worker::Args),
    Job(job::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(hiptrix completions bash)")]
    Completions {
        shell: Shell,
    },
}

fn completions(shell: Shell) -> Result<Exit, Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "hiptrix", &mut script);
    print(script).map(|()| Exit::Done)
}

/// A position or an equation that begins with `-` would be taken for a flag. A space is harmless.
pub fn protect_leading_dash(argument: OsString) -> OsString {
    let Some(text) = argument.to_str().filter(|text| text.starts_with('-')) else {
        return argument;
    };
    let is_long_flag =
        text.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic));
    let is_value = if text.contains('=') { !is_long_flag } else { text.contains(['/', '\n']) };
    // A space would push the first row of a drawing out of line with the others.
    let guard = if text.contains('\n') { '\n' } else { ' ' };
    if is_value { format!("{guard}{text}").into() } else { argument }
}
