//! Opening, migrating and reading an archive.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hiptrix_play::Error;
use jiff::Timestamp;
use jiff::civil::Date;
use rusqlite::{
    Connection, ErrorCode, MAIN_DB, OpenFlags, Params, Transaction, TransactionBehavior,
};

use crate::{Daily, Settings, bad_input, failure};

/// "HIPA".
const APPLICATION_ID: u32 = 0x4849_5041;
/// Number n takes a file from format n − 1 to format n. Only ever add to the end.
const MIGRATIONS: [&str; 2] = [include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];
const FORMAT: u32 = MIGRATIONS.len() as u32;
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

    /// Migrates a file of an older format, if it can be written.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let archive = Self::connect(path)?;
        let format = archive.format(path)?;
        if archive.is_read_only() {
            return Self::open_to_read(path);
        }
        if format < FORMAT {
            // Another process may have migrated it meanwhile, so look again under the lock.
            archive.atomically(|| archive.migrate(archive.format(path)?))?;
        }
        Ok(archive)
    }

    /// Migrates an older format only in memory, so the release that wrote the file can still use it.
    pub fn open_to_read(path: &Path) -> Result<Self, Error> {
        let mut archive = Self::connect(path)?;
        let format = archive.format(path)?;
        if format < FORMAT {
            archive.database = Connection::open_in_memory().map_err(failure)?;
            archive.database.restore(MAIN_DB, file_at(path)?, None::<fn(_)>).map_err(failure)?;
            archive.migrate(format)?;
        }
        archive.execute("PRAGMA query_only = true", []).map(|()| archive)
    }

    fn connect(path: &Path) -> Result<Self, Error> {
        let database =
            Connection::open_with_flags(file_at(path)?, OpenFlags::SQLITE_OPEN_READ_WRITE)
                .map_err(|cause| refusal(path, format!("cannot be opened: {cause}")))?;
        database.busy_timeout(BUSY_TIMEOUT).map_err(failure)?;
        Ok(Self { database })
    }

    pub fn is_read_only(&self) -> bool {
        self.database.is_readonly(MAIN_DB) == Ok(true)
            || self.database.pragma_query_value(None, "query_only", |row| row.get(0)) == Ok(true)
    }

    /// From now on a call fails at once while another process has the file locked.
    pub fn stop_waiting_for_locks(&self) -> Result<(), Error> {
        self.database.busy_timeout(Duration::ZERO).map_err(failure)
    }

    /// A number that changes whenever another connection has written to the file.
    pub fn revision(&self) -> Result<i64, Error> {
        let mut statement = self.database.prepare_cached("PRAGMA data_version").map_err(failure)?;
        statement.query_row([], |row| row.get(0)).map_err(failure)
    }

    /// An empty file has format 0.
    fn format(&self, path: &Path) -> Result<u32, Error> {
        match self.header() {
            Ok((0, 0, 0)) => Ok(0),
            Ok((APPLICATION_ID, format @ ..=FORMAT, _)) => Ok(format),
            Ok((APPLICATION_ID, format, _)) => Err(refusal(
                path,
                format!(
                    "has format {format}, and this Hiptrix reads up to {FORMAT}: upgrade to use it"
                ),
            )),
            Err(cause) if cause.sqlite_error_code() != Some(ErrorCode::NotADatabase) => {
                Err(failure(cause))
            }
            _ => Err(refusal(path, "is some other kind of file")),
        }
    }

    fn header(&self) -> rusqlite::Result<(u32, u32, u32)> {
        let sql = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) \
                   FROM pragma_application_id, pragma_user_version";
        self.database.query_row(sql, [], |row| row.try_into())
    }

    fn migrate(&self, format: u32) -> Result<(), Error> {
        let stamp =
            format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}");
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

    pub fn first_released(&self, now: Timestamp) -> Result<Option<Date>, Error> {
        let first =
            self.select("date <= ? ORDER BY date LIMIT 1", [self.today(now)?.to_string()])?;
        Ok(first.first().map(|daily| daily.date))
    }

    pub fn today(&self, now: Timestamp) -> Result<Date, Error> {
        self.settings().map(|settings: Settings| settings.today(now))
    }
}

/// Gives a whole path, so that SQLite cannot take a name for a URI or for `:memory:`.
fn file_at(path: &Path) -> Result<PathBuf, Error> {
    let file = path.canonicalize().ok().filter(|file| file.is_file());
    file.ok_or_else(|| refusal(path, "is not a file that exists: `hiptrix publish` makes one"))
}

fn refusal(path: &Path, reason: impl Display) -> Error {
    bad_input(format!("the archive {} {reason}", path.display()))
}
