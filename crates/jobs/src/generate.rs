//! Generation as a job. Candidates are accepted in the order of their numbers, so the set is the
//! same however the work is shared out.

use std::ops::Range;

use dashmap::DashMap;
use hiptrix_exec::{self as exec, Capacity, Context, Job, Needs, Share, Stage};
use hiptrix_play::{Candidate, Error, GenerateRequest, Puzzle, PuzzleSet, Start};
use serde::{Deserialize, Serialize};

use crate::{Engine, Prepared, Request, identity};

const CANDIDATES_PER_TASK: u64 = 4;
const MOST_CANDIDATES_PER_STAGE: u64 = 4096;
const SECONDS_PER_PUZZLE: f64 = 0.05;

impl Request for GenerateRequest {
    const KIND: &'static str = "generate";

    type Result = PuzzleSet;

    fn prepare(&self, engine: &Engine) -> Result<Prepared<PuzzleSet>, Error> {
        self.check()?;
        let job = Generation { request: self.clone(), seen: DashMap::new() };
        let seconds = SECONDS_PER_PUZZLE * f64::from(self.count);
        Ok(Prepared::new(
            engine,
            job,
            move |_| Needs { seconds, ..Needs::default() },
            |puzzle_set| puzzle_set,
        ))
    }

    fn parse_result(&self, json: &str) -> serde_json::Result<PuzzleSet> {
        serde_json::from_str(json)
    }
}

struct Generation {
    request: GenerateRequest,
    /// For each class that this process's threads have bred, the first candidate known to give it.
    seen: DashMap<String, u64>,
}

#[derive(Default, Serialize, Deserialize)]
struct Selection {
    tried: u64,
    accepted: Vec<Candidate>,
}

impl Generation {
    /// The next stage tries as many candidates as the missing puzzles should take, going by those so far.
    fn next_candidates(&self, selection: &Selection) -> Range<u64> {
        let tried = selection.tried;
        let found = selection.accepted.len() as u64;
        let missing = u64::from(self.request.count) - found;
        let expected = (missing * (tried + 1)).div_ceil(found + 1);
        tried..self.request.most_candidates().min(tried + expected.min(MOST_CANDIDATES_PER_STAGE))
    }

    fn is_first_of_class(&self, start: &Start, number: u64) -> bool {
        let mut first = self.seen.entry(start.class()).or_insert(number);
        *first = number.min(*first);
        *first == number
    }
}

/// No puzzle leaves the generator unless the checker accepts its line.
fn check_line(Candidate { start, line, .. }: &Candidate) -> exec::Result<()> {
    match Puzzle::from_start(start).and_then(|puzzle| puzzle.check(&line.join("\n"))) {
        Ok(verdict) if verdict.solved => Ok(()),
        _ => Err(exec::Error::Untrustworthy(
            format!("the line of {start} does not win, which is a bug").into(),
        )),
    }
}

impl Job for Generation {
    type State = Selection;
    type Task = Range<u64>;
    type Report = Vec<Candidate>;
    type Output = PuzzleSet;

    fn identity(&self) -> String {
        identity::generation(&self.request)
    }

    fn begin(&self) -> Selection {
        Selection::default()
    }

    fn stage(&self, selection: &Selection, capacity: Capacity) -> Option<Stage> {
        let work = Some(self.next_candidates(selection).count() as u64).filter(|&work| work > 0)?;
        let tasks =
            work.div_ceil(CANDIDATES_PER_TASK).max(work.min(capacity.parallel_tasks as u64));
        let label = format!("{} of {} found", selection.accepted.len(), self.request.count);
        Some(Stage { label, tasks: tasks as usize, work, unit: "candidates".to_owned() })
    }

    fn task(&self, selection: &Selection, share: Share) -> Range<u64> {
        let part = share.part_of(self.next_candidates(selection).count() as u64);
        selection.tried + part.start..selection.tried + part.end
    }

    fn execute(&self, numbers: &Range<u64>, context: &mut Context) -> exec::Result<Vec<Candidate>> {
        let mut finder = self.request.finder();
        let mut candidates = Vec::new();
        for number in numbers.clone() {
            context.check_stop()?;
            let start =
                self.request.breed(number).filter(|start| self.is_first_of_class(start, number));
            if let Some(candidate) =
                start.and_then(|start| self.request.complete(start, &mut finder))
            {
                check_line(&candidate)?;
                candidates.push(candidate);
            }
        }
        Ok(candidates)
    }

    fn advance(&self, selection: &mut Selection, reports: Vec<Vec<Candidate>>) -> exec::Result<()> {
        selection.tried = self.next_candidates(selection).end;
        let accepted = &mut selection.accepted;
        for candidate in reports.into_iter().flatten() {
            let is_wanted = accepted.len() < self.request.count as usize;
            let earlier = accepted.iter().map(|earlier| &earlier.start);
            if is_wanted && !candidate.start.resembles_any(earlier) {
                accepted.push(candidate);
            }
        }
        Ok(())
    }

    fn needed_objects(&self, _: &Selection) -> Vec<String> {
        Vec::new()
    }

    fn finish(&self, selection: &Selection, _: &mut Context) -> exec::Result<PuzzleSet> {
        Ok(self.request.puzzle_set(selection.tried, selection.accepted.clone()))
    }
}
