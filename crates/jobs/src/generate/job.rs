//! Generation as a job. Candidate i depends only on the seed and i, and candidates are accepted in
//! that order, so the batch is the same however the work is shared out.

use std::ops::Range;

use dashmap::DashMap;
use hiptrix_equation::Finder;
use hiptrix_games::Dice;
use hiptrix_games::hip::{FEWEST_PIECES, Hip};
use hiptrix_puzzles::{Start, breed, hip, mathrix};
use hiptrix_search::{Capacity, Context, Error, Job, Result, Share, Stage};
use serde::{Deserialize, Serialize};

use super::GenerateRequest;
use crate::{GameKind, GameOptions, Puzzle, RuleSet};

/// Raise it whenever a seed comes to give other puzzles, so that one batch never mixes two methods.
pub(crate) const METHOD: u32 = 1;
const CANDIDATES_PER_TASK: u64 = 4;

pub(super) struct Generation {
    request: GenerateRequest,
    /// For each class that this process's threads have bred, the first candidate known to give it.
    seen: DashMap<String, u64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Found {
    pub id: String,
    pub score: u32,
    pub line: Vec<String>,
}

impl Found {
    pub fn start(&self) -> Start {
        Start::from_id(&self.id).and_then(Result::ok).expect("the id was made here")
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Batch {
    pub tried: u64,
    pub accepted: Vec<Found>,
}

impl Generation {
    pub fn new(request: GenerateRequest) -> Self {
        Self { request, seen: DashMap::new() }
    }

    /// As many candidates as the missing puzzles should take, going by those so far.
    fn round(&self, batch: &Batch) -> Range<u64> {
        let (found, wanted) = (batch.accepted.len() as u64, u64::from(self.request.count));
        let length = ((wanted - found) * (batch.tried + 1)).div_ceil(found + 1).min(4096);
        batch.tried..self.request.budget().min(batch.tried + length)
    }

    fn rules_of_line(&self) -> RuleSet {
        mathrix::rules_of_line(self.request.rules.unwrap_or_default(), self.request.grade)
    }

    fn breed(&self, candidate: u64) -> Option<Start> {
        let GenerateRequest { game, grade, seed, .. } = self.request;
        // Each grade has its own dice, or one seed's puzzles would be variations on each other.
        let dice = &mut Dice::new(seed, candidate << 2 | grade as u64);
        let (board, rules) = (self.request.mathrix_board(), self.request.rules.unwrap_or_default());
        match game {
            GameKind::Hip => breed(&mut hip::Breeder::new(grade), dice),
            _ => breed(&mut mathrix::Breeder { board, rules, grade }, dice),
        }
    }

    fn is_first_of_class(&self, start: &Start, candidate: u64) -> bool {
        let mut first = self.seen.entry(start.class()).or_insert(candidate);
        *first = candidate.min(*first);
        *first == candidate
    }

    fn complete(&self, start: &Start, finder: &mut Finder) -> Option<Found> {
        let (score, line) = match start {
            Start::Hip(grid) => {
                let game = Hip::new(grid, FEWEST_PIECES).ok()?;
                (
                    hip::score(&game),
                    hip::likeliest_line(&game)?.iter().map(ToString::to_string).collect(),
                )
            }
            Start::Mathrix(coins, rules) => {
                let deal = mathrix::Deal { coins: coins.clone(), rules: *rules, finish: None };
                let (score, plain) =
                    (deal.score()?, mathrix::Deal { rules: self.rules_of_line(), ..deal });
                (score, plain.line(finder)?.iter().map(ToString::to_string).collect())
            }
        };
        Some(Found { id: start.id(), score, line })
    }

    fn replay(&self, found: Found) -> Result<Found> {
        let puzzle = Puzzle::new(self.request.game, Some(&found.id), &GameOptions::default());
        match puzzle.and_then(|puzzle| puzzle.check(&found.line.join("\n"))) {
            Ok(verdict) if verdict.solved => Ok(found),
            _ => Err(Error::io(
                format!("replay {}", found.id),
                std::io::Error::other("its line does not win, which is a bug"),
            )),
        }
    }
}

impl Job for Generation {
    type State = Batch;
    type Task = Range<u64>;
    type Report = Vec<Found>;
    type Output = Batch;

    fn identity(&self) -> String {
        let parameters = self.request.spec().parameters.into_iter();
        let flags = parameters.map(|(name, value)| format!(" --{name} {value}"));
        format!("generate{} (method {METHOD})", String::from_iter(flags))
    }

    fn begin(&self) -> Batch {
        Batch::default()
    }

    fn stage(&self, batch: &Batch, capacity: Capacity) -> Option<Stage> {
        let work = Some(self.round(batch).count() as u64).filter(|&work| work > 0)?;
        let tasks =
            work.div_ceil(CANDIDATES_PER_TASK).max(work.min(capacity.parallel_tasks as u64));
        let label = format!("{} of {} found", batch.accepted.len(), self.request.count);
        Some(Stage { label, tasks: tasks as usize, work, unit: "candidates".to_owned() })
    }

    fn task(&self, batch: &Batch, share: Share) -> Range<u64> {
        let part = share.part_of(self.round(batch).count() as u64);
        batch.tried + part.start..batch.tried + part.end
    }

    fn execute(&self, candidates: &Range<u64>, context: &mut Context) -> Result<Vec<Found>> {
        let new_finder =
            if self.request.whole_numbers { Finder::in_whole_numbers } else { Finder::new };
        let (mut finder, mut report) = (new_finder(self.rules_of_line()), Vec::new());
        for candidate in candidates.clone() {
            context.check_stop()?;
            let start =
                self.breed(candidate).filter(|start| self.is_first_of_class(start, candidate));
            let found = start.and_then(|start| self.complete(&start, &mut finder));
            report.extend(found.map(|found| self.replay(found)).transpose()?);
        }
        Ok(report)
    }

    fn advance(&self, batch: &mut Batch, reports: Vec<Vec<Found>>) -> Result<()> {
        let mut starts: Vec<Start> = batch.accepted.iter().map(Found::start).collect();
        batch.tried = self.round(batch).end;
        for found in reports.into_iter().flatten() {
            let start = found.start();
            if starts.len() < self.request.count as usize && !start.resembles_any(&starts) {
                starts.push(start);
                batch.accepted.push(found);
            }
        }
        Ok(())
    }

    fn needed_objects(&self, _: &Batch) -> Vec<String> {
        Vec::new()
    }

    fn finish(&self, batch: &Batch, _: &mut Context) -> Result<Batch> {
        Ok(batch.clone())
    }
}
