use clap::value_parser;
use hiptrix_archive::{Changes, Daily, MOST_DAYS};
use jiff::ToSpan;
use jiff::civil::Date;

use crate::calendar::{ArchiveArgs, date};
use crate::clock;
use crate::error::{Error, bad_input};
use crate::identity::{IdentityArgs, options_in, remembered};
use crate::output::{Exit, Format, counted, tell};
use crate::puzzle_list::{Listed, print_days};
use crate::source::SourceArgs;

/// A first day that is more than eight weeks from every filled one is most likely mistyped.
const WIDEST_GAP_DAYS: i32 = 56;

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
    /// Accept a --from that is more than eight weeks from every day that the archive has
    #[arg(long, requires = "from")]
    allow_gap: bool,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    identity: IdentityArgs,
    #[command(flatten)]
    source: SourceArgs,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let identity = args.identity.read()?;
    let options = options_in(&identity).join(", ");
    let archive = args.archive.open_or_create(|news| tell(&format!("note: {news}")))?;
    let before = archive.read()?;
    let now = clock::now();
    let changes = remembered(identity, &args.changes, &before.settings)?;
    let settings = before.settings_after(&changes, now);
    let today = settings.today(now);
    if let Some(from) = args.from.filter(|_| !args.allow_gap) {
        check_gap(from, &before.dailies, today)?;
    }
    let from = args.from.unwrap_or(today);
    let generate = &mut args.source.generator()?;
    let added = archive.publish(before, &changes, (from, args.days), clock::now, generate)?;
    let last = from.saturating_add(i64::from(args.days - 1).days());
    let mut text = format!(
        "Added {}. {} is full from {from} to {last}.\n\
         Days up to {today} are released, in the time zone {}.\n\
         New days follow the pattern {}.\n\
         The Mathrix has the boards {}, under the {} rules.\n",
        counted(added.len() as u64, "puzzle"),
        args.archive.archive.display(),
        settings.zone_name(),
        settings.pattern,
        settings.boards,
        settings.rules,
    );
    if !options.is_empty() {
        text += &format!("The archive remembers {options} for `serve` and `export`.\n");
    }
    let entries = Vec::from_iter(added.into_iter().map(|daily| Listed::from(daily).entry()));
    print_days(&entries, text, format).map(|()| Exit::Done)
}

/// Only the first day is measured: with a mistyped year, a long range can still reach the filled days.
fn check_gap(from: Date, dailies: &[Daily], today: Date) -> Result<(), Error> {
    let distances = dailies.iter().map(|daily| ((from - daily.date).get_days().abs(), daily.date));
    let Some((days, nearest)) = distances.min().filter(|&(days, _)| days > WIDEST_GAP_DAYS) else {
        return Ok(());
    };
    let side = if from < nearest { "before" } else { "after" };
    let risk = if from <= today { ", and past days are released for good" } else { "" };
    Err(bad_input(format!(
        "--from {from} is {days} days {side} {nearest}, the nearest day that the archive has{risk}: \
         check the date, or give --allow-gap"
    )))
}
