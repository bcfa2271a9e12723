//! The search as a job. It solves the layers below if the filters need them, scans its own layer,
//! and then counts the solutions of the positions that it lists.

use std::ops::Range;
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, OnceLock};

use hiptrix_core::{Game, Kernel, Key};
use hiptrix_exec::local::check_memory;
use hiptrix_exec::store::Store;
use hiptrix_exec::{Capacity, Context, Error, Fallback, Job, Needs, Outlook, Result, Share, Stage};
use hiptrix_hip::{FEWEST_PIECES, Hip};
use hiptrix_notation::grouped;
use hiptrix_search::count::{self, LayeredCount, Wanted, small};
use serde::{Deserialize, Serialize};

use super::counter::Counter;
use super::request::{Asked, HIGHEST_LIMIT};
use super::scan::{Matches, Oracle, Scan};
use super::wins::{LayersBelow, Wins};
use super::{FindRequest, Found};
use crate::census::SolvedTable;
use crate::census::hip::{Finished, HipCensusJob, Space};
use crate::stages::Stages;
use crate::{RunOptions, identity};

/// A task looks this many times whether it should stop.
const SLICES_PER_TASK: u64 = 64;
/// Hip's moves fill the tables of about so many layers at once.
const LAYERS_AT_ONCE: usize = 4;
/// For a listener, a stage is so short that the least memory holds its matches.
const ENTRIES_FOR_A_LISTENER: u64 = 1 << 17;

pub struct FindJob {
    pub(super) request: FindRequest,
    /// It has the board's rules and numbering, and solves no layer unless the filters need it to.
    pub(super) census: HipCensusJob,
    pub(super) kernel: Kernel,
    table: Option<SolvedTable>,
    counter: OnceLock<Counter>,
    /// It takes the matches out of the plan, as soon as they are certain.
    pub(super) listener: Option<SyncSender<Vec<u64>>>,
    pub(super) foreseen: OnceLock<[Needs; 3]>,
}

#[derive(Serialize, Deserialize)]
pub struct FindPlan {
    phase: Phase,
    solved: Vec<Finished>,
    matches: Matches,
}

#[derive(Serialize, Deserialize)]
enum Phase {
    Solve,
    /// The first entry not yet scanned.
    Scan(u64),
    /// Each task counts some of the listed positions, if they are small enough for it.
    CountSmall,
    /// The listed position with this index has a layered count of its own.
    Count(usize, Box<count::LayeredPlan>),
    Done,
}

#[derive(Serialize, Deserialize)]
pub enum Report {
    Solve(Finished),
    Scan(Matches),
    CountSmall(Vec<Option<u128>>),
    Count(count::Report),
}

impl FindJob {
    pub fn new(
        request: FindRequest,
        space: Space,
        table: Option<SolvedTable>,
        run: &RunOptions,
    ) -> Self {
        let solves = request.options.can_use_a_table() && !request.table;
        let most_pieces = if solves { request.pieces.saturating_sub(1) } else { 0 };
        let kernel = run.kernel;
        let census = HipCensusJob::new(space, most_pieces, false, run);
        Self {
            request,
            census,
            kernel,
            table,
            counter: OnceLock::new(),
            listener: None,
            foreseen: OnceLock::new(),
        }
    }

    pub(super) fn space(&self) -> &Space {
        &self.census.space
    }

    fn stages(&self, next: u64) -> Stages {
        let task_length = match self.request.options.asked() {
            Asked::Nothing => 1 << 27,
            Asked::UpTo(enough) => (1 << 23) / (enough - 1).max(1),
            Asked::HowMany => 1 << 18,
        };
        let length = self.space().index.entries(self.request.pieces);
        let longest_stage = self.listener.as_ref().map_or(u64::MAX, |_| ENTRIES_FOR_A_LISTENER);
        let least_task_length = (task_length >> 7).min(longest_stage >> 4);
        Stages { length, task_length, least_task_length, longest_stage, next }
    }

    /// The most matches that the plan lists.
    fn limit(&self) -> usize {
        match self.request.options.list {
            _ if self.listener.is_some() => usize::MAX,
            true => HIGHEST_LIMIT as usize,
            false => self.request.options.limit as usize,
        }
    }

