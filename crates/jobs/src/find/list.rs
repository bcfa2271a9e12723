//! Every match of a search, passed on as it is found, as all of them may not fit in memory.

use std::ops::ControlFlow;
use std::sync::mpsc;

use hiptrix_exec as exec;
use hiptrix_exec::local::check_cap;

use super::{FindOptions, FindRequest, Found, FoundPosition};
use crate::{Error, RunOptions};

/// A position takes about so much in a result, with room for the list to grow.
const BYTES_PER_POSITION: u64 = 160;

impl FindRequest {
    /// Gives the matches to `take`, some at a time and in the usual order, and then the totals unless that has broken off.
    /// What has been passed on cannot be taken back, so the search uses no store.
    pub fn for_each(
        &self,
        run: &RunOptions,
        mut take: impl FnMut(&[String]) -> ControlFlow<()>,
    ) -> Result<Option<Found>, Error> {
        check_cap(run.memory)?;
        let run = &RunOptions { store: None, ..run.clone() };
        let request = Self { options: FindOptions { list: true, ..self.options }, ..*self };
        let (sender, lots) = mpsc::sync_channel(0);
        let mut job = request.job(run)?;
        job.listener = Some(sender);
        let board = *job.space().game.board();
        let needs = job.needs();
        run.foresee(needs)?;
        let job = exec::prepare(job, move |_| needs, |found| found);
        std::thread::scope(|scope| {
            let search = scope.spawn(|| run.run_prepared(job, needs));
            let flow = lots.into_iter().try_for_each(|lot: Vec<u64>| {
                let text = |&position: &u64| board.grid(position).to_string();
                lot.chunks(1 << 10)
                    .try_for_each(|part| take(&Vec::from_iter(part.iter().map(text))))
            });
            let found = search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            if flow.is_break() { Ok(None) } else { found.map(Some) }
        })
    }

    /// Gives a result that has every match, if the memory holds them.
    pub(super) fn gather(&self, run: &RunOptions) -> Result<Found, Error> {
        let room = run.memory / 2 / BYTES_PER_POSITION;
        let mut positions = Vec::new();
        let found = self.for_each(run, |lot| {
            let uncounted = |position| FoundPosition { position, solutions: None };
            positions.extend(lot.iter().cloned().map(uncounted));
            if positions.len() as u64 > room {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok(Found { positions, ..found.ok_or(Error::TooManyToHold { room, cap: run.memory })? })
    }
}
