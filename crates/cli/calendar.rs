//! The arguments that the editor's commands share, and the archive's errors in their words.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use hiptrix_archive::{Archive, Recipe, Shortage};
use jiff::ToSpan;
use jiff::civil::Date;

use crate::commands::export::folder::site_around;
use crate::error::{Error, bad_input, failure};
use crate::output::tell;

pub const DEFAULT_ARCHIVE: &str = "hiptrix-archive.sqlite";

#[derive(clap::Args)]
pub struct ArchiveArgs {
    /// The archive
    #[arg(long, value_name = "PATH", default_value = DEFAULT_ARCHIVE)]
    pub archive: PathBuf,
}

impl ArchiveArgs {
    /// A new archive may mean that the command was run in the wrong folder, so `say` is told of it.
    pub fn open_or_create(&self, say: impl FnOnce(&str)) -> Result<Archive, Error> {
        let path = &self.archive;
        let is_absent = !path.metadata().is_ok_and(|file| file.len() > 0);
        if is_absent && let Some(site) = site_around(path) {
            return Err(bad_input(format!(
                "cannot create the archive {}: its secret would go online with the site in {}; \
                 give --archive a path outside that folder",
                path.display(),
                site.display()
            )));
        }
        let archive = Archive::open_or_create(path)?;
        if archive.is_new() {
            let whole = hiptrix_platform::canonicalize(path).unwrap_or_else(|_| path.clone());
            say(&format!("created a new archive, {}", whole.display()));
        }
        Ok(archive)
    }
}

pub fn date(text: &str) -> Result<Date, &'static str> {
    let date = Date::strptime("%Y-%m-%d", text.trim()).ok().filter(|date| date.year() >= 1000);
    date.ok_or("write a real date as YYYY-MM-DD")
}

impl From<hiptrix_archive::Error> for Error {
    fn from(error: hiptrix_archive::Error) -> Self {
        use hiptrix_archive::Error::{Empty, Generator, Missing, Puzzle, Shortage};
        match error {
            Missing(_) => bad_input(format!("{error}: `hiptrix publish` makes one")),
            Empty(_) => bad_input(format!("{error}: `hiptrix publish` fills it")),
            Shortage(shortage) => failure(with_remedy(shortage)),
            Puzzle(cause) => cause.into(),
            Generator(cause) => cause.downcast().map_or_else(failure, |ours| *ours),
            _ if error.is_bad_input() => bad_input(error),
            _ => failure(error),
        }
    }
}

pub fn warn_of_stand_in(shortage: Shortage, stand_in: Recipe) {
    tracing::warn!("{}. That day has a stand-in: {stand_in}", with_remedy(shortage));
}

fn with_remedy(shortage: Shortage) -> String {
    let boards = if shortage.wanted.board.is_some() { ", or larger --boards" } else { "" };
    format!("{shortage}; give that day another grade in --pattern{boards}")
}

/// Each command counts `--days` from another day, and so says which it took.
pub fn days_taken(first: Date, last: Date) -> String {
    match (last - first).get_days() + 1 {
        1 => first.to_string(),
        days => format!("the {days} days from {first} to {last}"),
    }
}

/// Names each run of days that are not filled.
pub fn warn_of_gaps(wanted: RangeInclusive<Date>, filled: &BTreeSet<Date>) {
    let days = wanted.start().series(1.day()).take_while(|day| day <= wanted.end());
    let missing: Vec<Date> = days.filter(|day| !filled.contains(day)).collect();
    let runs = missing.chunk_by(|day, next| day.saturating_add(1.day()) == *next);
    let runs = Vec::from_iter(runs.map(|run| days_taken(run[0], run[run.len() - 1])));
    if !runs.is_empty() {
        let runs = runs.join(", ");
        tell(&format!("warning: the archive is missing {runs}; `hiptrix publish` fills days"));
    }
}
