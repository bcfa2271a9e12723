//! Changing the days ahead.

use clap::Arg;
use hiptrix_archive::Archive;
use hiptrix_jobs::solve::on_the_pool;
use hiptrix_play::{GameKind, Solver};
use jiff::civil::Date;

use super::preview::show;
use crate::args::one_of;
use crate::calendar::{ArchiveArgs, date};
use crate::clock;
use crate::error::Error;
use crate::output::{Exit, Format};
use crate::puzzle_args::{PuzzleArgs, for_daily_games};
use crate::source::SourceArgs;

/// Drop an unreleased puzzle, and make another by the current settings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hiptrix veto hip --date 2027-03-14")]
pub struct VetoArgs {
    /// The game
    #[arg(ignore_case = true, value_parser = one_of(GameKind::DAILY))]
    game: GameKind,
    /// The day
    #[arg(long, value_parser = date)]
    date: Date,
    #[command(flatten)]
    archive: ArchiveArgs,
    #[command(flatten)]
    source: SourceArgs,
}

/// Put your own puzzle on an unreleased day
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  hiptrix replace mathrix 101455/043233/225251/441030 --date 2027-03-14"
)]
#[command(mut_args(for_a_daily))]
pub struct ReplaceArgs {
    /// The day
    #[arg(long, value_parser = date)]
    date: Date,
    #[command(flatten)]
    archive: ArchiveArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

fn for_a_daily(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "goal" | "finish" => arg.hide(true),
        "position" => arg.required_unless_present("file").help(
            "Rows joined by '/', top rank first: x is a piece, . is empty, and Mathrix coins are 0 to 5. Also a puzzle's id",
        ),
        "rules" => arg.help("Mathrix: the operations allowed [default: the archive's]"),
        _ => for_daily_games(arg),
    }
}

pub fn veto(args: &VetoArgs, format: Format) -> Result<Exit, Error> {
    let archive = Archive::open(&args.archive.archive)?;
    let new = archive.veto(args.game, args.date, clock::now, &mut args.source.generator()?)?;
    show(new, format)
}

pub fn replace(args: &ReplaceArgs, format: Format) -> Result<Exit, Error> {
    let archive = Archive::open(&args.archive.archive)?;
    let settings = archive.read()?.settings;
    let (puzzle, _) = args.puzzle.read(Some(settings.rules))?;
    let solver = Solver { run_all: on_the_pool, ..Solver::default() };
    show(archive.replace(args.date, &puzzle, &solver, clock::now)?, format)
}
