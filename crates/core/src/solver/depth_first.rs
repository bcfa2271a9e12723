//! Depth-first search for the first winning line.
//!
//! The search runs in rounds. A round takes the next few subtrees in move order and gives each a
//! fixed amount of work. All threads read one table of dead positions, which changes only between
//! rounds. So the work done, and the answer when the budget ends, do not depend on the threads.

use std::sync::Arc;

use dashmap::DashSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::beam::WIDTHS;
use super::{Chore, Solver};
use crate::{Game, Key};

/// Easy positions are solved before any work is spent on speculation.
const SOLO_POSITIONS: u64 = 1 << 16;
/// A search that has not won after so many positions pauses for the beams.
const POSITIONS_BEFORE_BEAMS: u64 = 1 << 17;
const SUBTREES_PER_ROUND: usize = 64;
const POSITIONS_PER_SUBTREE: u64 = 512;
/// A key and a control byte, in a table that has just doubled.
const BYTES_PER_DEAD_POSITION: u64 = 24;

/// The classes from which the target is known to be out of reach.
type DeadSet = DashSet<Key, FxBuildHasher>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The game's own goal. Hopeless positions are skipped.
    Goal,
    /// Any ending with no more pieces than this.
    AtMost(u8),
}

/// A whole game: its last position has no move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<Move> {
    pub moves: Vec<Move>,
    pub remaining: u8,
}

/// Gives the line that leaves fewer pieces, or the first if they tie.
pub(super) fn better<M>(first: Option<Line<M>>, second: Option<Line<M>>) -> Option<Line<M>> {
    first.into_iter().chain(second).min_by_key(|line| line.remaining)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search<Move> {
    /// The first line that reaches the target, in the game's order of moves; but if the search
    /// paused for the beams, any win known by their end comes first. If the budget ran out it may be
    /// a later one.
    pub win: Option<Line<Move>>,
    /// The line with the fewest pieces left of all that were seen.
    pub best: Option<Line<Move>>,
    /// The budget did not run out.
    pub complete: bool,
    /// A hopeless position was skipped, so `best` may not be the best even if `complete`.
    pub skipped_any: bool,
    pub positions: u64,
}

/// The moves that lead to a position, last first.
pub(super) struct Trail<Move>(pub Move, pub Option<Arc<Trail<Move>>>);

enum Todo<G: Game> {
    Explore(G::Position, Option<Trail<G::Move>>),
    /// Everything below this position was above this on the stack, so now it is dead.
    Bury(Key),
}

pub(super) struct Explorer<'a, G: Game> {
    pub game: &'a G,
    target: Target,
    dead: &'a DeadSet,
    stack: Vec<Todo<G>>,
    newly_dead: FxHashSet<Key>,
    pub found: Search<G::Move>,
}

impl Solver<'_> {
    /// Looks for the first line that reaches `target`.
    pub fn search<G: Game>(&self, game: &G, target: Target) -> Search<G::Move> {
        let dead = DashSet::with_hasher(FxBuildHasher);
        let capacity = usize::try_from(self.memory / BYTES_PER_DEAD_POSITION).unwrap_or(usize::MAX);
        let mut whole = Explorer::new(game, target, &dead, Todo::Explore(game.start(), None));
        if whole.skips(game.start()) {
            whole.stack.clear();
        }
        // A beam is only as good as the estimates that guide it.
        let mut has_beams_to_try = game.heuristic_cost(game.start()) > 0;
        while !whole.stack.is_empty()
            && whole.found.positions < self.budget
            && !(self.should_stop)()
        {
            whole.run_round(self);
            let is_hard =
                whole.found.positions >= POSITIONS_BEFORE_BEAMS && !whole.stack.is_empty();
            if is_hard && std::mem::take(&mut has_beams_to_try) {
                WIDTHS.into_iter().for_each(|width| whole.try_beam(width, self));
                if whole.found.win.is_some() {
                    whole.stack.clear();
                }
            }
            // Forgetting could bring the beams forward, and the line must not depend on the memory.
            if dead.len() > capacity && !has_beams_to_try {
                forget_smallest(game, &dead, capacity / 2);
            }
            (self.progress)(whole.found.positions);
        }
        let complete = whole.stack.iter().all(|todo| matches!(todo, Todo::Bury(_)));
        tracing::info!(?target, whole.found.positions, dead = dead.len(), complete, "search done");
        Search { complete, ..whole.found }
    }
}

/// Calls `work` on each item, on whatever threads there are.
fn for_each<T: Send>(solver: &Solver, items: &mut [T], work: impl Fn(&mut T) + Sync) {
    let work = &work;
    (solver.run_all)(items.iter_mut().map(|item| Box::new(move || work(item)) as Chore).collect());
}

