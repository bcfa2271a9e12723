//! Opening the file: is it a ledger, is it sound, and is it of today's format?

use std::path::Path;
use std::{fs, io};

use hiptrix_platform::{Access, copy_access, open_or_create, sync_folder};
use rusqlite::Connection;

use super::{Time, checksum, is_damage};
use crate::names;

const FORMAT: u32 = 2;
/// "HIPT".
const APPLICATION_ID: u32 = 0x4849_5054;
const SCHEMA: &str = include_str!("schema.sql");

/// Why a ledger cannot be opened. Its `Display` completes a sentence that begins with the ledger.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("is damaged, or is not Hiptrix's")]
    Foreign,
    #[error("has format {0}, and this Hiptrix reads up to {FORMAT}: upgrade to use it")]
    Newer(u32),
    #[error(
        "is damaged ({0}): restore it from a backup, or move it away to start without its jobs"
    )]
    Damaged(String),
    /// The disk is at fault, and the ledger may be sound.
    #[error("cannot be used: {0}")]
    Unusable(#[from] io::Error),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        if is_damage(&error) {
            Self::Damaged(error.to_string())
        } else {
            io::Error::other(error).into()
        }
    }
}

/// Opens, migrates or creates a ledger. One that is refused is left as it is.
pub(super) fn open(path: &Path, now: Time) -> Result<Connection, Fault> {
    let database = connect(path)?;
    let header = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version";
    let header: (i64, i64, i64) =
        database.query_row(header, [], |row| row.try_into()).map_err(unless_the_disks)?;
    match (header.0 as u32, header.1 as u32, header.2) {
        (0, 0, 0) => {
            create(&database, &format!("INSERT INTO cluster VALUES ('{}')", names::random()))?
        }
        (APPLICATION_ID, 1, _) => {
            migrate(database, path, now)?;
            return open(path, now);
        }
        (APPLICATION_ID, FORMAT, _) => {
            check_schema(&database)?;
            check_structure(&database)?;
        }
        (APPLICATION_ID, format @ FORMAT.., _) => return Err(Fault::Newer(format)),
        _ => return Err(Fault::Foreign),
    }
    // A commit must survive a power cut, or an attempt's number could be given out twice.
    database.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 8388608",
    )?;
    // A read makes the log, which on Windows is at first as open as its folder.
    database.query_row("PRAGMA user_version", [], |_| Ok(()))?;
    let log = path.with_extension("sqlite-wal");
    if log.exists() {
        copy_access(path, &log)?;
    }
    Ok(database)
}

/// SQLite has no code of its own for a schema that it cannot make sense of.
fn unless_the_disks(error: rusqlite::Error) -> Fault {
    match error.sqlite_error_code() {
        Some(rusqlite::ErrorCode::Unknown) | None => Fault::Damaged(error.to_string()),
        Some(_) => error.into(),
    }
}

fn connect(path: &Path) -> Result<Connection, Fault> {
    let database = Connection::open(path)?;
    // Set before the first read, this spares SQLite the shared memory that some volumes lack.
    // Without `fullfsync`, macOS leaves a commit in the drive's cache.
    database.execute_batch(
        "PRAGMA locking_mode = EXCLUSIVE; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;
        PRAGMA secure_delete = ON; PRAGMA fullfsync = ON",
    )?;
    database.set_prepared_statement_cache_capacity(64);
    checksum::define(&database)?;
    Ok(database)
}

/// Makes the tables, and runs the SQL in `fill` in the same transaction.
fn create(database: &Connection, fill: &str) -> rusqlite::Result<()> {
    // Deleting a job can then shrink the file.
    database.execute_batch("PRAGMA main.auto_vacuum = FULL")?;
    let transaction = database.unchecked_transaction()?;
    database.execute_batch(SCHEMA)?;
    database.pragma_update(None, "application_id", APPLICATION_ID)?;
    database.pragma_update(None, "user_version", FORMAT)?;
    database.execute_batch(fill)?;
    transaction.commit()
}

/// Makes a new file, and puts it in the old one's place only when it is whole.
fn migrate(old: Connection, path: &Path, now: Time) -> Result<(), Fault> {
    check_structure(&old)?;
    // This empties the old file's log, which must never be applied to the new one.
    old.execute_batch("PRAGMA journal_mode = DELETE")?;
    drop(old);
    let draft = path.with_extension("migrating");
    // Truncating it also voids the journal that an interrupted migration may have left.
    open_or_create(&draft, Access::Owner)?.set_len(0)?;
    copy_access(path, &draft)?;
    let new = connect(&draft)?;
    new.execute("ATTACH CAST(? AS TEXT) AS old", [path.as_os_str().as_encoded_bytes()])?;
    new.execute("CREATE TEMP TABLE now AS SELECT ? AS time", [now])?;
    create(&new, include_str!("from-format-1.sql")).map_err(unless_the_disks)?;
    drop(new);
    fs::rename(&draft, path)?;
    sync_folder(&std::path::absolute(path)?.with_file_name("."))?;
    tracing::warn!("the ledger now has format {FORMAT}, which earlier releases cannot open");
    Ok(())
}

fn check_schema(database: &Connection) -> Result<(), Fault> {
    let schema = |database: &Connection| -> rusqlite::Result<Vec<u8>> {
        let sql = "SELECT CAST(group_concat(concat(type, name, tbl_name, sql) ORDER BY name) AS BLOB) FROM sqlite_schema";
        database.query_row(sql, [], |row| row.get(0))
    };
    let model = Connection::open_in_memory()?;
    model.execute_batch(SCHEMA)?;
    if schema(database)? == schema(&model)? {
        Ok(())
    } else {
        Err(Fault::Damaged("its tables are not defined as they should be".to_owned()))
    }
}

/// Reads every page. Only the values that have checksums are left to be judged when they are used.
fn check_structure(database: &Connection) -> Result<(), Fault> {
    let verdict: String = database
        .query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))
        .map_err(unless_the_disks)?;
    if verdict != "ok" {
        return Err(Fault::Damaged(verdict.lines().last().unwrap_or_default().to_owned()));
    }
    if database.prepare("PRAGMA foreign_key_check")?.exists([])? {
        return Err(Fault::Damaged("a record belongs to no job".to_owned()));
    }
    let mut texts = database.prepare(
        "SELECT name FROM cluster UNION ALL SELECT concat(error, damaged) FROM jobs
        UNION ALL SELECT concat(label, unit) FROM stages UNION ALL SELECT worker FROM attempts",
    )?;
    texts.query_map([], |row| row.get::<_, String>(0))?.try_for_each(|text| text.map(drop))?;
    Ok(())
}
