//! Lists a game's first solutions, in the order in which the solver tries moves.

mod depth_first;
mod swept;

use hiptrix_core::Game;

pub use depth_first::depth_first;
pub use swept::{sweep, sweep_needs};

/// Whole games, each as its moves.
pub type Lines<G> = Vec<Vec<<G as Game>::Move>>;

/// Which solutions count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    /// Those with the fewest moves.
    Shortest,
    /// Those with the most moves.
    Longest,
}

fn moves_in_order<G: Game>(game: &G, position: G::Position) -> Vec<(G::Move, G::Position)> {
    let mut moves = game.legal(position);
    moves.sort_by_cached_key(|&(_, after)| game.heuristic_cost(after));
    moves
}
