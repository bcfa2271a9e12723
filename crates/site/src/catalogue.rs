//! The puzzles that a site holds, whether a server has them from its archive or they are exported.

use hiptrix_archive::{Archive, Daily, Settings};
use hiptrix_play::{DailyGame, Error, Grade, Start};
use jiff::Timestamp;
use jiff::civil::Date;
use twox_hash::XxHash3_64;

/// A puzzle with no answer. One with no date belongs to no day, and is always open.
#[derive(Clone, Debug)]
pub struct Entry {
    pub start: Start,
    pub date: Option<Date>,
    pub grade: Option<Grade>,
}

impl Entry {
    /// The folder of its page.
    pub(crate) fn path(&self) -> String {
        match self.date {
            Some(date) => format!("daily/{}/{date}/", self.start.game()),
            None => format!("p/{}/", self.start.id()),
        }
    }

    /// Such as "The Mathrix, 2027-01-04: easy".
    pub(crate) fn heading(&self) -> String {
        let date = self.date.map(|date| format!(", {date}")).unwrap_or_default();
        let grade = self.grade.map(|grade| format!(": {grade}")).unwrap_or_default();
        format!("{}{date}{grade}", self.start.game_name())
    }

    pub(crate) fn task(&self) -> &'static str {
        match self.start.game() {
            DailyGame::Hip => "Complete squares to capture, until three pieces are left.",
            DailyGame::Mathrix => "Make equations to remove coins, until one is left.",
        }
    }
}

impl From<Start> for Entry {
    fn from(start: Start) -> Self {
        Self { start, date: None, grade: None }
    }
}

impl From<Daily> for Entry {
    fn from(Daily { start, date, grade, .. }: Daily) -> Self {
        Self { start, date: Some(date), grade: Some(grade) }
    }
}

pub struct Catalogue {
    pub settings: Settings,
    /// Tells this site's feed from every other.
    pub(crate) feed_id: u64,
    /// They are in order of date, after those that have none.
    entries: Vec<Entry>,
}

impl Catalogue {
    pub fn of_archive(archive: &Archive) -> Result<Self, Error> {
        Ok(Self {
            settings: archive.settings()?,
            feed_id: archive.derive("feed")?,
            entries: archive.all()?.into_iter().map(Entry::from).collect(),
        })
    }

    /// A list has no time zone, so its days turn at midnight UTC.
    pub fn of_list(mut entries: Vec<Entry>) -> Self {
        entries.sort_by_key(|entry| entry.date);
        let first_id = entries.first().map(|entry| entry.start.id()).unwrap_or_default();
        let feed_id = XxHash3_64::oneshot(first_id.as_bytes());
        Self { settings: Settings::default(), feed_id, entries }
    }

    pub fn retain(&mut self, keep: impl FnMut(&Entry) -> bool) {
        self.entries.retain(keep);
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// What the public may see.
    pub(crate) fn released(&self, now: Timestamp) -> &[Entry] {
        let today = self.settings.today(now);
        &self.entries[..self.entries.partition_point(|entry| entry.date <= Some(today))]
    }

    pub(crate) fn daily(&self, game: DailyGame, date: Date, now: Timestamp) -> Option<&Entry> {
        let mut latest_first = self.released(now).iter().rev();
        latest_first.find(|entry| entry.date == Some(date) && entry.start.game() == game)
    }

    /// Any start is a puzzle, but only a released one shows its date and grade.
    pub(crate) fn entry_of(&self, start: Start, now: Timestamp) -> Entry {
        let released = self.released(now).iter().rev().find(|entry| entry.start == start);
        released.cloned().unwrap_or_else(|| start.into())
    }
}
