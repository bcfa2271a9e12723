//! Looking at the days ahead, and changing them.

use clap::{Arg, value_parser};
use hiptrix_archive::{Archive, Contents, Daily, MOST_DAYS};
use hiptrix_jobs::RunOptions;
use hiptrix_jobs::grade::{SECONDS_IN_A_LIST, facts, grade};
use hiptrix_jobs::solve::on_the_pool;
use hiptrix_play::{GameKind, Puzzle, Solver};
use jiff::ToSpan;
use jiff::civil::Date;
use serde_json::json;

use crate::args::one_of;
use crate::calendar::{ArchiveArgs, date};
use crate::clock;
use crate::error::Error;
use crate::output::{Exit, Format, bullets};
use crate::puzzle_args::{PuzzleArgs, for_daily_games};
use crate::puzzle_list::{Listed, print_days};
use crate::source::SourceArgs;

/// Show the days ahead, with the reasons for their grades
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hiptrix preview --days 14")]
pub struct PreviewArgs {
    #[command(flatten)]
    archive: ArchiveArgs,
    /// The first day [default: tomorrow]
    #[arg(long, value_name = "DATE", value_parser = date)]
    from: Option<Date>,
    /// How many days
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = value_parser!(u32).range(1..=i64::from(MOST_DAYS)))]
    days: u32,
}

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

pub fn preview(args: &PreviewArgs, format: Format) -> Result<Exit, Error> {
    let archive = Contents::of_file(&args.archive.archive)?;
    let from = args.from.unwrap_or(archive.settings.today(clock::now()).saturating_add(1.day()));
    let last = from.saturating_add(i64::from(args.days - 1).days());
    show(&Vec::from_iter(archive.between(from..=last).cloned()), format)
}

pub fn veto(args: &VetoArgs, format: Format) -> Result<Exit, Error> {
    let archive = Archive::open(&args.archive.archive)?;
    let new = archive.veto(args.game, args.date, clock::now, &mut args.source.generator()?)?;
    show(&[new], format)
}

pub fn replace(args: &ReplaceArgs, format: Format) -> Result<Exit, Error> {
    let archive = Archive::open(&args.archive.archive)?;
    let settings = archive.read()?.settings;
    let (puzzle, _) = args.puzzle.read(Some(settings.rules))?;
    let solver = Solver { run_all: on_the_pool, ..Solver::default() };
    show(&[archive.replace(args.date, &puzzle, &solver, clock::now)?], format)
}

fn show(dailies: &[Daily], format: Format) -> Result<Exit, Error> {
    let mut text = String::new();
    let mut puzzles = Vec::new();
    let run = RunOptions::default();
    for daily in dailies {
        let puzzle = Puzzle::from_start(&daily.start)?;
        let mut reasons = Vec::new();
        if let Some(now) = grade(&puzzle, &run)? {
            reasons = now.reasons;
            if now.grade != daily.grade {
                reasons.push(format!(
                    "this version grades it {}, with score {}",
                    now.grade, now.score
                ));
            }
        }
        let facts = facts(&puzzle, SECONDS_IN_A_LIST, &run)?;
        let Daily { date, start, grade, score, .. } = daily;
        let day = date.strftime("%a %F");
        text += &format!("{day}  {}  {}  {grade}, score {score}\n\n", daily.game(), start.id());
        text += &format!("{}\n\n{}Facts: {facts}\n\n", puzzle.diagram(), bullets(&reasons));
        let mut entry = Listed::from(daily.clone()).entry();
        entry["reasons"] = json!(reasons);
        entry["facts"] = json!(facts);
        puzzles.push(entry);
    }
    if dailies.is_empty() {
        text += "Those days are empty: `hiptrix publish` fills them.\n";
    }
    print_days(&puzzles, text, format).map(|()| Exit::Done)
}
