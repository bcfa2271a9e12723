//! Par: the fewest moves that win. A search by depth finds it in far less memory than a count needs.

use hiptrix_core::{Game, Key, sort_short};
use rustc_hash::FxHashMap;

use crate::{FEWEST_PIECES, Hip};

/// No position with more pieces can be reduced to three in no move, in one, and in two.
///
/// The two corners next to a captured piece are nearer to the piece that moved than it is. So the
/// nearest capture needs two that survive, and three survivors allow at most three captures.
const MOST_PIECES: [u8; 3] = [3, 4, 7];

struct Search<'a> {
    game: &'a Hip,
    /// For each class that has been tried, the most moves that are known to be too few.
    too_few: FxHashMap<Key, u8>,
    positions_left: u64,
}

impl Hip {
    /// Gives `None` if the start cannot be won, or if the answer takes more positions than `budget`.
    pub fn par(&self, budget: u64) -> Option<u8> {
        let mut search =
            Search { game: self, too_few: FxHashMap::default(), positions_left: budget };
        for moves in 0..=self.pieces(self.start) {
            if search.wins_within(moves, self.start)? {
                return Some(moves);
            }
        }
        None
    }
}

impl Search<'_> {
    /// Gives `None` once the budget is spent.
    fn wins_within(&mut self, moves: u8, position: u64) -> Option<bool> {
        let game = self.game;
        let most = MOST_PIECES.get(usize::from(moves)).filter(|_| game.goal == FEWEST_PIECES);
        if most.is_some_and(|&most| game.pieces(position) > most) {
            return Some(false);
        }
        let key = game.key(position);
        if self.too_few.get(&key).is_some_and(|&too_few| too_few >= moves) {
            return Some(false);
        }
        self.positions_left = self.positions_left.checked_sub(1)?;
        let mut results = Vec::from_iter(game.legal(position).into_iter().map(|(_, after)| after));
        if results.is_empty() || moves == 0 {
            return Some(results.is_empty() && game.meets_goal(position));
        }
        // A short win needs large captures, so those are tried first.
        sort_short(&mut results, |&after| game.pieces(after));
        for after in results {
            if self.wins_within(moves - 1, after)? {
                return Some(true);
            }
        }
        self.too_few.insert(key, moves);
        Some(false)
    }
}
