//! `days.json`, the list of a site's puzzles. It is all that the player needs to know of a site.

use std::fs;
use std::path::Path;

use hiptrix_play::{GameKind, Grade, RuleSet, Start};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::{Catalogue, Entry};

/// The list of a site's puzzles.
pub const DAYS_FILE: &str = "api/v1/days.json";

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
}

impl Catalogue {
    /// Reads an export's list back, with the same days open that the player would open. It gives
    /// `None` if the list is missing or damaged.
    pub fn of_export(folder: &Path) -> Option<Self> {
        let days: Days = serde_json::from_slice(&fs::read(folder.join(DAYS_FILE)).ok()?).ok()?;
        let entry = |Listing { date, id, grade, .. }| Entry { start: id, date, grade };
        let mut catalogue = Self::of_list(days.puzzles.into_iter().map(entry).collect());
        catalogue.settings.time_zone = TimeZone::get(&days.time_zone).ok()?;
        catalogue.settings.released_through = Some(days.released_through);
        Some(catalogue)
    }
}
