//! The one record of what has been done, in SQLite.
//!
//! It is synchronous and is told the time, so tests can drive it without a socket or a sleep.

mod attempts;
mod jobs;
mod planning;
mod timeouts;

use std::path::Path;

use rusqlite::{Connection, OptionalExtension, Params, Result, Row};

use crate::{Error, names};
pub use jobs::Submitted;
pub use planning::{NewStage, Waiting};
pub use timeouts::Timeouts;

pub const FORMAT: u32 = 1;
/// "HIPT".
const APPLICATION_ID: u32 = 0x4849_5054;

/// Milliseconds since 1970.
pub type Time = i64;

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub lease_milliseconds: i64,
    /// A job fails if one of its stages writes more.
    pub stage_bytes: u64,
}

pub struct Ledger {
    database: Connection,
    policy: Policy,
}

impl Ledger {
    /// Opens or creates a ledger. The path `:memory:` makes one that is not stored.
    pub fn open(path: &Path, policy: Policy, now: Time) -> crate::Result<Self> {
        let refused =
            |reason: String| Error::Refused(format!("the ledger {} {reason}", path.display()));
        let database = Connection::open(path)?;
        let header = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
        let header: (u32, u32, u32) = database
            .query_row(header, [], |row| row.try_into())
            .map_err(|cause| refused(format!("cannot be read: {cause}")))?;
        match header {
            (0, 0, 0) | (APPLICATION_ID, FORMAT, _) => {}
            (APPLICATION_ID, format, _) => {
                return Err(refused(format!(
                    "has format {format}, and this Hiptrix reads up to {FORMAT}: upgrade to use it"
                )));
            }
            _ => return Err(refused("is not Hiptrix's".to_owned())),
        }
        // A commit must survive a power cut, or an attempt's number could be given out twice.
        database.execute_batch(
            "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL",
        )?;
        database.set_prepared_statement_cache_capacity(64);
        let ledger = Self { database, policy };
        ledger.atomically(|| {
            if header.1 == 0 {
                ledger.database.execute_batch(include_str!("schema.sql"))?;
                ledger.database.execute_batch(&format!(
                    "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}"
                ))?;
                ledger.execute("INSERT INTO cluster VALUES (?)", [names::random()])?;
            }
            ledger.renew_all_leases(now)
        })?;
        Ok(ledger)
    }

    /// Keeps all that `work` does, or none of it. Every change should be made inside this.
    pub fn atomically<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let transaction = self.database.unchecked_transaction()?;
        let result = work()?;
        transaction.commit().map(|()| result)
    }

    /// Tells this ledger from every other, and names its folder in the store.
    pub fn cluster(&self) -> Result<String> {
        self.database.query_row("SELECT name FROM cluster", [], |row| row.get(0))
    }

    fn execute(&self, sql: &str, parameters: impl Params) -> Result<usize> {
        self.database.prepare_cached(sql)?.execute(parameters)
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
