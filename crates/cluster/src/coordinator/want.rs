//! What keeps a job from going on.

use std::fmt;

use bytesize::ByteSize;
use hiptrix_wire::Job;

use super::Shared;
use crate::client::has_ended;
use crate::ledger::Standing;
use crate::limits::shorten;

pub(super) enum Want {
    Store {
        fault: String,
    },
    /// `store_fault` is why the last one left, if that was the store.
    Worker {
        store_fault: Option<String>,
    },
    /// Other jobs have the workers.
    Turn,
    /// `most` is the largest worker's cap, if there is a worker.
    Memory {
        least: u64,
        most: Option<u64>,
    },
}

impl Want {
    pub fn of(standing: &Standing, shared: &Shared) -> Option<Self> {
        if has_ended(&standing.job) || standing.job.paused || standing.leases > 0 {
            return None;
        }
        if let Some(fault) = shared.planner.store_fault(&standing.job.id) {
            return Some(Self::Store { fault });
        }
        let least = standing.job.worker_memory;
        match shared.roster.most_memory() {
            Some(most) if most >= least => (!standing.is_served()).then_some(Self::Turn),
            None if least <= hiptrix_exec::local::LEAST_MEMORY => {
                Some(Self::Worker { store_fault: shared.roster.store_fault() })
            }
            most => Some(Self::Memory { least, most }),
        }
    }
}

impl fmt::Display for Want {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Store { fault } => write!(f, "the store: {}", shorten(fault)),
            Self::Worker { store_fault: None } => write!(f, "a worker"),
            Self::Worker { store_fault: Some(fault) } => {
                write!(f, "a worker; the last could not use the store: {fault}")
            }
            Self::Turn => write!(f, "its turn"),
            Self::Memory { least, most } => {
                write!(
                    f,
                    "a worker with --memory {}MiB, or more for later stages",
                    least.div_ceil(1 << 20)
                )?;
                most.map_or(Ok(()), |most| write!(f, "; the largest has {}", ByteSize(most)))
            }
        }
    }
}

/// Gives a job as its client sees it. One that wants something has no rate.
pub(super) fn shown(standing: Standing, shared: &Shared) -> Job {
    match Want::of(&standing, shared) {
        None => standing.job,
        Some(want) => Job {
            waiting_for: want.to_string(),
            eta_seconds: None,
            progress_per_second: 0.0,
            cores: 0.0,
            ..standing.job
        },
    }
}
