use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::Path;

use hiptrix_play::{GameKind, Grade, Puzzle, Start};
use jiff::civil::Date;
use ring::hmac;

use crate::{Archive, Error, Settings};

/// One game's puzzle of one day.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Daily {
    pub date: Date,
    pub start: Start,
    /// The grade and the score are those that it had when it was published.
    pub grade: Grade,
    pub score: u32,
    pub line: Vec<String>,
}

impl Daily {
    pub fn game(&self) -> GameKind {
        self.start.game()
    }

    pub(crate) fn is_won_by_its_line(&self) -> bool {
        Puzzle::from_start(&self.start).is_ok_and(|puzzle| puzzle.is_won_by(&self.line))
    }
}

/// All that an archive held at one moment. It has been checked for damage, and nothing reads an
/// archive in any other way.
#[derive(PartialEq, Eq)]
pub struct Contents {
    pub settings: Settings,
    /// They are in order of date, whether they are released or not.
    pub dailies: Vec<Daily>,
    /// The class of every puzzle that is on the calendar, or was taken off it.
    pub(crate) classes: HashSet<String>,
    pub(crate) secret: Vec<u8>,
}

impl Contents {
    /// Leaves a file of an older format as it is, so the release that wrote it can still use it.
    pub fn of_file(path: &Path) -> Result<Self, Error> {
        Archive::connect(path)?.read()
    }

    pub fn between(&self, dates: RangeInclusive<Date>) -> impl Iterator<Item = &Daily> {
        let first = self.dailies.partition_point(|daily| daily.date < *dates.start());
        self.dailies[first..].iter().take_while(move |daily| daily.date <= *dates.end())
    }

    pub(crate) fn daily(&self, game: GameKind, date: Date) -> Option<&Daily> {
        self.between(date..=date).find(|daily| daily.game() == game)
    }

    /// Says whether this puzzle is on the calendar or was taken off it, in any rotation or mirror image.
    pub fn has_class_of(&self, start: &Start) -> bool {
        self.classes.contains(&start.class())
    }

    /// Gives a number for some purpose. Nobody can predict it without the secret, or learn the secret from it.
    pub fn derive(&self, purpose: &str) -> u64 {
        let tag = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &self.secret), purpose.as_bytes());
        u64::from_le_bytes(*tag.as_ref().first_chunk().expect("a tag has 32 bytes"))
    }
}
