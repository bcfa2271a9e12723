//! A checkpoint in a directory, which one process at a time may use.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::checkpoint::{Checkpoints, NAME};
use crate::{Error, Result};

const DRAFT: &str = "hiptrix-checkpoint.new";
const LOCK_WAIT: Duration = Duration::from_millis(500);
const LOCK: &str = "hiptrix-lock";

pub fn holds_a_job(directory: &Path) -> bool {
    directory.join(NAME).exists()
}

/// Creates the directory if need be, and holds it until the file is dropped or the process ends.
pub fn lock(directory: &Path) -> Result<File> {
    let refused = |reason: &str| Error::StoreRefused {
        path: directory.to_owned(),
        reason: reason.to_owned(),
    };
    let lock = fs::create_dir_all(directory).and_then(|()| File::create(directory.join(LOCK)));
    let lock = lock.map_err(|cause| match cause.kind() {
        ErrorKind::StorageFull => Error::io(format!("create {}", directory.display()), cause),
        ErrorKind::AlreadyExists => refused("is a file, not a directory"),
        _ => refused(&format!("cannot be written to: {cause}")),
    })?;
    // A process that has just been killed takes a moment to let go.
    let began = Instant::now();
    while matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) && began.elapsed() < LOCK_WAIT {
        std::thread::sleep(LOCK_WAIT / 20);
    }
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(refused("is in use by another process")),
        Err(TryLockError::Error(cause)) => {
            Err(Error::io(format!("lock {}", directory.display()), cause))
        }
    }
}

pub(super) struct CheckpointFile {
    directory: PathBuf,
    _lock: File,
}

impl CheckpointFile {
    pub fn open(directory: &Path) -> Result<Self> {
        Ok(Self { directory: directory.to_owned(), _lock: lock(directory)? })
    }
}

impl Checkpoints for CheckpointFile {
    fn place(&self) -> String {
        self.directory.display().to_string()
    }

    fn read(&self) -> Result<Option<Vec<u8>>> {
        let path = self.directory.join(NAME);
        match fs::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            read => {
                read.map(Some).map_err(|cause| Error::io(format!("read {}", path.display()), cause))
            }
        }
    }

    fn replace(&self, bytes: &[u8]) -> Result<()> {
        let draft = self.directory.join(DRAFT);
        let path = self.directory.join(NAME);
        let replace = || -> io::Result<()> {
            let mut file = File::create(&draft)?;
            file.write_all(bytes)?;
            file.sync_data()?;
            fs::rename(&draft, &path)?;
            // The inputs are deleted next, so the new name must reach the disk first.
            #[cfg(unix)]
            File::open(&self.directory)?.sync_all()?;
            Ok(())
        };
        replace().map_err(|cause| Error::io(format!("write {}", path.display()), cause))
    }

    fn is_exclusive(&self) -> bool {
        true
    }
}
