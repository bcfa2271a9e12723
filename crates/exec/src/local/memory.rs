//! Divides a memory cap between the threads and the store.

use crate::{Error, Needs, Result, Workspace};

/// The program's code takes 11 MiB, and the rest is for the game's tables and the list of runs.
pub const OVERHEAD: u64 = 16 << 20;
/// A task's output is up to three times its input, and should fit in its part of the workspace.
const WORKSPACE_PER_INPUT: u64 = 5;
/// A larger workspace writes larger runs, which a disk or a distant store reads with fewer requests.
const LARGEST_WORKSPACE: u64 = 512 << 20;
/// A job that stores so many times the memory gains more from large workspaces than from keeping a
/// little of its data there.
const OUTGROWN: u64 = 2;
/// No job runs under a lower cap.
pub const LEAST_MEMORY: u64 = 32 << 20;

pub fn check_cap(memory: u64) -> Result<()> {
    check_memory(memory, LEAST_MEMORY)
}

pub fn check_memory(given: u64, least: u64) -> Result<()> {
    if given < least { Err(Error::TooLittleMemory { given, least }) } else { Ok(()) }
}

#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub threads: usize,
    /// Each thread's workspace has this size.
    pub workspace_bytes: u64,
    /// The store keeps this much in memory before it spills to disk.
    pub store_bytes: u64,
    /// The input that a task should have.
    pub task_bytes: u64,
    /// The cap on what is spilled or stored at once.
    pub disk: u64,
}

impl Resources {
    /// Uses fewer threads than asked for if `memory` cannot support them all.
    pub fn within(memory: u64, threads: usize) -> Result<Self> {
        check_cap(memory)?;
        let usable = memory.min(1 << 40) - OVERHEAD;
        let threads = (threads as u64).clamp(1, usable / Workspace::PRACTICAL_MINIMUM);
        let workspace_bytes = (usable / 8 / threads)
            .clamp(Workspace::PRACTICAL_MINIMUM * 2, Workspace::PRACTICAL_MAXIMUM)
            .min(usable / threads);
        Ok(Self::of(threads, workspace_bytes, usable - threads * workspace_bytes))
    }

    /// Gives the store's memory to the workspaces, if most of the job's data will be on disk anyway.
    pub fn suited_to(self, needs: Needs) -> Self {
        let threads = self.threads as u64;
        let usable = threads * self.workspace_bytes + self.store_bytes;
        if needs.stored / OUTGROWN < usable {
            return self;
        }
        let workspace_bytes = (usable / threads).min(LARGEST_WORKSPACE);
        Self::of(threads, workspace_bytes, usable - threads * workspace_bytes)
    }

    /// Divides the memory for a store that keeps nothing in memory but may hold a whole run while it sends it.
    pub fn for_shared_store(memory: u64, threads: usize) -> Result<Self> {
        check_cap(memory)?;
        let usable = (memory - OVERHEAD) / 2;
        let threads = (threads as u64).min(usable / Workspace::PRACTICAL_MINIMUM).max(1);
        Ok(Self::of(threads, (usable / threads).min(LARGEST_WORKSPACE), 0))
    }

    fn of(threads: u64, workspace_bytes: u64, store_bytes: u64) -> Self {
        let task_bytes = workspace_bytes / WORKSPACE_PER_INPUT;
        Self { threads: threads as usize, workspace_bytes, store_bytes, task_bytes, disk: u64::MAX }
    }
}
