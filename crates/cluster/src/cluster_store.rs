//! A cluster's part of a store: `CLUSTER/marker`, `CLUSTER/probe-RANDOM` and `CLUSTER/JOB/OBJECT`.

use std::io;
use std::path::Path;

use hiptrix_exec as exec;
use hiptrix_exec::store::Store;
use hiptrix_platform::{Access, close_to_readers};
use hiptrix_storage::{Durability, Folder, Location};

use crate::{Error, Result, names};

/// This object holds the cluster's name, so that a worker can tell that it sees the same store.
const MARKER: &str = "marker";
/// A worker tries the store by writing and deleting an object whose name begins with this.
pub(crate) const PROBE: &str = "probe-";

pub(crate) struct ClusterStore {
    /// The whole store.
    pub location: Location,
    /// A cluster that serves just one job has no name. That job's objects are at the top of the store.
    pub cluster: Option<String>,
    pub folder: Folder,
}

impl ClusterStore {
    pub fn open(location: Location, cluster: Option<String>, lasting: Durability) -> Result<Self> {
        let top = Folder::open(&location, lasting)?;
        let folder = if let Some(name) = &cluster { top.folder(name)? } else { top };
        Ok(Self { location, cluster, folder })
    }

    /// Makes the cluster's folder and marker. If the store is a missing directory, it gets `access`.
    pub fn create(location: Location, cluster: &str, access: Access) -> Result<Self> {
        if let Location::Directory(path) = &location {
            create_directories(path, access, &path.join(cluster))
                .map_err(|cause| Error::CannotCreateStore { store: location.clone(), cause })?;
        }
        let store = Self::open(location, Some(cluster.to_owned()), Durability::Lasting)?;
        store.folder.impatient().put(MARKER, cluster.as_bytes())?;
        Ok(store)
    }

    pub fn job_folder(&self, job: &str) -> exec::Result<Folder> {
        if self.cluster.is_some() { self.folder.folder(job) } else { Ok(self.folder.clone()) }
    }

    /// Reads the coordinator's marker, and writes beside it.
    pub fn probe(&self) -> Result<()> {
        // The coordinator of one job is on this machine, and its job keeps its checkpoint if it fails.
        let Some(cluster) = &self.cluster else { return Ok(()) };
        let folder = self.folder.impatient();
        if folder.get(MARKER)?.as_deref() != Some(cluster.as_bytes()) {
            return Err(Error::NoMarker);
        }
        let probe = format!("{PROBE}{}", names::random());
        folder.put(&probe, b"probe")?;
        Ok(folder.delete(&[probe])?)
    }

    /// Whether any task would have failed here. If so, this one must not be blamed, or a lost mount
    /// or a full disk would fail the job and throw its progress away.
    pub fn is_to_blame_for(&self, error: &exec::Error) -> bool {
        use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        match error {
            exec::Error::Io { cause, .. } => {
                matches!(cause.kind(), StorageFull | QuotaExceeded | FileTooLarge)
                    || self.probe().is_err()
            }
            exec::Error::Damaged { .. } => self.probe().is_err(),
            exec::Error::StoreRefused { .. } => true,
            _ => false,
        }
    }
}

/// Closes the cluster's own folder to mere readers, as plans hold results. A group that may write
/// there keeps its rights, because that is how other users' workers join.
fn create_directories(store: &Path, store_access: Access, own: &Path) -> io::Result<()> {
    Durability::Lasting.create_directory(store, store_access)?;
    Durability::Lasting.create_directory(own, Access::Group)?;
    close_to_readers(own)
}
