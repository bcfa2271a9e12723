//! Where things are in the store: `CLUSTER/marker`, `CLUSTER/probe-RANDOM` and `CLUSTER/JOB/OBJECT`.
//! The cluster of `--workers` has no name, and its one job's objects are at the top of the store.

use hiptrix_exec::Result;
use hiptrix_storage::Folder;
use twox_hash::XxHash3_64;

/// Holds the cluster's name, so that a worker can tell that it sees the same store.
pub(crate) const MARKER: &str = "marker";

/// Begins the name of what a worker writes, and then deletes, to try the store.
pub(crate) const PROBE: &str = "probe-";

pub(crate) fn random() -> String {
    format!("{:012x}", fastrand::u64(..1 << 48))
}

/// Whether [`random`] may have given this.
pub(crate) fn is_id(name: &str) -> bool {
    name.len() == 12 && name.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub(crate) fn plan(stage: u64) -> String {
    format!("s{stage}plan")
}

pub(crate) fn plan_checksum(plan: &[u8]) -> u64 {
    XxHash3_64::oneshot(plan)
}

/// `folder` is the cluster's.
pub(crate) fn job_folder(folder: &Folder, cluster: &str, job: &str) -> Result<Folder> {
    if cluster.is_empty() { Ok(folder.clone()) } else { folder.folder(job) }
}
