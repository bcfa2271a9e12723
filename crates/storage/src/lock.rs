//! A checkpoint in a directory, which one process at a time may use.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::time::{Duration, Instant};

use hiptrix_exec::{CHECKPOINT, Checkpoints, Error, Result};

use crate::Durability;
use crate::directory::{Directory, PRIVATE_FILE, PRIVATE_FOLDER, failed};

const DRAFT: &str = "hiptrix-checkpoint.new";
const LOCK_WAIT: Duration = Duration::from_millis(500);
pub const LOCK: &str = "hiptrix-lock";

fn create_privately(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(true).mode(PRIVATE_FILE).open(path)
}

/// Holds a directory until the file is dropped or the process ends. If it is missing, it is created
/// for this user alone.
pub fn lock(directory: &Path, durability: Durability) -> Result<File> {
    let refused = |reason: &str| Error::StoreRefused {
        path: directory.to_owned(),
        reason: reason.to_owned(),
    };
    let lock = durability
        .create_directory(directory, PRIVATE_FOLDER)
        .and_then(|()| create_privately(&directory.join(LOCK)));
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

pub(crate) struct CheckpointFile {
    directory: Directory,
    _lock: File,
}

impl CheckpointFile {
    pub fn hold(directory: &Directory) -> Result<Self> {
        let lock = lock(&directory.path, directory.durability)?;
        Ok(Self { directory: directory.clone(), _lock: lock })
    }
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
            let mut file = create_privately(&draft)?;
            file.write_all(bytes)?;
            durability.sync(&file)?;
            fs::rename(&draft, &path)?;
            // The inputs are deleted next, so the new name must reach the disk first.
            durability.sync_name(&path)
        };
        replace().map_err(failed("write", &path))
    }
}
