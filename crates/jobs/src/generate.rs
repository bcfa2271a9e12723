//! Generation as a job. Candidates are accepted in the order of their numbers, so the set is the
//! same however the work is shared out.

use std::fmt::Display;
use std::ops::Range;

use hiptrix_exec::{
    self as exec, Capacity, Context, Job, Needs, Outlook, Prepared, Share, Spec, Stage,
};
use hiptrix_play::{Candidate, GENERATOR_METHOD, GenerateRequest, Puzzle, PuzzleSet, Selection};

use crate::grade::{SECONDS_IN_A_LIST, facts};
use crate::request::part_of;
use crate::{Error, Request, RunOptions, identity};

const CANDIDATES_PER_TASK: u64 = 4;
const MOST_CANDIDATES_PER_STAGE: u64 = 4096;
const USUAL_CANDIDATES_PER_PUZZLE: u64 = 2;
const SECONDS_PER_PUZZLE: f64 = 0.03;

impl Request for GenerateRequest {
    const KIND: &'static str = "generate";

    type Answer = PuzzleSet;

    fn from_parts(spec: &Spec) -> Result<Self, Error> {
        Ok(Self { options: part_of(spec)?, ..part_of(spec)? })
    }

    fn prepare(&self, _: &RunOptions) -> Result<Box<dyn Prepared<PuzzleSet>>, Error> {
        self.check()?;
        let job = Generation { request: self.clone() };
        let seconds = SECONDS_PER_PUZZLE * f64::from(self.options.count);
        Ok(exec::prepare(job, move |_| Needs { seconds, ..Needs::default() }, |set| set))
    }
}

/// Its stages breed candidates, and a last one counts the solutions of those that were chosen.
struct Generation {
    request: GenerateRequest,
}

impl Generation {
    /// The candidates that the missing puzzles should take, going by those so far.
    fn expected_candidates(&self, selection: &Selection) -> Range<u64> {
        let tried = selection.tried;
        let found = selection.accepted.len() as u64;
        let missing = u64::from(self.request.options.count) - found;
        let expected = (missing * (tried + 1)).div_ceil(found + 1);
        tried..self.request.most_candidates().min(tried + expected)
    }

    fn next_candidates(&self, selection: &Selection) -> Range<u64> {
        let Range { start, end } = self.expected_candidates(selection);
        start..end.min(start + MOST_CANDIDATES_PER_STAGE)
    }
}

fn uncounted(selection: &Selection) -> impl Iterator<Item = &Candidate> {
    selection.accepted.iter().filter(|candidate| candidate.facts.is_none())
}

/// No puzzle leaves the generator unless the checker accepts its line.
fn checked_and_counted(candidate: Candidate) -> exec::Result<Candidate> {
    let Candidate { start, line, .. } = &candidate;
    let bug = |cause: &dyn Display| {
        exec::Error::Untrustworthy(format!("{start} was generated, but {cause}").into())
    };
    let puzzle = Puzzle::from_start(start).map_err(|cause| bug(&cause))?;
    if !puzzle.is_won_by(line) {
        return Err(bug(&"its line does not win, which is a bug"));
    }
    let run = RunOptions { threads: 1, ..RunOptions::default() };
    let facts = facts(&puzzle, SECONDS_IN_A_LIST, &run).map_err(|cause| bug(&cause))?;
    Ok(Candidate { facts: Some(facts), ..candidate })
}

impl Job for Generation {
    type State = Selection;
    type Report = Vec<Candidate>;
    type Output = PuzzleSet;

    fn identity(&self) -> String {
        identity::generation(&self.request)
    }

    fn begin(&self) -> Selection {
        Selection::default()
    }

    fn stage(&self, selection: &Selection, capacity: Capacity) -> Option<Stage> {
        let (work, unit) = match selection.is_over(&self.request) {
            false => (self.next_candidates(selection).count(), "candidates"),
            true => (uncounted(selection).count(), "puzzles"),
        };
        let work = Some(work as u64).filter(|&work| work > 0)?;
        let tasks =
            work.div_ceil(CANDIDATES_PER_TASK).max(work.min(capacity.parallel_tasks as u64));
        let label = format!("{} of {} found", selection.accepted.len(), self.request.options.count);
        Some(Stage { label, tasks: tasks as usize, work, unit: unit.to_owned() })
    }

    /// The first stage hopes that every candidate will do, which an outlook must not.
    fn outlook(&self, selection: &Selection) -> Outlook {
        let expected = match selection.tried {
            0 => USUAL_CANDIDATES_PER_PUZZLE * u64::from(self.request.options.count),
            _ => self.expected_candidates(selection).end,
        };
        Outlook::of_units(self.next_candidates(selection), expected)
    }

    fn execute(
        &self,
        selection: &Selection,
        share: Share,
        context: &mut Context,
    ) -> exec::Result<Vec<Candidate>> {
        if selection.is_over(&self.request) {
            let all = Vec::from_iter(uncounted(selection));
            let count = |place| {
                context.check_stop()?;
                checked_and_counted(all[place as usize].clone())
            };
            return share.part_of(all.len() as u64).map(count).collect();
        }
        let part = share.part_of(self.next_candidates(selection).count() as u64);
        let mut finder = self.request.finder();
        let mut candidates = Vec::new();
        for number in part.map(|place| selection.tried + place) {
            context.check_stop()?;
            candidates.extend(self.request.candidate(number, &mut finder));
        }
        Ok(candidates)
    }

    fn advance(&self, selection: &mut Selection, reports: Vec<Vec<Candidate>>) -> exec::Result<()> {
        if selection.method != GENERATOR_METHOD {
            // An earlier release began this set, and one seed must not give a mixture.
            *selection = self.begin();
            return Ok(());
        }
        let candidates = reports.into_iter().flatten();
        if selection.is_over(&self.request) {
            let places = selection.accepted.iter_mut().filter(|chosen| chosen.facts.is_none());
            places.zip(candidates).for_each(|(place, counted)| *place = counted);
        } else {
            selection.consider(&self.request, candidates, self.next_candidates(selection).end);
        }
        Ok(())
    }

    fn finish(&self, selection: &Selection, _: &mut Context) -> exec::Result<PuzzleSet> {
        Ok(self.request.puzzle_set(selection.tried, selection.accepted.clone()))
    }
}

#[cfg(test)]
mod tests {
    use hiptrix_play::{GameKind, Grade};

    use super::*;

    #[test]
    fn a_set_that_the_first_method_began_is_begun_again() {
        let stored = r#"{"tried":1,"accepted":[{"id":"h1-66-00143184x","score":19,"line":[]}]}"#;
        let mut selection: Selection = serde_json::from_str(stored).unwrap();
        let request = GenerateRequest::new(GameKind::Hip, Grade::Easy, 2, 1);
        Generation { request }.advance(&mut selection, Vec::new()).unwrap();
        assert!(selection.accepted.is_empty());
        assert_eq!((selection.method, selection.tried), (GENERATOR_METHOD, 0));
    }
}