/// Chooses what a full table of positions should forget. Given the pieces of each, it returns the
/// fewest that a position needs to be among the `keep` or fewer that stay. Those with the most pieces
/// stay, as they cost the most to explore again.
pub fn fewest_pieces_kept(pieces: impl Iterator<Item = u8>, keep: usize) -> u8 {
    let mut by_pieces = [0; 65];
    pieces.for_each(|pieces| by_pieces[usize::from(pieces)] += 1);
    (0..65).take_while(|&fewest| by_pieces[fewest..].iter().sum::<usize>() > keep).count() as u8
}

fn forget_smallest<G: Game>(game: &G, dead: &DeadSet, keep: usize) {
    let pieces = |key: &Key| game.pieces(game.position(*key));
    let fewest = fewest_pieces_kept(dead.iter().map(|key| pieces(&key)), keep);
    dead.retain(|key| pieces(key) >= fewest);
    // Otherwise the markers left by removals could make the table grow.
    dead.shrink_to_fit();
}

impl<'a, G: Game> Explorer<'a, G> {
    fn new(game: &'a G, target: Target, dead: &'a DeadSet, todo: Todo<G>) -> Self {
        let found =
            Search { win: None, best: None, complete: false, skipped_any: false, positions: 0 };
        Self { game, target, dead, stack: vec![todo], newly_dead: FxHashSet::default(), found }
    }

    fn run_round(&mut self, solver: &Solver) {
        let budget = solver.budget - self.found.positions;
        while let Some(&Todo::Bury(key)) = self.stack.last() {
            self.dead.insert(key);
            self.stack.pop();
        }
        let width = if self.found.positions < SOLO_POSITIONS { 1 } else { SUBTREES_PER_ROUND };
        let width =
            width.min(budget.div_ceil(POSITIONS_PER_SUBTREE).try_into().unwrap_or(usize::MAX));
        let taken = self.stack.drain(self.stack.len().saturating_sub(width)..);
        let mut parts: Vec<_> =
            taken.map(|todo| Self::new(self.game, self.target, self.dead, todo)).collect();
        let allowance = POSITIONS_PER_SUBTREE.min(budget / width as u64);
        for_each(solver, &mut parts, |part| part.explore(allowance));
        for_each(solver, &mut parts, |part| {
            for &key in &part.newly_dead {
                part.dead.insert(key);
            }
        });

        // From the last in move order to the first, so that the earlier line wins a tie.
        let mut best: Option<Line<G::Move>> = None;
        for Explorer { stack, found, .. } in parts {
            self.found.positions += found.positions;
            self.found.skipped_any |= found.skipped_any;
            best = better(found.best, best);
            if found.win.is_some() {
                self.found.win = found.win;
                self.stack.clear();
            } else {
                self.stack.extend(stack);
            }
        }
        self.found.best = better(self.found.best.take(), best);
    }

    /// Works on one subtree until it is won, dead, or has had its `allowance` of positions.
    fn explore(&mut self, allowance: u64) {
        // Whether its position is dead depends on other parts of the round.
        if let [Todo::Bury(_)] = self.stack[..] {
            return;
        }
        let mut moves = Vec::new();
        while self.found.positions < allowance && self.found.win.is_none() {
            match self.stack.pop() {
                Some(Todo::Explore(position, trail)) => self.expand(position, trail, &mut moves),
                Some(Todo::Bury(key)) => {
                    self.newly_dead.insert(key);
                }
                None => break,
            }
        }
    }

    fn expand(
        &mut self,
        position: G::Position,
        trail: Option<Trail<G::Move>>,
        moves: &mut Vec<(G::Move, G::Position)>,
    ) {
        let game = self.game;
        if self.skips(position) {
            return;
        }
        let key = game.key(position);
        if self.newly_dead.contains(&key) || self.dead.contains(&key) {
            return;
        }
        self.found.positions += 1;
        self.stack.push(Todo::Bury(key));
        game.moves(position, moves);
        if moves.is_empty() {
            return self.note_ending(position, trail.as_ref());
        }
        moves.sort_by_cached_key(|&(_, after)| game.heuristic_cost(after));
        let trail = trail.map(Arc::new);
        let children = moves.drain(..).rev();
        self.stack.extend(
            children.map(|(step, after)| Todo::Explore(after, Some(Trail(step, trail.clone())))),
        );
    }

    pub(super) fn skips(&mut self, position: G::Position) -> bool {
        let hopeless = self.target == Target::Goal && self.game.is_hopeless(position);
        self.found.skipped_any |= hopeless;
        hopeless
    }

    pub(super) fn note_ending(&mut self, position: G::Position, trail: Option<&Trail<G::Move>>) {
        let remaining = self.game.pieces(position);
        let line = || {
            let backward = std::iter::successors(trail, |trail| trail.1.as_deref());
            let mut moves: Vec<_> = backward.map(|trail| trail.0).collect();
            moves.reverse();
            Some(Line { moves, remaining })
        };
        if self.found.best.as_ref().is_none_or(|best| remaining < best.remaining) {
            self.found.best = line();
        }
        let wins = match self.target {
            Target::Goal => self.game.meets_goal(position),
            Target::AtMost(pieces) => remaining <= pieces,
        };
        if wins {
            self.found.win = line();
        }
    }
}
