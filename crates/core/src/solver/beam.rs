//! A beam search: all games advance together, and only the most promising few go on at each move.
//!
//! A depth-first search can spend its whole budget below one poor early move. A beam proves nothing,
//! but it compares positions from every part of the game, and so finds most wins at once.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Solver;
use super::depth_first::{Explorer, Trail};
use crate::Game;

/// A wider beam seldom wins where these have failed.
pub(super) const WIDTHS: [usize; 5] = [16, 64, 256, 1024, 4096];

impl<G: Game> Explorer<'_, G> {
    /// Does nothing if a win is known already.
    pub(super) fn try_beam(&mut self, width: usize, solver: &Solver) {
        let game = self.game;
        let mut beam = vec![(game.start(), None::<Trail<G::Move>>)];
        let mut moves = Vec::new();
        while !beam.is_empty() && !(solver.should_stop)() {
            let mut seen = FxHashSet::default();
            let mut next = Vec::new();
            for (position, trail) in beam {
                if self.found.win.is_some() || self.found.positions >= solver.budget {
                    return;
                }
                self.found.positions += 1;
                game.moves(position, &mut moves);
                if moves.is_empty() {
                    self.note_ending(position, trail.as_ref());
                }
                let trail = trail.map(Arc::new);
                for (played, after) in moves.drain(..) {
                    if !self.skips(after) && seen.insert(game.key(after)) {
                        next.push((after, Some(Trail(played, trail.clone()))));
                    }
                }
            }
            next.sort_by_cached_key(|&(position, _)| game.heuristic_cost(position));
            next.truncate(width);
            beam = next;
        }
    }
}
