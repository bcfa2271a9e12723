//! Counting a game of the caller's own.

use hiptrix_core::{Game, Key};
use hiptrix_search::count::LayeredCount;

use super::totals::{endings, gathered, sum_up};
use super::{Count, CountOptions};
use crate::{Error, RunOptions, identity};

/// A game of your own, in which every move removes at least one piece. A position is a number, such
/// as a bit for each cell. `examples/new_game.rs` is a whole one.
pub trait Solitaire: Send + Sync {
    /// One line that tells these rules and this goal from every other that might use the same store.
    fn name(&self) -> String;

    /// Every position is below two to this power, which is at most 64. Fewer bits count faster.
    fn bits(&self) -> u32;

    /// The first position.
    fn start(&self) -> u64;

    /// Calls `reach` with the position after each legal move.
    fn moves(&self, position: u64, reach: impl FnMut(u64));

    /// Whether a game that ends here is a solution.
    fn meets_goal(&self, position: u64) -> bool;

    /// Counts the pieces, which may be at most 64. The default counts the bits that are set.
    fn pieces(&self, position: u64) -> u8 {
        position.count_ones() as u8
    }

    /// One and the same member for all the positions that a symmetry of the rules and the goal makes
    /// alike. The default knows no symmetry.
    fn canonical(&self, position: u64) -> u64 {
        position
    }
}

/// Counts every position, game and solution of a game of your own, exactly. First moves and endings
/// are named by their positions, in decimal.
///
/// # Panics
///
/// If a move removes no piece, or leads to a position with too many bits.
pub fn count_own_game(
    own: &impl Solitaire,
    options: &CountOptions,
    run: &RunOptions,
) -> Result<Count, Error> {
    let game = &Adapted(own);
    if own.bits() > Key::BITS || own.pieces(own.start()) > 64 || !game.fits(own.start()) {
        return Err(Error::OwnGameTooLarge);
    }
    options.check(None)?;
    let wanted = options.wanted(game);
    let name = identity::own_game(&own.name(), own.start(), own.bits());
    let job = LayeredCount::new(game, identity::layered_count(&name, wanted), wanted, run.kernel);
    let outcome = run.run_borrowing(&job)?;
    let all = endings(&outcome.endings, |key| key.to_string());
    let endings = options.endings.then(|| gathered(all)).transpose()?;
    Ok(Count { endings, ..sum_up(game, options, &outcome) })
}

struct Adapted<'a, S>(&'a S);

impl<S: Solitaire> Adapted<'_, S> {
    fn fits(&self, position: u64) -> bool {
        position.unbounded_shr(self.0.bits()) == 0
    }
}

impl<S: Solitaire> Game for Adapted<'_, S> {
    type Position = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        self.0.start()
    }

    fn moves(&self, position: u64, moves: &mut Vec<(u64, u64)>) {
        self.0.moves(position, |after| {
            assert!(
                self.pieces(after) < self.pieces(position),
                "a move from {position} removes no piece"
            );
            moves.push((after, after));
        });
    }

    fn pieces(&self, position: u64) -> u8 {
        self.0.pieces(position)
    }

    fn meets_goal(&self, position: u64) -> bool {
        self.0.meets_goal(position)
    }

    fn key_bits(&self) -> u32 {
        self.0.bits()
    }

    fn key(&self, position: u64) -> Key {
        let key = self.0.canonical(position);
        assert!(self.fits(key), "the position {key} has too many bits");
        key
    }

    fn position(&self, key: Key) -> u64 {
        key
    }
}
