//! Creating, opening and migrating an archive, and the transactions that read and change it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hiptrix_platform::{
    Access, canonicalize, close_to_others, guard_journal, make_private, open_or_create,
};
use rusqlite::{
    Connection, ErrorCode, MAIN_DB, OpenFlags, Params, Transaction, TransactionBehavior,
};

use crate::{Contents, Error, Settings};

/// "HIPA".
const APPLICATION_ID: i64 = 0x4849_5041;
/// Number n takes a file from format n − 1 to format n. Only ever add to the end.
const MIGRATIONS: [&str; 4] = [
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
    include_str!("migrations/4.sql"),
];
pub(crate) const FORMAT: i64 = MIGRATIONS.len() as i64;
pub(crate) const FIRST_WITH_CHECKSUMS: i64 = 3;
/// How long to wait for another writer, which holds the file only while it inserts.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

pub struct Archive {
    pub(crate) database: Connection,
    path: PathBuf,
    is_new: bool,
}

impl Archive {
    /// An empty file becomes an archive too. Only its owner may read it, as it holds the secret and the days ahead.
    pub fn open_or_create(path: &Path) -> Result<Self, Error> {
        let cannot_create = |cause| Error::CannotCreate(path.into(), cause);
        if !path.exists() {
            open_or_create(path, Access::Owner).map_err(cannot_create)?;
        }
        let mut archive = Self::connect(path)?;
        if archive.format()? == 0 {
            make_private(path).map_err(cannot_create)?;
            archive.is_new = archive.create()?;
        }
        archive.migrated()
    }

    /// Migrates a file of an older format, if it can be written.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::connect(path)?.migrated()
    }

    pub(crate) fn connect(path: &Path) -> Result<Self, Error> {
        // The path is made absolute, as SQLite could take a relative one for a URI or for `:memory:`.
        let file = canonicalize(path).ok().filter(|file| file.is_file());
        let file = file.ok_or_else(|| Error::Missing(path.into()))?;
        let database = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_WRITE)
            .map_err(|cause| Error::CannotOpen(path.into(), cause))?;
        database.busy_timeout(BUSY_TIMEOUT)?;
        // Without this, macOS leaves a commit in the drive's cache.
        database.execute_batch("PRAGMA fullfsync = ON")?;
        Ok(Self { database, path: path.to_owned(), is_new: false })
    }

    /// Whether opening it created it.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    pub fn is_read_only(&self) -> bool {
        self.database.is_readonly(MAIN_DB) == Ok(true)
    }

    /// Reads the whole archive, and fails if any of it is damaged.
    pub fn read(&self) -> Result<Contents, Error> {
        let _snapshot = self.database.unchecked_transaction()?;
        self.read_in_transaction()
    }

    pub(crate) fn read_in_transaction(&self) -> Result<Contents, Error> {
        match self.format()? {
            0 => Err(Error::Empty(self.path.clone())),
            format => self.verified(format),
        }
    }

    /// Keeps all that `work` does or none of it, and keeps other writers out meanwhile.
    pub(crate) fn edit<T>(
        &self,
        work: impl FnOnce(Contents) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let transaction = self.lock()?;
        // New checksums would hide any damage that is there, so it is looked for first.
        let contents = self.read_in_transaction()?;
        self.migrate()?;
        self.execute("DELETE FROM checksums", [])?;
        let result = work(contents)?;
        self.write_checksums()?;
        Ok(transaction.commit().map(|()| result)?)
    }

    /// Gives false if another process has done it meanwhile.
    fn create(&self) -> Result<bool, Error> {
        let transaction = self.lock()?;
        if self.format()? != 0 {
            return Ok(false);
        }
        self.migrate()?;
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(Error::NoSecret)?;
        self.execute("INSERT INTO settings VALUES (?, '', '', '', NULL, '')", [secret])?;
        self.write_settings(&Settings::default())?;
        self.write_checksums()?;
        Ok(transaction.commit().map(|()| true)?)
    }

    fn lock(&self) -> Result<Transaction<'_>, Error> {
        let transaction =
            Transaction::new_unchecked(&self.database, TransactionBehavior::Immediate)?;
        guard_journal(&self.path).map_err(|cause| Error::CannotCreate(self.path.clone(), cause))?;
        Ok(transaction)
    }

    fn migrated(self) -> Result<Self, Error> {
        if self.format()? < FORMAT && !self.is_read_only() {
            self.edit(|_| Ok(()))?;
            // Earlier releases left an archive open to all if it began as an empty file. Only the
            // file's owner can change that, so a failure is ignored.
            let _ = close_to_others(&self.path);
        }
        Ok(self)
    }

    fn migrate(&self) -> Result<(), Error> {
        let stamp =
            format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}");
        for sql in MIGRATIONS[self.format()? as usize..].iter().chain([&stamp.as_str()]) {
            self.database.execute_batch(sql)?;
        }
        Ok(())
    }

    /// An empty file has format 0.
    fn format(&self) -> Result<i64, Error> {
        let sql = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema), \
                   'checksums' IN (SELECT name FROM sqlite_schema) \
                   FROM pragma_application_id, pragma_user_version";
        let other_kind = || Error::OtherKind(self.path.clone());
        let header: (i64, i64, i64, bool) =
            self.database.query_row(sql, [], |row| row.try_into()).map_err(|cause| {
                let is_no_database = cause.sqlite_error_code() == Some(ErrorCode::NotADatabase);
                if is_no_database && !is_archive(&self.path) {
                    other_kind()
                } else {
                    self.unreadable(cause)
                }
            })?;
        match header {
            (0, 0, 0, _) => Ok(0),
            (APPLICATION_ID, format @ 1..=FORMAT, _, has_checksums)
                if has_checksums == (format >= FIRST_WITH_CHECKSUMS) =>
            {
                Ok(format)
            }
            (APPLICATION_ID, format, ..) if format > FORMAT => {
                Err(Error::Newer(self.path.clone(), format))
            }
            (id, ..)
                if id == APPLICATION_ID
                    || (FIRST_WITH_CHECKSUMS..=FORMAT)
                        .any(|format| self.verified(format).is_ok()) =>
            {
                Err(self.damage("its header"))
            }
            _ => Err(other_kind()),
        }
    }

    pub(crate) fn execute(&self, sql: &str, parameters: impl Params) -> Result<(), Error> {
        Ok(self.database.execute(sql, parameters).map(drop)?)
    }

    pub(crate) fn damage(&self, place: &str) -> Error {
        Error::Damaged { path: self.path.clone(), place: place.to_owned() }
    }

    /// Every query here runs on any sound archive, so if SQLite cannot make sense of one, the file is damaged.
    pub(crate) fn unreadable(&self, cause: rusqlite::Error) -> Error {
        use ErrorCode::{DatabaseCorrupt, NotADatabase, TooBig, Unknown};
        match cause.sqlite_error_code() {
            None | Some(DatabaseCorrupt | NotADatabase | TooBig | Unknown) => {
                self.damage("its structure")
            }
            Some(_) => cause.into(),
        }
    }
}

/// Knows an archive of any format by its header, whatever its name. Do not call it while this process
/// writes to the file: closing a file drops all of a process's POSIX locks on it.
pub fn is_archive(path: &Path) -> bool {
    // SQLite keeps the application's id at byte 68, and zeros after it.
    let mut header = [0; 73];
    File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header.ends_with(b"HIPA\0")
}