    /// Hands matches that are certain to the listener. Without one, a whole list must fit in the plan.
    fn pass_on(&self, matches: &mut Matches) -> Result<()> {
        match &self.listener {
            Some(listener) if !matches.listed.is_empty() => {
                let lot = matches.listed.drain(..).map(|listed| listed.position).collect();
                listener.send(lot).map_err(|_| Error::Stopped)
            }
            None if self.request.options.list && matches.classes > HIGHEST_LIMIT => {
                Err(Error::PastALimit(format!(
                    "more than {} positions match, so they must be listed with no store, workers or coordinator",
                    grouped(HIGHEST_LIMIT)
                )))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn game_from(&self, position: u64) -> Hip {
        let start = self.space().game.board().grid(position);
        Hip::new(&start, FEWEST_PIECES).expect("the board is a game's")
    }

    /// Counts a listed position's solutions, unless that does not fit in a task's memory.
    fn count_small(&self, position: u64, context: &Context) -> Result<Option<u128>> {
        context.check_stop()?;
        let game = self.game_from(position);
        if game.key_bits() == Key::BITS {
            return Ok(None);
        }
        let bytes = context.workspace.heap_bytes / LAYERS_AT_ONCE;
        Ok(small::count(&&game, bytes, self.kernel)?.map(|outcome| outcome.solutions))
    }

    /// Makes the count of a listed position, whose stages become those of the search.
    pub(super) fn layered(&self, position: u64) -> LayeredCount<'static> {
        let game = self.game_from(position);
        let identity = format!("{}, position {}", self.identity(), game.start());
        LayeredCount::new(Arc::new(game), identity, Wanted::default(), self.kernel)
    }

    fn oracle(&self, below: &[Finished], store: &dyn Store) -> Result<Oracle<'_>> {
        let space = self.space();
        match self.request.options.asked() {
            Asked::Nothing => Ok(Oracle::Unasked),
            Asked::UpTo(enough) => {
                let solved = match &self.table {
                    Some(table) => LayersBelow::Table(table),
                    None if self.request.table => {
                        return Err(Error::Untrustworthy("this worker has no solved table".into()));
                    }
                    None => LayersBelow::InMemory(self.census.load(below, store)?),
                };
                Ok(Oracle::UpTo(enough, Wins { space, solved, kernel: self.kernel }))
            }
            Asked::HowMany => {
                check_memory(self.census.memory, self.memory_to_count())?;
                let new = || Counter::new(space, self.request.pieces, self.kernel);
                Ok(Oracle::Counting(self.counter.get_or_init(new)))
            }
        }
    }

    fn scan(&self, entries: &Range<u64>, below: &[Finished], context: &Context) -> Result<Matches> {
        let oracle = self.oracle(below, context.store)?;
        let mut scan = Scan::new(&self.request, self.space(), oracle, self.limit());
        let length = self.stages(0).task_length / SLICES_PER_TASK;
        for start in entries.clone().step_by(length as usize) {
            context.check_stop()?;
            scan.run(start..entries.end.min(start + length), self.kernel);
        }
        if let Some(Err(fault)) = self.table.as_ref().map(SolvedTable::vouch) {
            return Err(Error::Untrustworthy(format!("the solved table {fault}").into()));
        }
        Ok(scan.finish()?)
    }

    /// Moves on for as long as the phase has no stage left.
    fn settle(&self, plan: &mut FindPlan) -> Result<()> {
        while !matches!(plan.phase, Phase::Done) && self.stage(plan, Capacity::ANY).is_none() {
            plan.phase = match &plan.phase {
                Phase::Solve => Phase::Scan(0),
                Phase::Scan(_) => {
                    self.space().check_classes(self.request.pieces, plan.matches.examined)?;
                    plan.solved.clear();
                    self.pass_on(&mut plan.matches)?;
                    let is_counted = plan.matches.listed.iter().all(|it| it.solutions.is_some());
                    if is_counted || self.request.options.list {
                        Phase::Done
                    } else {
                        Phase::CountSmall
                    }
                }
                Phase::Count(index, count) => {
                    plan.matches.listed[*index].solutions = Some(count.solutions()?);
                    self.next_count(&plan.matches)
                }
                Phase::CountSmall | Phase::Done => Phase::Done,
            };
        }
        Ok(())
    }

    fn next_count(&self, matches: &Matches) -> Phase {
        let uncounted = matches.listed.iter().position(|listed| listed.solutions.is_none());
        uncounted.map_or(Phase::Done, |index| {
            Phase::Count(index, self.layered(matches.listed[index].position).begin().into())
        })
    }
}

impl Job for FindJob {
    type State = FindPlan;
    type Report = Report;
    type Output = Found;

    fn identity(&self) -> String {
        identity::hip_search(&self.request)
    }

    fn begin(&self) -> FindPlan {
        let mut plan =
            FindPlan { phase: Phase::Solve, solved: Vec::new(), matches: Matches::default() };
        self.settle(&mut plan).expect("every layer has a position to scan");
        plan
    }

    fn fit(&self, plan: &mut FindPlan, capacity: Capacity) -> Result<Fallback> {
        match &mut plan.phase {
            Phase::Solve => self.census.fit(&mut plan.solved, capacity),
            Phase::Count(index, count) => {
                self.layered(plan.matches.listed[*index].position).fit(count, capacity)
            }
            _ => Ok(Fallback::Keep),
        }
    }

