use clap::value_parser;
use hiptrix_archive::{Archive, MOST_DAYS};
use hiptrix_play::Error;
use jiff::ToSpan;
use jiff::civil::Date;

use crate::calendar::{ArchiveArgs, SettingsArgs, date};
use crate::clock;
use crate::output::{Exit, Format, counted};
use crate::puzzle_list::write::{Entry, PuzzleList};
use crate::source::SourceArgs;

/// Fill the calendar with a Hip and a Mathrix puzzle for each day
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix publish --from 2027-01-01 --days 365 --time-zone Europe/Rome
  hiptrix publish --archive school.sqlite --pattern easy --boards 3x4 --rules arithmetic

Days that are already filled stay as they are.")]
pub struct Args {
    #[command(flatten)]
    archive: ArchiveArgs,
    /// The first day [default: today]
    #[arg(long, value_name = "DATE", value_parser = date)]
    from: Option<Date>,
    /// How many days
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..=i64::from(MOST_DAYS)))]
    days: u32,
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    source: SourceArgs,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let archive = Archive::open_or_create(&args.archive.archive)?;
    let changes = args.settings.changes();
    let now = clock::now();
    let from = args.from.unwrap_or(archive.settings_after(&changes, now)?.today(now));
    let added =
        archive.publish(&changes, (from, args.days), clock::now, &mut args.source.generator()?)?;
    let settings = archive.settings()?;
    let last = from.saturating_add(i64::from(args.days - 1).days());
    let text = format!(
        "Added {}. {} is full from {from} to {last}.\n\
         Days up to {} are released, in the time zone {}.\n\
         New days follow the pattern {}.\n\
         The Mathrix has the boards {}, under the {} rules.\n",
        counted(added.len() as u64, "puzzle"),
        args.archive.archive.display(),
        settings.today(now),
        settings.zone_name(),
        settings.pattern,
        settings.boards,
        settings.rules,
    );
    let list = PuzzleList { puzzles: added.iter().map(Entry::from).collect() };
    list.print_days(format, &text).map(|()| Exit::Done)
}
