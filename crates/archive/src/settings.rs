use hiptrix_play::RuleSet;
use hiptrix_play::args::one_of;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rusqlite::params;

use crate::{Archive, Boards, Contents, Error, Pattern};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub time_zone: TimeZone,
    pub pattern: Pattern,
    pub boards: Boards,
    pub rules: RuleSet,
    /// These days are released whatever the time zone says, as an earlier zone released them.
    pub released_through: Option<Date>,
    /// The site's title, logo and so on, as JSON that only the site reads.
    pub identity: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            time_zone: TimeZone::UTC,
            pattern: Pattern::default(),
            boards: Boards::default(),
            rules: RuleSet::default(),
            released_through: None,
            identity: None,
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
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Settings, which the archive remembers")]
pub struct Changes {
    /// Where the day turns, such as Europe/Rome [at first: UTC]
    #[arg(long, value_name = "ZONE", value_parser = time_zone)]
    pub time_zone: Option<TimeZone>,
    /// Seven grades from Monday, or one for every day [at first: easy,medium,medium,hard,hard,expert,expert]
    #[arg(long, value_name = "GRADES")]
    pub pattern: Option<Pattern>,
    /// Mathrix: seven boards from Monday, or one for every day [at first: 3x4,3x4,3x4,3x4,3x4,4x6,4x6]
    #[arg(long, value_name = "BOARDS")]
    pub boards: Option<Boards>,
    /// Mathrix: the operations allowed [at first: classic]
    #[arg(long, ignore_case = true, value_parser = one_of(RuleSet::ALL))]
    pub rules: Option<RuleSet>,
    #[arg(skip)]
    pub identity: Option<String>,
}

fn time_zone(name: &str) -> Result<TimeZone, &'static str> {
    let zone = TimeZone::get(name.trim()).ok().filter(|zone| zone.iana_name().is_some());
    zone.ok_or("give a name from the time zone database, such as Europe/Rome or UTC")
}

impl Contents {
    /// Gives the settings as they would be after some changes.
    pub fn settings_after(&self, changes: &Changes, now: Timestamp) -> Settings {
        let old = &self.settings;
        let mut new = Settings {
            time_zone: changes.time_zone.as_ref().unwrap_or(&old.time_zone).clone(),
            pattern: changes.pattern.unwrap_or(old.pattern),
            boards: changes.boards.unwrap_or(old.boards),
            rules: changes.rules.unwrap_or(old.rules),
            released_through: old.released_through,
            identity: changes.identity.clone().or_else(|| old.identity.clone()),
        };
        let today = old.today(now);
        if new.zone_name() != old.zone_name() && self.between(Date::MIN..=today).next().is_some() {
            new.released_through = Some(today);
        }
        new
    }
}

impl Archive {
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
        let [pattern, boards, rules] =
            [new.pattern.to_string(), new.boards.to_string(), new.rules.to_string()];
        self.execute(sql, params![new.zone_name(), pattern, boards, rules, released])?;
        self.execute("DELETE FROM identity", [])?;
        new.identity
            .iter()
            .try_for_each(|json| self.execute("INSERT INTO identity VALUES (?)", [json]))
    }
}
