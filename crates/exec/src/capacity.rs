//! What a job needs, and what a scheduler has to run it with.

use crate::{Error, Fallback, Result};

/// A plan fills so much of its room. The rest is for errors in what it foresees, and for late deletions.
const FILLING: f64 = 0.92;
/// A job that lacks room asks for so many times what it is known to need, so that it seldom has to ask again.
const ASKING: f64 = 1.4;

/// A forecast of what a job will need.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    /// The time that it takes on one core.
    pub seconds: f64,
    /// The moves that a count plays, or the positions or deals that a census or a search examines.
    pub moves: f64,
    /// The bytes that every process must hold.
    pub memory: u64,
    /// The most bytes at once in a store that frees them as they are read.
    pub stored: u64,
    /// A lasting store holds so many more, because it must be able to repeat a stage.
    pub kept_to_resume: u64,
    /// The part of `stored` that the job can do without, by taking longer.
    pub avoidable: u64,
}

impl Needs {
    /// The most bytes in the store at once, if there is plenty of room.
    pub fn stored_in(self, is_lasting: bool) -> u64 {
        self.stored.saturating_add(if is_lasting { self.kept_to_resume } else { 0 })
    }

    /// The least room in which the job can run.
    pub fn least_stored(self) -> u64 {
        self.stored - self.avoidable
    }

    /// Says whether the job is too large for `room`. One that can trade time for room is forecast
    /// from samples, and stops safely if it does run out, so it has the benefit of the doubt.
    pub fn exceeds(self, room: u64) -> bool {
        let doubt = if self.avoidable > 0 { 2 } else { 1 };
        self.least_stored() / doubt > room
    }
}

/// What a scheduler has to run a stage with.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub parallel_tasks: usize,
    /// The bytes of input that a task can hold in memory, and that make it worth scheduling.
    pub task_bytes: u64,
    /// See [`crate::store::Store::efficient_read`].
    pub efficient_read: u64,
    pub room: Room,
}

impl Capacity {
    /// For asking only whether there is a stage, and what it is called.
    pub const ANY: Self =
        Self { parallel_tasks: 1, task_bytes: 1 << 20, efficient_read: 1, room: Room::UNLIMITED };

    /// Says whether a lack of room changes how a job would `fit` its next stage. A stage that was under
    /// way must then begin again, because it may have been planned with more.
    pub fn cramps(self, fit: impl Fn(Self) -> Result<(String, Fallback)>) -> bool {
        fit(self).ok() != fit(Self { room: Room::UNLIMITED, ..self }).ok()
    }
}

/// The room that a store has for one job.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// The job may never hold more bytes than this.
    pub cap: u64,
    /// The bytes that are free now, if the store is on a disk that can be seen.
    pub free: Option<u64>,
    /// A lasting store does not, and frees an object only after the last stage that reads it.
    pub frees_as_it_reads: bool,
}

impl Room {
    pub const UNLIMITED: Self = Self::lasting(u64::MAX, None);

    pub const fn lasting(cap: u64, free: Option<u64>) -> Self {
        Self { cap, free, frees_as_it_reads: false }
    }

    /// Gives the room that there will be once so many bytes have been deleted.
    pub fn reclaiming(self, bytes: u64) -> Self {
        Self { free: self.free.map(|free| free.saturating_add(bytes)), ..self }
    }

    /// The most bytes that a job may hold, if it holds so many now. It leaves a tenth of the disk's
    /// room to other programs.
    pub fn for_job_holding(self, held: u64) -> u64 {
        self.free.map_or(self.cap, |free| self.cap.min(free.saturating_add(held) / 10 * 9))
    }

    /// The bytes that such a job may plan to add. It is negative if the job already holds too many.
    pub fn spare_beside(self, held: u64) -> f64 {
        self.for_job_holding(held) as f64 * FILLING - held as f64
    }

    /// Gives the error for such a job, if it cannot go on without adding so many bytes.
    pub fn too_small(self, held: u64, growth: f64) -> Error {
        let room = self.for_job_holding(held);
        Error::OutOfRoom { needed: ((held as f64 + growth).max(room as f64) * ASKING) as u64, room }
    }
}
