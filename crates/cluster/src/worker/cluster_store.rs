//! Telling a worker's own trouble with the store from a fault of the job.

use std::io::{self, ErrorKind};

use hiptrix_exec::store::Store;
use hiptrix_exec::{Error, Result};
use hiptrix_storage::Folder;

use crate::names;

/// The cluster's folder, as this worker sees it.
pub(super) struct ClusterStore {
    pub cluster: String,
    pub folder: Folder,
}

impl ClusterStore {
    pub fn new(root: &Folder, cluster: String) -> Result<Self> {
        let folder = if cluster.is_empty() { root.clone() } else { root.folder(&cluster)? };
        let store = Self { folder, cluster };
        store.probe().map(|()| store)
    }

    /// Reads the coordinator's marker, and writes beside it.
    fn probe(&self) -> Result<()> {
        // Under `--workers` the coordinator is on this machine, and a failed job keeps its checkpoint.
        if self.cluster.is_empty() {
            return Ok(());
        }
        let folder = self.folder.impatient();
        let probe = format!("{}{}", names::PROBE, names::random());
        if folder.get(names::MARKER)?.as_deref() != Some(self.cluster.as_bytes()) {
            let advice = "share the store, or say where it is with --store";
            return Err(Error::io("find the coordinator's marker", io::Error::other(advice)));
        }
        folder.put(&probe, b"probe")?;
        folder.delete(&probe)
    }

    /// Whether any task would have failed here. If so, this one must not be blamed, or a lost mount
    /// or a full disk would fail the job and throw its progress away.
    pub fn is_to_blame_for(&self, error: &Error) -> bool {
        match error {
            Error::Io { cause, .. }
                if matches!(
                    cause.kind(),
                    ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge
                ) =>
            {
                true
            }
            Error::StoreRefused { .. } => true,
            Error::Io { .. } | Error::Damaged { .. } => self.probe().is_err(),
            _ => false,
        }
    }
}
