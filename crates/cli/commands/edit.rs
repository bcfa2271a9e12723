//! Looking at the days ahead, and changing them.

use clap::{Arg, value_parser};
use hiptrix::{Error, GameKind, Puzzle};
use hiptrix_archive::{Archive, Daily, MOST_DAYS};
use jiff::ToSpan;
use jiff::civil::Date;

use crate::args::{PuzzleArgs, game, without_peg};
use crate::calendar::{ArchiveArgs, date, document, report};
use crate::output::{Exit, Format};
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
    #[arg(ignore_case = true, value_parser = game(&["hip", "mathrix"]))]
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
        "rules" => arg.help("Mathrix: the operations allowed [default: the archive's]"),
        _ => without_peg(arg),
    }
}

pub fn preview(args: &PreviewArgs, format: Format) -> Result<Exit, Error> {
    let archive = Archive::open(&args.archive.archive)?;
    let from = args.from.unwrap_or(archive.today(crate::clock::now())?.saturating_add(1.day()));
    show(&archive.between(from..=from.saturating_add(i64::from(args.days - 1).days()))?, format)
}

pub fn veto(args: &VetoArgs, format: Format) -> Result<Exit, Error> {
    let archive = Archive::open(&args.archive.archive)?;
    let new =
        archive.veto(args.game, args.date, crate::clock::now, &mut args.source.generator()?)?;
    show(&[new], format)
}

pub fn replace(args: &ReplaceArgs, format: Format) -> Result<Exit, Error> {
    let archive = Archive::open(&args.archive.archive)?;
    let settings = archive.settings()?;
    let puzzle = args.puzzle.puzzle_under(|game| settings.rules_of(game))?;
    show(&[archive.replace(args.date, &puzzle, crate::clock::now)?], format)
}

fn show(dailies: &[Daily], format: Format) -> Result<Exit, Error> {
    let (mut text, mut documents) = (String::new(), Vec::new());
    for daily @ Daily { date, start, grade, score, .. } in dailies {
        let (puzzle, mut document) = (Puzzle::from_id(&start.id())?, document(daily));
        let reasons = puzzle.grade()?.map(|grading| grading.reasons).unwrap_or_default();
        let (day, diagram) =
            (date.strftime("%a %F"), hiptrix_jobs::analysis(&puzzle).start_diagram());
        text += &format!(
            "{day}  {}  {}  {grade}, score {score}\n\n{diagram}\n\n",
            daily.game(),
            start.id()
        );
        text += &String::from_iter(reasons.iter().map(|reason| format!("  - {reason}\n")));
        text += "\n";
        document["reasons"] = reasons.into();
        documents.push(document);
    }
    let text = if dailies.is_empty() {
        "Those days are empty: `hiptrix publish` fills them.\n"
    } else {
        &text
    };
    report(documents, format, text).map(|()| Exit::Done)
}
