//! A checkpoint in a directory, which one process at a time may use.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

use hiptrix_exec::{CHECKPOINT, Checkpoints, Error, Result};
use hiptrix_platform::{Access, open_or_create};

use crate::Durability;
use crate::directory::{Directory, failed};

const DRAFT: &str = "hiptrix-checkpoint.new";
pub(crate) const IN_USE: &str = "is in use by another process";
pub const LOCK: &str = "hiptrix-lock";

/// Holds a directory until the file is dropped or the process ends. If it is missing, it is created
/// for this user alone.
pub fn lock(directory: &Path, durability: Durability) -> Result<File> {
    let refused =
        |reason: &str| Error::StoreRefused { path: directory.into(), reason: reason.into() };
    let lock = durability
        .create_directory(directory, Access::Owner)
        .and_then(|()| open_or_create(&directory.join(LOCK), Access::Owner));
    let lock = lock.map_err(|cause| match cause.kind() {
        ErrorKind::StorageFull => failed("create", directory)(cause),
        ErrorKind::AlreadyExists => refused("is a file, not a directory"),
        _ => refused(&format!("cannot be written to: {cause}")),
    })?;
    // A process that has just been killed takes a moment to let go, so this tries for half a second.
    for _ in 0..20 {
        match lock.try_lock() {
            Ok(()) => return Ok(lock),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(25)),
            Err(TryLockError::Error(cause)) => return Err(failed("lock", directory)(cause)),
        }
    }
    Err(refused(IN_USE))
}

pub(crate) struct CheckpointFile {
    pub directory: Directory,
    pub _lock: File,
}

impl Checkpoints for CheckpointFile {
    fn place(&self) -> String {
        self.directory.path.display().to_string()
    }

    fn read(&self) -> Result<Option<Vec<u8>>> {
        self.directory.get(CHECKPOINT)
    }

    fn replace(&self, bytes: &[u8]) -> Result<()> {
        let Directory { path, durability, .. } = &self.directory;
        let draft = path.join(DRAFT);
        let path = path.join(CHECKPOINT);
        let replace = || -> io::Result<()> {
            let mut file = open_or_create(&draft, Access::Owner)?;
            file.set_len(0)?;
            file.write_all(bytes)?;
            durability.sync(&file)?;
            fs::rename(&draft, &path)?;
            // The inputs are deleted next, so the new name must reach the disk first.
            durability.sync_name(&path)
        };
        replace().map_err(failed("write", &path))
    }
}
