//! Opening, migrating and reading an archive.

use std::ops::RangeInclusive;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::time::Duration;

use hiptrix_play::Error;
use jiff::Timestamp;
use jiff::civil::Date;
use rusqlite::{Connection, ErrorCode, OpenFlags, Params, Transaction, TransactionBehavior};

use crate::{Daily, Settings, bad_input, failure};

/// "HIPA".
const APPLICATION_ID: u32 = 0x4849_5041;
/// Number n takes a file from format n − 1 to format n. Only ever add to the end.
const MIGRATIONS: [&str; 1] = [include_str!("migrations/1.sql")];
/// How long to wait for another writer, which holds the file only while it inserts.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

pub struct Archive {
    pub(crate) database: Connection,
}

impl Archive {
    /// Only its owner can read a new archive, as it holds the days ahead.
    pub fn open_or_create(path: &Path) -> Result<Self, Error> {
        if !path.exists() {
            let created = std::fs::File::options().append(true).create(true).mode(0o600).open(path);
            created
                .map_err(|cause| bad_input(format!("cannot create {}: {cause}", path.display())))?;
        }
        Self::open(path)
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let refuse = |reason: String| bad_input(format!("the archive {} {reason}", path.display()));
        // A whole path, so that SQLite cannot take a name for a URI or for `:memory:`.
        let Some(file) = path.canonicalize().ok().filter(|file| file.is_file()) else {
            return Err(refuse(
                "is not a file that exists: `hiptrix publish` makes one".to_owned(),
            ));
        };
        let database = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_WRITE)
            .map_err(|cause| refuse(format!("cannot be opened: {cause}")))?;
        database.busy_timeout(BUSY_TIMEOUT).map_err(failure)?;
        let archive = Self { database };
        let format = || match archive.header() {
            Ok((0, 0, 0)) => Ok(0),
            Ok((APPLICATION_ID, format, _)) if format as usize <= MIGRATIONS.len() => Ok(format),
            Ok((APPLICATION_ID, format, _)) => Err(refuse(format!(
                "has format {format}, and this Hiptrix reads up to {}: upgrade to use it",
                MIGRATIONS.len()
            ))),
            Err(cause) if cause.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
                Err(failure(cause))
            }
            _ => Err(refuse("is some other kind of file".to_owned())),
        };
        if format()? < MIGRATIONS.len() as u32 {
            // Another process may have migrated it meanwhile, so look again under the lock.
            archive.atomically(|| archive.migrate(format()?))?;
        }
        Ok(archive)
    }

    fn header(&self) -> rusqlite::Result<(u32, u32, u32)> {
        let sql = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) \
                   FROM pragma_application_id, pragma_user_version";
        self.database.query_row(sql, [], |row| row.try_into())
    }

    fn migrate(&self, format: u32) -> Result<(), Error> {
        let stamp = format!(
            "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {}",
            MIGRATIONS.len()
        );
        for sql in MIGRATIONS[format as usize..].iter().chain([&stamp.as_str()]) {
            self.database.execute_batch(sql).map_err(failure)?;
        }
        if format == 0 { self.create_settings() } else { Ok(()) }
    }

    /// Keeps all that `work` does or none of it, and keeps other writers out meanwhile.
    pub(crate) fn atomically<T>(
        &self,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        let transaction =
            Transaction::new_unchecked(&self.database, TransactionBehavior::Immediate);
        let transaction = transaction.map_err(failure)?;
        let result = work()?;
        transaction.commit().map(|()| result).map_err(failure)
    }

    pub(crate) fn execute(&self, sql: &str, parameters: impl Params) -> Result<(), Error> {
        self.database.execute(sql, parameters).map(drop).map_err(failure)
    }

    /// Released or not, in order of date and game.
    pub fn between(&self, dates: RangeInclusive<Date>) -> Result<Vec<Daily>, Error> {
        self.select(
            "date BETWEEN ? AND ? ORDER BY date, game",
            [dates.start().to_string(), dates.end().to_string()],
        )
    }

    pub fn all(&self) -> Result<Vec<Daily>, Error> {
        self.select("true ORDER BY date, game", [])
    }

    /// What the public may see of some dates.
    pub fn released(
        &self,
        dates: RangeInclusive<Date>,
        now: Timestamp,
    ) -> Result<Vec<Daily>, Error> {
        self.between(*dates.start()..=self.today(now)?.min(*dates.end()))
    }

    pub fn released_with_id(&self, id: &str, now: Timestamp) -> Result<Option<Daily>, Error> {
        Ok(self.select("id = ? AND date <= ?", [id, &self.today(now)?.to_string()])?.pop())
    }

    pub fn first_released(&self, now: Timestamp) -> Result<Option<Date>, Error> {
        let first =
            self.select("date <= ? ORDER BY date LIMIT 1", [self.today(now)?.to_string()])?;
        Ok(first.first().map(|daily| daily.date))
    }

    pub fn today(&self, now: Timestamp) -> Result<Date, Error> {
        self.settings().map(|settings: Settings| settings.today(now))
    }
}
