//! The `hiptrix` command: arguments in, reports out.

mod args;
mod calendar;
mod census_report;
mod clock;
mod cluster;
mod commands;
mod count_report;
mod estimate;
mod input;
mod interrupt;
mod logging;
mod out_file;
mod output;
mod place;
mod plot;
mod progress;
mod puzzle_list;
mod source;
mod table;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use hiptrix::{Error, ErrorKind};

use args::{Cli, Command};
use output::{Exit, Format};

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().map(args::protect_leading_dash).collect();
    let exit = match Cli::try_parse_from(&arguments) {
        Ok(cli) => run(&cli).unwrap_or_else(|error| output::report_error(&error, cli.format())),
        Err(usage) if !usage.use_stderr() => usage.exit(),
        Err(usage) => {
            // If this fails there is nowhere left to say so.
            let _ = usage.print();
            if arguments.iter().any(|argument| argument == "--json") {
                let text = usage.to_string();
                let cause =
                    text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
                output::print_json_error(&cause.split_whitespace().collect::<Vec<_>>().join(" "));
            }
            Exit::BadInput
        }
    };
    ExitCode::from(exit as u8)
}

fn run(cli: &Cli) -> Result<Exit, Error> {
    if cli.json && cli.csv {
        return Err(bad_input("--json and --csv cannot be used together"));
    }
    logging::start(&cli.logging);
    let format: Format = cli.format();
    match &cli.command {
        Command::Count(args) => commands::count::run(args, format, &cli.logging.arguments()),
        Command::Census(args) => commands::census::run(args, format, &cli.logging.arguments()),
        Command::Solve(args) => commands::solve::run(args, format),
        Command::Check(args) => commands::check::run(args, format),
        Command::Equation(args) => commands::equation::run(args, format),
        Command::Grade(args) => commands::grade::run(args, format),
        Command::Generate(args) => commands::generate::run(args, format, &cli.logging.arguments()),
        Command::Serve(args) => commands::serve::run(args, format),
        Command::Publish(args) => commands::publish::run(args, format),
        Command::Preview(args) => commands::edit::preview(args, format),
        Command::Veto(args) => commands::edit::veto(args, format),
        Command::Replace(args) => commands::edit::replace(args, format),
        Command::Export(args) => commands::export::run(args, format),
        Command::Coordinator(args) => commands::coordinator::run(args, format),
        Command::Worker(args) => commands::worker::run(args),
        Command::Job(args) => commands::job::run(args, format),
        Command::Completions { shell } => commands::completions(*shell),
    }
}

fn failure(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Failure, message)
}

fn bad_input(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::BadInput, message)
}
