use hiptrix_play::{Error, RuleSet};
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use ring::hmac;
use rusqlite::params;

use crate::{Archive, Boards, Pattern, failure};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub time_zone: TimeZone,
    pub pattern: Pattern,
    pub boards: Boards,
    pub rules: RuleSet,
    released_through: Option<Date>,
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
    pub(crate) fn applied_to(&self, old: Settings) -> Settings {
        Settings {
            time_zone: self.time_zone.clone().unwrap_or(old.time_zone),
            pattern: self.pattern.unwrap_or(old.pattern),
            boards: self.boards.unwrap_or(old.boards),
            rules: self.rules.unwrap_or(old.rules),
            ..old
        }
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

    pub fn settings(&self) -> Result<Settings, Error> {
        let sql = "SELECT time_zone, pattern, boards, rules, released_through FROM settings";
        let (zone, pattern, boards, rules, released): (
            String,
            String,
            String,
            String,
            Option<String>,
        ) = self.database.query_row(sql, [], |row| row.try_into()).map_err(failure)?;
        Ok(Settings {
            time_zone: TimeZone::get(&zone).map_err(failure)?,
            pattern: pattern.parse().map_err(failure)?,
            boards: boards.parse().map_err(failure)?,
            rules: rules.parse().map_err(failure)?,
            released_through: released.map(|date| date.parse()).transpose().map_err(failure)?,
        })
    }

    /// The settings as they would be.
    pub fn settings_after(&self, changes: &Changes, now: Timestamp) -> Result<Settings, Error> {
        let old = self.settings()?;
        let mut new = changes.applied_to(old.clone());
        if new.zone_name() != old.zone_name() && self.first_released(now)?.is_some() {
            new.released_through = Some(old.today(now));
        }
        Ok(new)
    }

    /// Writes nothing unless something changes, so it also suits an archive that is read-only.
    pub fn change_settings(&self, changes: &Changes, now: Timestamp) -> Result<(), Error> {
        if self.settings_after(changes, now)? == self.settings()? {
            return Ok(());
        }
        self.atomically(|| self.change(changes, now))
    }

    pub(crate) fn change(&self, changes: &Changes, now: Timestamp) -> Result<(), Error> {
        let new = self.settings_after(changes, now)?;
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

    /// A number that only this archive's secret gives, and that says nothing about the secret.
    pub fn derive(&self, purpose: &str) -> Result<u64, Error> {
        let secret: Vec<u8> = self
            .database
            .query_row("SELECT secret FROM settings", [], |row| row.get(0))
            .map_err(failure)?;
        let tag = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &secret), purpose.as_bytes());
        Ok(u64::from_le_bytes(*tag.as_ref().first_chunk().expect("a tag has 32 bytes")))
    }
}