    fn stage(&self, plan: &FindPlan, capacity: Capacity) -> Option<Stage> {
        let listed = &plan.matches.listed;
        match &plan.phase {
            Phase::Solve => self.census.stage(&plan.solved, capacity),
            Phase::Scan(next) => self.stages(*next).stage("search", "positions", capacity),
            Phase::CountSmall => (!listed.is_empty()).then(|| Stage {
                label: "solutions".to_owned(),
                tasks: listed.len().min(8 * capacity.parallel_tasks.max(1)),
                work: listed.len() as u64,
                unit: "positions".to_owned(),
            }),
            Phase::Count(index, count) => {
                let stage = self.layered(listed[*index].position).stage(count, capacity)?;
                Some(Stage { label: format!("match {}, {}", index + 1, stage.label), ..stage })
            }
            Phase::Done => None,
        }
    }

    fn outlook(&self, plan: &FindPlan) -> Outlook {
        let seconds = self.foreseen().map(|needs| needs.seconds);
        let part = |index| Outlook::among(seconds, index);
        let listed = &plan.matches.listed;
        match &plan.phase {
            Phase::Solve => part(0).narrowed(self.census.outlook(&plan.solved)),
            Phase::Scan(next) => part(1).narrowed(self.stages(*next).outlook()),
            // What is small enough for these tasks weighs little beside what is not.
            Phase::CountSmall | Phase::Done => part(2).narrowed(Outlook::default()),
            Phase::Count(index, count) => part(2)
                .narrowed(Outlook::among(listed.iter().map(|_| 1.0), *index))
                .narrowed(self.layered(listed[*index].position).outlook(count)),
        }
    }

    fn task_memory(&self, plan: &FindPlan) -> u64 {
        match (&plan.phase, self.request.options.asked()) {
            (Phase::Solve | Phase::Scan(_), Asked::UpTo(_)) => {
                self.census.task_memory(&plan.solved)
            }
            (Phase::Scan(_), Asked::HowMany) => self.memory_to_count(),
            _ => 0,
        }
    }

    fn execute(&self, plan: &FindPlan, share: Share, context: &mut Context) -> Result<Report> {
        let listed = &plan.matches.listed;
        match &plan.phase {
            Phase::Solve => self.census.execute(&plan.solved, share, context).map(Report::Solve),
            Phase::Scan(next) => {
                self.scan(&self.stages(*next).task(share), &plan.solved, context).map(Report::Scan)
            }
            Phase::CountSmall | Phase::Done => {
                let own = share.of_list(listed).iter();
                let counts = own.map(|listed| self.count_small(listed.position, context));
                counts.collect::<Result<_>>().map(Report::CountSmall)
            }
            Phase::Count(index, count) => self
                .layered(listed[*index].position)
                .execute(count, share, context)
                .map(Report::Count),
        }
    }

    fn advance(&self, plan: &mut FindPlan, reports: Vec<Report>) -> Result<()> {
        let mut layer_parts = Vec::new();
        let mut small_counts = Vec::new();
        let mut count_reports = Vec::new();
        for report in reports {
            match report {
                Report::Solve(part) => layer_parts.push(part),
                Report::Scan(matches) => plan.matches.add(matches, self.limit()),
                Report::CountSmall(counts) => small_counts.extend(counts),
                Report::Count(report) => count_reports.push(report),
            }
        }
        // Until the scan ends, a position with more solutions may yet displace the matches.
        if !self.request.options.most_solutions {
            self.pass_on(&mut plan.matches)?;
        }
        let listed = &mut plan.matches.listed;
        match &mut plan.phase {
            Phase::Solve => self.census.advance(&mut plan.solved, layer_parts)?,
            Phase::Scan(next) => *next = self.stages(*next).range().end,
            Phase::CountSmall | Phase::Done => {
                for (listed, count) in listed.iter_mut().zip(small_counts) {
                    listed.solutions = count;
                }
                plan.phase = self.next_count(&plan.matches);
            }
            Phase::Count(index, count) => {
                self.layered(listed[*index].position).advance(count, count_reports)?;
            }
        }
        self.settle(plan)
    }

    fn needed_objects(&self, plan: &FindPlan) -> Vec<String> {
        match &plan.phase {
            Phase::Count(index, count) => {
                self.layered(plan.matches.listed[*index].position).needed_objects(count)
            }
            _ => self.census.needed_objects(&plan.solved),
        }
    }

    fn finish(&self, plan: &FindPlan, _: &mut Context) -> Result<Found> {
        Ok(Found::new(&self.request, self.space().game.board(), &plan.matches))
    }
}
