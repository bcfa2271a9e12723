//! Looking at the days ahead.

mod page;

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::value_parser;
use hiptrix_archive::{Contents, Daily, MOST_DAYS};
use hiptrix_jobs::RunOptions;
use hiptrix_jobs::grade::{SECONDS_IN_A_LIST, facts, grade};
use hiptrix_play::{Facts, Puzzle};
use jiff::ToSpan;
use jiff::civil::Date;
use serde_json::{Value, json};

use super::export::{announce_unreleased, refuse_to_leak};
use crate::calendar::{ArchiveArgs, date, days_taken, warn_of_gaps};
use crate::clock;
use crate::error::{Error, bad_input};
use crate::out_file::OutFile;
use crate::output::{Exit, Format, bullets, counted};
use crate::progress::Tally;
use crate::puzzle_list::{Listed, print_days};

/// Show the days ahead, with the reasons for their grades
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hiptrix preview --days 14\n  hiptrix preview --out month.html"
)]
pub struct Args {
    #[command(flatten)]
    archive: ArchiveArgs,
    /// The first day [default: tomorrow]
    #[arg(long, value_name = "DATE", value_parser = date)]
    from: Option<Date>,
    /// How many days [default: 7, or with --out a month]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_DAYS)))]
    days: Option<u32>,
    /// Write one web page, with each puzzle and its answer drawn
    #[arg(long, value_name = "FILE.html")]
    out: Option<PathBuf>,
}

/// A puzzle, with what an editor wants to know of it.
struct Review {
    daily: Daily,
    diagram: String,
    reasons: Vec<String>,
    facts: Facts,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let archive = Contents::of_file(&args.archive.archive)?;
    let today = archive.settings.today(clock::now());
    let from = args.from.unwrap_or(today.saturating_add(1.day()));
    let usual = if args.out.is_some() { 1.month() } else { 7.days() };
    let span = args.days.map_or(usual, |days| i64::from(days).days());
    let last = from.checked_add(span).map_or(Date::MAX, |next| next.saturating_sub(1.day()));
    let dailies = Vec::from_iter(archive.between(from..=last).cloned());
    let dates = Vec::from_iter(dailies.iter().map(|daily| Some(daily.date)));
    let is_empty =
        format!("has no puzzle for {}: `hiptrix publish` fills days", days_taken(from, last));
    let filled = BTreeSet::from_iter(dates.iter().flatten().copied());
    let days = filled.first().zip(filled.last()).map(|(&first, &last)| days_taken(first, last));
    if days.is_some() {
        warn_of_gaps(from..=last, &filled);
    }
    let Some(path) = &args.out else {
        let reviews = reviews_of(dailies)?;
        let end = match days {
            Some(days) => format!("These are the puzzles of {days}"),
            None => format!("The archive {is_empty}"),
        };
        return print(
            &reviews,
            format!("{}{end}.\n", String::from_iter(reviews.iter().map(Review::text))),
            format,
        );
    };
    if !path
        .extension()
        .is_some_and(|ending| ["html", "htm"].iter().any(|html| ending.eq_ignore_ascii_case(html)))
    {
        return Err(bad_input(
            "give --out a name that ends in .html; `hiptrix export` writes PDFs and images",
        ));
    }
    let days = days.ok_or_else(|| bad_input(format!("the archive {is_empty}")))?;
    refuse_to_leak(dates.iter().copied(), today, [path.as_path()])?;
    let mut file = OutFile::create(path)?;
    let reviews = reviews_of(dailies)?;
    page::write(file.writer(), &days, &reviews, &args.archive.archive, today)?;
    file.finish(b"")?;
    announce_unreleased(dates.into_iter(), today, &path.to_string_lossy());
    let puzzles = counted(reviews.len() as u64, "puzzle");
    print(&reviews, format!("Wrote the {puzzles} of {days} to {}.\n", path.display()), format)
}

pub fn show(daily: Daily, format: Format) -> Result<Exit, Error> {
    let review = Review::of(daily)?;
    let text = review.text();
    print(&[review], text, format)
}

fn print(reviews: &[Review], text: String, format: Format) -> Result<Exit, Error> {
    print_days(&Vec::from_iter(reviews.iter().map(Review::entry)), text, format)
        .map(|()| Exit::Done)
}

fn reviews_of(dailies: Vec<Daily>) -> Result<Vec<Review>, Error> {
    let tally = Tally::new("grading", dailies.len(), "puzzles");
    dailies.into_iter().map(|daily| Review::of(daily).inspect(|_| tally.add_one())).collect()
}

impl Review {
    fn of(daily: Daily) -> Result<Self, Error> {
        let run = RunOptions::default();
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
        Ok(Self { daily, diagram: puzzle.diagram(), reasons, facts })
    }

    fn text(&self) -> String {
        let Self { daily, diagram, reasons, facts } = self;
        let Daily { date, start, grade, score, .. } = daily;
        format!(
            "{}  {}  {}  {grade}, score {score}\n\n{diagram}\n\n{}Facts: {facts}\n\n",
            date.strftime("%a %F"),
            daily.game(),
            start.id(),
            bullets(reasons)
        )
    }

    fn entry(&self) -> Value {
        let mut entry = Listed::from(self.daily.clone()).entry();
        entry["reasons"] = json!(self.reasons);
        entry["facts"] = json!(self.facts);
        entry
    }
}
