//! The puzzles that a site holds, whether a server has them from its archive or they are exported.

use hiptrix_archive::{Contents, Daily, Settings};
use hiptrix_play::{Card, GameKind, Grade, Start};
use hiptrix_print::Brand;
use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Serialize, Serializer};
use twox_hash::XxHash3_64;

/// A puzzle with no answer. One with no date belongs to no day, and is always open.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entry {
    #[serde(flatten, serialize_with = "as_card")]
    pub start: Start,
    pub date: Option<Date>,
    pub grade: Option<Grade>,
}

fn as_card<S: Serializer>(start: &Start, serializer: S) -> Result<S::Ok, S::Error> {
    Card::from(start.clone()).serialize(serializer)
}

impl Entry {
    /// The folder of its page, from the top of the site.
    pub(crate) fn path(&self) -> String {
        match self.date {
            Some(date) => format!("daily/{}/{date}/", self.start.game()),
            None => format!("p/{}/", self.start.id()),
        }
    }

    /// Such as "The Mathrix, 2027-01-04: easy".
    pub(crate) fn heading(&self, brand: &Brand) -> String {
        let date = self.date.map(|date| format!(", {}", brand.date(date))).unwrap_or_default();
        let grade = self.grade.map(|grade| format!(": {}", brand.grade_name(grade)));
        format!("{}{date}{}", brand.game_name(self.start.game()), grade.unwrap_or_default())
    }

    pub(crate) fn task(&self, brand: &Brand) -> String {
        brand.words.say(format!("static-{}-task", self.start.game()))
    }
}

impl From<Start> for Entry {
    fn from(start: Start) -> Self {
        Self { start, date: None, grade: None }
    }
}

/// A site's puzzles, released or not, with the settings that say when each day opens.
pub struct Catalogue {
    pub settings: Settings,
    /// Tells this site's feed from every other.
    pub(crate) feed_id: u64,
    /// They are in order of date, after those that have none.
    entries: Vec<Entry>,
}

impl From<Contents> for Catalogue {
    fn from(archive: Contents) -> Self {
        let entry = |Daily { start, date, grade, .. }| Entry {
            start,
            date: Some(date),
            grade: Some(grade),
        };
        Self {
            feed_id: archive.derive("feed"),
            settings: archive.settings,
            entries: archive.dailies.into_iter().map(entry).collect(),
        }
    }
}

impl Catalogue {
    /// A list has no time zone, so its days turn at midnight UTC unless it is given one.
    pub fn of_list(mut entries: Vec<Entry>) -> Self {
        entries.sort_by_key(|entry| entry.date);
        let first_id = entries.first().map(|entry| entry.start.id()).unwrap_or_default();
        let feed_id = XxHash3_64::oneshot(first_id.as_bytes());
        Self { settings: Settings::default(), feed_id, entries }
    }

    pub fn retain(&mut self, keep: impl FnMut(&Entry) -> bool) {
        self.entries.retain(keep);
    }

    /// Puts a puzzle in the place of the one for its game and day, if there is one.
    pub fn substitute(&mut self, puzzle: &Entry) {
        let is_its_day = |entry: &&mut Entry| {
            entry.date == puzzle.date && entry.start.game() == puzzle.start.game()
        };
        self.entries.iter_mut().filter(is_its_day).for_each(|entry| entry.clone_from(puzzle));
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Whether it has this very puzzle, with this date and grade.
    pub fn has(&self, puzzle: &Entry) -> bool {
        self.on(puzzle.start.game(), puzzle.date).any(|entry| entry == puzzle)
    }

    /// Whether it has any puzzle for the same game and day.
    pub fn has_day_of(&self, puzzle: &Entry) -> bool {
        self.on(puzzle.start.game(), puzzle.date).next().is_some()
    }

    /// Gives a game's puzzles of one date, released or not.
    pub(crate) fn on(&self, game: GameKind, date: Option<Date>) -> impl Iterator<Item = &Entry> {
        let onward = &self.entries[self.entries.partition_point(|entry| entry.date < date)..];
        let of_the_day = onward.iter().take_while(move |entry| entry.date == date);
        of_the_day.filter(move |entry| entry.start.game() == game)
    }

    /// Gives the puzzles that the public may see: those up to today, and those with no date.
    pub fn released(&self, now: Timestamp) -> &[Entry] {
        let today = self.settings.today(now);
        &self.entries[..self.entries.partition_point(|entry| entry.date <= Some(today))]
    }

    pub(crate) fn daily(&self, game: GameKind, date: Date, now: Timestamp) -> Option<&Entry> {
        self.on(game, Some(date)).next().filter(|_| date <= self.settings.today(now))
    }

    /// Any start is a puzzle, but only a released one shows its date and grade.
    pub(crate) fn entry_of(&self, start: Start, now: Timestamp) -> Entry {
        let released = self.released(now).iter().rev().find(|entry| entry.start == start);
        released.cloned().unwrap_or_else(|| start.into())
    }
}
