//! The one record of what has been done, in SQLite.
//!
//! It is synchronous and is told the time, so tests can drive it without a socket or a sleep.

mod attempts;
mod checkpoints;
mod checksum;
mod file;
mod jobs;
mod pace;
mod planning;
mod recovery;
mod standing;
mod timeouts;
mod turns;

use std::cell::Cell;
use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant, UNIX_EPOCH};

use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase};
use rusqlite::{Connection, OptionalExtension, Params, Result, Row};

pub use attempts::Completion;
pub use checkpoints::OpaqueCheckpoint;
pub(crate) use checkpoints::between_stages;
pub use file::Fault;
pub use jobs::{Steering, Submitted};
pub use planning::{NewStage, Past, Waiting};
pub use standing::Standing;
pub use timeouts::Timeouts;

/// Milliseconds since 1970.
pub type Time = i64;

/// Gives the time by a clock that does not jump when the system's is set.
pub(crate) fn now() -> Time {
    static START: LazyLock<(Duration, Instant)> =
        LazyLock::new(|| (UNIX_EPOCH.elapsed().unwrap_or_default(), Instant::now()));
    (START.0 + START.1.elapsed()).as_millis() as Time
}

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub lease_milliseconds: i64,
    /// A job fails if one of its stages writes more.
    pub stage_bytes: u64,
    /// The cap on what one job holds in the store at once.
    pub disk: u64,
    /// A job is deleted this long after it ends, if this is given.
    pub retention_milliseconds: Option<i64>,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            lease_milliseconds: 10_000,
            stage_bytes: u64::MAX,
            disk: u64::MAX,
            retention_milliseconds: None,
        }
    }
}

pub struct Ledger {
    database: Connection,
    pub policy: Policy,
    /// Whether a job has been deleted that the write-ahead log may still hold.
    has_secrets_in_log: Cell<bool>,
}

/// Whether the file is at fault, so that no number of tries would help.
pub fn is_damage(error: &rusqlite::Error) -> bool {
    use rusqlite::Error as E;
    match error {
        E::FromSqlConversionFailure(..) | E::IntegralValueOutOfRange(..) => true,
        E::InvalidColumnType(..) | E::Utf8Error(..) => true,
        _ => matches!(error.sqlite_error_code(), Some(DatabaseCorrupt | NotADatabase)),
    }
}

/// SQLite's integers are signed.
fn saturated(number: u64) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

impl Ledger {
    /// Opens or creates a ledger. The path `:memory:` makes one that is not stored.
    pub fn open(path: &Path, policy: Policy, now: Time) -> crate::Result<Self> {
        let open = || {
            let ledger =
                Self { database: file::open(path, now)?, policy, has_secrets_in_log: false.into() };
            ledger.atomically(|| ledger.recover(now))?;
            Ok(ledger)
        };
        open().map_err(|fault| crate::Error::CannotOpenLedger { path: path.to_owned(), fault })
    }

    /// Keeps all that `work` does, or none of it. Every change should be made inside this.
    pub fn atomically<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let transaction = self.database.unchecked_transaction()?;
        let result = work()?;
        transaction.commit()?;
        // The work is kept whether or not this succeeds, and the next transaction tries again.
        if self.has_secrets_in_log.get() {
            let emptied = self.database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
            self.has_secrets_in_log.set(emptied.is_err());
        }
        Ok(result)
    }

    /// Tells this ledger from every other, and names its folder in the store.
    pub fn cluster(&self) -> Result<String> {
        self.database.query_row("SELECT name FROM cluster", [], |row| row.get(0))
    }

    fn execute(&self, sql: &str, parameters: impl Params) -> Result<()> {
        self.database.prepare_cached(sql)?.execute(parameters).map(drop)
    }

    fn exists(&self, sql: &str, parameters: impl Params) -> Result<bool> {
        self.database.prepare_cached(sql)?.exists(parameters)
    }

    fn first<T: for<'r> TryFrom<&'r Row<'r>, Error = rusqlite::Error>>(
        &self,
        sql: &str,
        parameters: impl Params,
    ) -> Result<Option<T>> {
        self.database.prepare_cached(sql)?.query_row(parameters, |row| T::try_from(row)).optional()
    }

    fn all<T: for<'r> TryFrom<&'r Row<'r>, Error = rusqlite::Error>>(
        &self,
        sql: &str,
        parameters: impl Params,
    ) -> Result<Vec<T>> {
        self.database.prepare_cached(sql)?.query_map(parameters, |row| T::try_from(row))?.collect()
    }
}
