//! The arguments that several commands share.

use std::ffi::OsString;
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, Parser, Subcommand, value_parser};
use hiptrix::{Error, GameKind, GameOptions, Puzzle, RuleSet};

use crate::commands::{
    census, check, coordinator, count, edit, equation, export, generate, grade, job, publish,
    serve, solve, worker,
};
use crate::input;
use crate::output::{Format, tell};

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
    pub command: Command,
    /// Print one JSON document
    #[arg(long, global = true, help_heading = "Output")]
    pub json: bool,
    /// Print the main table as CSV
    #[arg(long, global = true, help_heading = "Output")]
    pub csv: bool,
    #[command(flatten)]
    pub logging: crate::logging::Args,
}

impl Cli {
    pub fn format(&self) -> Format {
        match (self.json, self.csv) {
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ => Format::Text,
        }
    }
}

#[derive(Subcommand)]
pub enum Command {
    Count(count::Args),
    Census(census::Args),
    Solve(solve::Args),
    Check(check::Args),
    Equation(equation::Args),
    Grade(grade::Args),
    Generate(generate::Args),
    Serve(serve::Args),
    Publish(publish::Args),
    Preview(edit::PreviewArgs),
    Veto(edit::VetoArgs),
    Replace(edit::ReplaceArgs),
    Export(export::Args),
    Coordinator(coordinator::Args),
    Worker(worker::Args),
    Job(job::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(hiptrix completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct PuzzleArgs {
    /// The game
    #[arg(ignore_case = true, value_parser = game(&["hip", "mathrix", "peg"]))]
    game: GameKind,
    /// Rows joined by '/', top rank first: x is a piece, . is empty, # is off the board.
    /// Mathrix coins are 0 to 5. Also a puzzle's id, or for peg english or french [default: the game's usual start]
    position: Option<String>,
    /// Read the position from a file; - is standard input
    #[arg(long, value_name = "PATH", conflicts_with = "position")]
    pub file: Option<PathBuf>,
    /// Hip: accept any game that ends with N pieces or fewer [default: 3]
    #[arg(long, value_name = "N", help_heading = "Goal")]
    goal: Option<u8>,
    /// Mathrix: the operations allowed [default: classic]
    #[arg(long, ignore_case = true, value_parser = rule_set(), help_heading = "Goal")]
    rules: Option<RuleSet>,
    /// Mathrix and peg: the last piece must stand on CELL
    #[arg(long, value_name = "CELL", help_heading = "Goal")]
    finish: Option<String>,
    /// Peg: the last peg must be the one that started on CELL
    #[arg(long, value_name = "CELL", help_heading = "Goal")]
    marked: Option<String>,
}

/// Takes peg out of [`PuzzleArgs`], for the commands that need a grade.
pub fn without_peg(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "game" => arg.value_parser(game(&["hip", "mathrix"])),
        "position" => arg.help("Rows joined by '/', top rank first: x is a piece, . is empty, and Mathrix coins are 0 to 5. Also a puzzle's id [default: the game's usual start]"),
        "finish" => arg.help("Mathrix: the last coin must lie on CELL"),
        "marked" => arg.hide(true),
        _ => arg,
    }
}

impl PuzzleArgs {
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        self.puzzle_under(|_| None)
    }

    /// `usual_rules` apply unless the user gives others, or an id.
    pub fn puzzle_under(
        &self,
        usual_rules: impl Fn(GameKind) -> Option<RuleSet>,
    ) -> Result<Puzzle, Error> {
        let mut options = GameOptions::default();
        options.goal = self.goal;
        options.finish = self.finish.clone();
        options.marked = self.marked.clone();
        let from_file = self.file.as_deref().map(input::read).transpose()?;
        let typed = self.position.as_deref();
        let is_id = from_file.as_deref().or(typed).and_then(hiptrix_jobs::Start::from_id).is_some();
        options.rules = self.rules.or(usual_rules(self.game).filter(|_| !is_id));
        let puzzle =
            Puzzle::new(self.game, from_file.as_deref().or(typed), &options).map_err(|error| {
                match typed {
                    Some(path) if std::path::Path::new(path).is_file() => crate::bad_input(
                        format!("{path} is a file, not a position: use --file {path}"),
                    ),
                    _ => error,
                }
            })?;
        if let Some(remark) = hiptrix_jobs::analysis(&puzzle).remark() {
            tell(&format!("note: {remark}"));
        }
        Ok(puzzle)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct ResourceArgs {
    /// Threads to use [default: one per core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Cap on memory, such as 256MiB [default: 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
}

impl ResourceArgs {
    /// Overwrites whichever of the two was given.
    pub fn apply(&self, threads: &mut usize, memory: &mut u64) {
        *threads = self.threads.map_or(*threads, usize::from);
        *memory = self.memory.unwrap_or(*memory);
    }
}

pub fn game(names: &[&'static str]) -> impl TypedValueParser<Value = GameKind> + use<> {
    PossibleValuesParser::new(names).try_map(|name| name.parse::<GameKind>())
}

pub fn whole_number(text: &str) -> Result<u64, &'static str> {
    let text = text.replace([',', '_'], "").to_lowercase();
    let (digits, power) = text.split_once('e').unwrap_or((&text, "0"));
    let number =
        || digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(power.parse().ok()?)?);
    number().ok_or("write a whole number below 2^64, such as 25,000,000 or 1e9")
}

pub fn rule_set() -> impl TypedValueParser<Value = RuleSet> {
    PossibleValuesParser::new(["arithmetic", "powers", "classic", "open"])
        .try_map(|name| name.parse::<RuleSet>())
}

#[derive(Args)]
pub struct KernelArgs {
    /// Use no vector instructions
    #[arg(long, env = "HIPTRIX_PORTABLE", value_parser = clap::builder::FalseyValueParser::new())]
    pub portable: bool,
}

pub fn size(text: &str) -> Result<u64, &'static str> {
    text.trim()
        .parse()
        .map(|ByteSize(bytes)| bytes)
        .map_err(|_| "write a size such as 256MiB or 4GB")
}

/// A position or an equation that begins with `-` would be taken for a flag. A space is harmless.
pub fn protect_leading_dash(argument: OsString) -> OsString {
    let Some(text) = argument.to_str().filter(|text| text.starts_with('-')) else {
        return argument;
    };
    let is_long_flag =
        text.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic));
    let is_value = if text.contains('=') { !is_long_flag } else { text.contains(['/', '\n']) };
    if is_value { format!(" {text}").into() } else { argument }
}

pub fn address(text: &str) -> Result<SocketAddr, &'static str> {
    text.to_socket_addrs()
        .ok()
        .and_then(|mut found| found.next())
        .ok_or("write an address and a port, such as 127.0.0.1:7370")
}
