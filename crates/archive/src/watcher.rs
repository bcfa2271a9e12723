//! Following an archive by its path, whether it is edited, written over, or replaced by renaming.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::ErrorCode;

use crate::{Archive, Contents, Error};

pub struct Watcher {
    path: PathBuf,
    last: Option<Reading>,
}

struct Reading {
    /// This shows a change that did not go through SQLite.
    stamp: Option<Vec<u64>>,
    archive: Archive,
    /// This shows a commit, even one within the same tick of the file's clock.
    version: Option<i64>,
}

impl Watcher {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), last: None }
    }

    /// Reads the archive if it has changed since the last call. It never waits: while a writer has
    /// the file locked, there is no news.
    pub fn news(&mut self) -> Result<Option<Contents>, Error> {
        let stamp = self.path.metadata().ok().as_ref().map(hiptrix_platform::stamp);
        if let Some(last) = self.last.take().filter(|last| last.stamp == stamp) {
            let version = version_of(&last.archive);
            if is_locked(&version) || version.ok() == last.version {
                self.last = Some(last);
                return Ok(None);
            }
        }
        let archive = Archive::connect(&self.path)?;
        archive.database.busy_timeout(Duration::ZERO)?;
        let snapshot = archive.database.unchecked_transaction()?;
        let version = version_of(&archive);
        if is_locked(&version) {
            return Ok(None);
        }
        let contents = archive.read_in_transaction();
        drop(snapshot);
        self.last = Some(Reading { stamp, archive, version: version.ok() });
        contents.map(Some)
    }
}

/// Within a transaction, this also takes the lock for reading.
fn version_of(archive: &Archive) -> rusqlite::Result<i64> {
    archive.database.prepare_cached("PRAGMA data_version")?.query_row([], |row| row.get(0))
}

fn is_locked(version: &rusqlite::Result<i64>) -> bool {
    version.as_ref().is_err_and(|cause| cause.sqlite_error_code() == Some(ErrorCode::DatabaseBusy))
}
