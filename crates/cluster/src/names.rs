//! Where things are in the store: `CLUSTER/marker`, `CLUSTER/probe-RANDOM` and `CLUSTER/JOB/OBJECT`.

use hiptrix_wire::Attempt;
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

pub(crate) fn output_prefix(attempt: &Attempt) -> String {
    format!("s{}t{}a{}", attempt.stage, attempt.task, attempt.number)
}

/// The stage that wrote an object.
pub(crate) fn stage_of(name: &str) -> Option<u64> {
    name.strip_prefix('s')?
        .split(|character: char| !character.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}
