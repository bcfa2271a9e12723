//! `days.json`, the list of a site's puzzles. It is all that the player needs to know of a site.

use hiptrix_play::{GameKind, Grade, RuleSet, Start};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::{Catalogue, Entry};

#[derive(Serialize, Deserialize)]
pub(crate) struct Days {
    time_zone: String,
    /// The day on which this was written. An export may list later ones, which open on their day.
    released_through: Date,
    /// The rule set of the latest Mathrix deal, which practice deals have too.
    rules: RuleSet,
    puzzles: Vec<Listing>,
}

#[derive(Serialize, Deserialize)]
struct Listing {
    date: Option<Date>,
    game: GameKind,
    id: Start,
    grade: Option<Grade>,
}

impl Days {
    pub fn new(catalogue: &Catalogue, puzzles: &[Entry], now: Timestamp) -> Self {
        let listing =
            |Entry { start, date, grade }| Listing { date, game: start.game(), id: start, grade };
        let settings = &catalogue.settings;
        let latest_rules = puzzles.iter().rev().find_map(|puzzle| puzzle.start.rules());
        Self {
            time_zone: settings.zone_name().to_owned(),
            released_through: settings.today(now),
            rules: latest_rules.unwrap_or(settings.rules),
            puzzles: puzzles.iter().cloned().map(listing).collect(),
        }
    }

    /// Reads the list back, with the same days open that the player would open.
    pub fn catalogue(self) -> Option<Catalogue> {
        let entry = |Listing { date, id, grade, .. }| Entry { start: id, date, grade };
        let mut catalogue = Catalogue::of_list(self.puzzles.into_iter().map(entry).collect());
        catalogue.settings.time_zone = TimeZone::get(&self.time_zone).ok()?;
        catalogue.settings.released_through = Some(self.released_through);
        Some(catalogue)
    }
}
