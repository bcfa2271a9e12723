use hiptrix_play::{Error, RuleSet};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rusqlite::params;

use crate::{Archive, Boards, Contents, Pattern, failure};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub time_zone: TimeZone,
    pub pattern: Pattern,
    pub boards: Boards,
    pub rules: RuleSet,
    /// These days are released whatever the time zone says, as an earlier zone released them.
    pub released_through: Option<Date>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            time_zone: TimeZone::UTC,
            pattern: Pattern::default(),
            boards: Boards::default(),
            rules: RuleSet::default(),
            released_through: None,
        }
    }
}

impl Settings {
    /// The last released day. Moving the time zone west never takes one back.
    pub fn today(&self, now: Timestamp) -> Date {
        self.time_zone.to_datetime(now).date().max(self.released_through.unwrap_or(Date::MIN))
    }

    /// When a day is released. Where clocks skip midnight, that is its first moment.
    pub fn release_of(&self, date: Date) -> Timestamp {
        date.to_zoned(self.time_zone.clone()).map_or(Timestamp::MAX, |start| start.timestamp())
    }

    pub fn zone_name(&self) -> &str {
        self.time_zone.iana_name().unwrap_or("UTC")
    }
}

/// The settings to change. They affect no day that is already filled.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub time_zone: Option<TimeZone>,
    pub pattern: Option<Pattern>,
    pub boards: Option<Boards>,
    pub rules: Option<RuleSet>,
}

impl Changes {
    fn applied_to(&self, old: Settings) -> Settings {
        Settings {
            time_zone: self.time_zone.clone().unwrap_or(old.time_zone),
            pattern: self.pattern.unwrap_or(old.pattern),
            boards: self.boards.unwrap_or(old.boards),
            rules: self.rules.unwrap_or(old.rules),
            ..old
        }
    }
}

impl Contents {
    /// The settings as they would be.
    pub fn settings_after(&self, changes: &Changes, now: Timestamp) -> Settings {
        let today = self.settings.today(now);
        let has_released = self.between(Date::MIN..=today).next().is_some();
        let mut new = changes.applied_to(self.settings.clone());
        if new.zone_name() != self.settings.zone_name() && has_released {
            new.released_through = Some(today);
        }
        new
    }
}

impl Archive {
    pub(crate) fn create_settings(&self) -> Result<(), Error> {
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(failure)?;
        let Settings { pattern, rules, boards, .. } = Settings::default();
        self.execute(
            "INSERT INTO settings VALUES (?, 'UTC', ?, ?, NULL, ?)",
            params![secret, pattern.to_string(), rules.to_string(), boards.to_string()],
        )
    }

    /// Writes nothing unless something changes, so it also suits an archive that is read-only.
    pub fn change_settings(&self, changes: &Changes, now: Timestamp) -> Result<(), Error> {
        let contents = self.read()?;
        if contents.settings_after(changes, now) == contents.settings {
            return Ok(());
        }
        self.edit(|latest| self.write_settings(&latest.settings_after(changes, now)))
    }

    pub(crate) fn write_settings(&self, new: &Settings) -> Result<(), Error> {
        let sql = "UPDATE settings SET time_zone = ?, pattern = ?, boards = ?, rules = ?, released_through = ?";
        let released = new.released_through.map(|date| date.to_string());
        self.execute(
            sql,
            params![
                new.zone_name(),
                new.pattern.to_string(),
                new.boards.to_string(),
                new.rules.to_string(),
                released
            ],
        )
    }
}
