//! The file that says which job a store belongs to, and how far it has got.
//!
//! Three lines: `hiptrix store FORMAT CHECKSUM`, the job, and its progress as JSON. The checksum
//! covers the last two. The file is replaced whole, so a kill leaves the old one or the new.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::store::{Directory, Store};
use crate::{Error, Result, STORE_FORMAT};

const NAME: &str = "hiptrix-checkpoint";
const DRAFT: &str = "hiptrix-checkpoint.new";
const LOCK: &str = "hiptrix-lock";
const MAGIC: &str = "hiptrix store ";

#[derive(Deserialize)]
pub(super) struct Checkpoint<State, Report> {
    pub stage_number: u64,
    pub state: State,
    /// One for each task of the stage under way; empty between stages.
    pub reports: Vec<Option<Report>>,
}

#[derive(Serialize)]
struct Borrowed<'a, State, Report> {
    stage_number: u64,
    state: &'a State,
    reports: &'a [Option<Report>],
}

impl<State, Report> Checkpoint<State, Report> {
    pub fn new(state: State) -> Self {
        Self { stage_number: 0, state, reports: Vec::new() }
    }
}

pub(super) struct CheckpointFile {
    directory: PathBuf,
    job: String,
    /// Held until the process ends, however it ends.
    _lock: File,
}

pub fn holds_a_job(directory: &Path) -> bool {
    directory.join(NAME).exists()
}

fn refused(directory: &Path, reason: impl Into<String>) -> Error {
    Error::StoreRefused { path: directory.to_owned(), reason: reason.into() }
}

impl CheckpointFile {
    pub fn open(directory: &Path, job: String) -> Result<Self> {
        let lock = fs::create_dir_all(directory).and_then(|()| File::create(directory.join(LOCK)));
        let lock = lock.map_err(|cause| match cause.kind() {
            ErrorKind::StorageFull => Error::io(format!("create {}", directory.display()), cause),
            ErrorKind::AlreadyExists => refused(directory, "is a file, not a directory"),
            _ => refused(directory, format!("cannot be written to: {cause}")),
        })?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { directory: directory.to_owned(), job, _lock: lock }),
            Err(TryLockError::WouldBlock) => {
                Err(refused(directory, "is in use by another process"))
            }
            Err(TryLockError::Error(cause)) => {
                Err(Error::io(format!("lock {}", directory.display()), cause))
            }
        }
    }

    /// `None` for a new store.
    pub fn load<State: DeserializeOwned, Report: DeserializeOwned>(
        &self,
    ) -> Result<Option<Checkpoint<State, Report>>> {
        let path = self.directory.join(NAME);
        let bytes = match fs::read(&path) {
            Ok(bytes) => bytes,
            Err(cause) if cause.kind() == ErrorKind::NotFound => {
                return self.check_is_new().map(|()| None);
            }
            Err(cause) => return Err(Error::io(format!("read {}", path.display()), cause)),
        };
        let text = String::from_utf8_lossy(&bytes);
        let unreadable = || Error::damaged(NAME, "it is not a checkpoint");
        let (header, body) = text.split_once('\n').ok_or_else(unreadable)?;
        let mut fields = header.strip_prefix(MAGIC).ok_or_else(unreadable)?.split(' ');
        let format: u32 =
            fields.next().and_then(|field| field.parse().ok()).ok_or_else(unreadable)?;
        if format > STORE_FORMAT {
            let reason = format!(
                "has format {format}, and this Hiptrix reads up to {STORE_FORMAT}: upgrade to use it"
            );
            return Err(refused(&self.directory, reason));
        }
        if fields.next() != Some(&checksum(body)) {
            return Err(Error::damaged(NAME, "its checksum does not match"));
        }
        let (job, progress) = body.split_once('\n').ok_or_else(unreadable)?;
        if job != self.job {
            let reason = format!(
                "belongs to `{job}`, not to `{}` (--by-move implies --winning): choose another directory",
                self.job
            );
            return Err(refused(&self.directory, reason));
        }
        serde_json::from_str(progress).map_err(|cause| Error::damaged(NAME, cause.to_string()))
    }

    /// Data with no checkpoint is some other job's, unless it is all from a first stage.
    fn check_is_new(&self) -> Result<()> {
        if Directory::new(&self.directory).list()?.iter().all(|name| name.starts_with("s0t")) {
            return Ok(());
        }
        Err(refused(
            &self.directory,
            format!("holds a job's files but not its {NAME}: choose another directory"),
        ))
    }

    pub fn save<State: Serialize, Report: Serialize>(
        &self,
        stage_number: u64,
        state: &State,
        reports: &[Option<Report>],
    ) -> Result<()> {
        let (draft, path) = (self.directory.join(DRAFT), self.directory.join(NAME));
        let replace = || -> io::Result<()> {
            let progress = serde_json::to_string(&Borrowed { stage_number, state, reports })?;
            let body = format!("{}\n{progress}\n", self.job);
            let mut file = File::create(&draft)?;
            file.write_all(
                format!("{MAGIC}{STORE_FORMAT} {}\n{body}", checksum(&body)).as_bytes(),
            )?;
            file.sync_data()?;
            fs::rename(&draft, &path)?;
            // The inputs are deleted next, so the new name must reach the disk first.
            #[cfg(unix)]
            File::open(&self.directory)?.sync_all()?;
            Ok(())
        };
        replace().map_err(|cause| Error::io(format!("write {}", path.display()), cause))
    }
}

fn checksum(body: &str) -> String {
    format!("{:016x}", XxHash3_64::oneshot(body.as_bytes()))
}
