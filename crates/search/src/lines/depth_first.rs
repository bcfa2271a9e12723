//! The quick way, for a game whose first solutions are not hidden behind many dead positions.

use std::collections::HashSet;
use std::ops::ControlFlow;

use hiptrix_core::{Game, Key};

use super::{Lines, moves_in_order};

/// Gives the first `limit` solutions, or `None` once it has met more than `most_dead` dead classes.
pub fn depth_first<G: Game>(game: &G, limit: usize, most_dead: usize) -> Option<Lines<G>> {
    let (dead, trail, lines) = Default::default();
    let mut search = Search { game, limit, most_dead, dead, trail, lines };
    let _ = search.visit(game.start());
    (search.dead.len() <= most_dead).then_some(search.lines)
}

struct Search<'a, G: Game> {
    game: &'a G,
    limit: usize,
    most_dead: usize,
    dead: HashSet<Key>,
    trail: Vec<G::Move>,
    lines: Lines<G>,
}

impl<G: Game> Search<'_, G> {
    fn visit(&mut self, position: G::Position) -> ControlFlow<()> {
        let game = self.game;
        if self.lines.len() == self.limit || self.dead.len() > self.most_dead {
            return ControlFlow::Break(());
        }
        if game.is_hopeless(position) || self.dead.contains(&game.key(position)) {
            return ControlFlow::Continue(());
        }
        let found_before = self.lines.len();
        let moves = moves_in_order(game, position);
        if moves.is_empty() && game.meets_goal(position) {
            self.lines.push(self.trail.clone());
        }
        for (played, after) in moves {
            self.trail.push(played);
            self.visit(after)?;
            self.trail.pop();
        }
        if self.lines.len() == found_before {
            self.dead.insert(game.key(position));
        }
        ControlFlow::Continue(())
    }
}
