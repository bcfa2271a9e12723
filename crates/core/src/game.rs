use crate::{Kernel, Successors};

/// A symmetry class of positions, packed into the low [`Game::key_bits`] bits.
pub type Key = u64;

/// What the counter and the solver need from a solitaire in which every move removes a piece.
pub trait Game: Send + Sync {
    type Position: Copy + Send + Sync;
    type Move: Copy + Send + Sync;

    fn start(&self) -> Self::Position;

    /// Appends each legal move and the position after it, always in the same order.
    fn moves(&self, position: Self::Position, moves: &mut Vec<(Self::Move, Self::Position)>);

    /// Gives [`Self::moves`] in a new list.
    fn legal(&self, position: Self::Position) -> Vec<(Self::Move, Self::Position)> {
        let mut moves = Vec::new();
        self.moves(position, &mut moves);
        moves
    }

    /// The number of pieces in a position, which is at most 64.
    fn pieces(&self, position: Self::Position) -> u8;

    /// Whether a game that ends here is a solution.
    fn meets_goal(&self, position: Self::Position) -> bool;

    fn key_bits(&self) -> u32;

    /// A key is equal for two positions exactly if a symmetry maps one to the other.
    /// Keys are stored, so changing them needs a new store format.
    fn key(&self, position: Self::Position) -> Key;

    /// Gives one member of a class.
    fn position(&self, key: Key) -> Self::Position;

    /// Is true if every move removes exactly one piece, so that a game's end tells its length.
    fn removes_one_piece_a_move(&self) -> bool {
        false
    }

    /// No game ends with fewer pieces than this.
    fn fewest_conceivable(&self) -> u8 {
        0
    }

    /// Is true only if the goal is certainly out of reach, which lets the solver stop early.
    fn is_hopeless(&self, _position: Self::Position) -> bool {
        false
    }

    /// The solver tries first the moves that lead to the positions where this is lowest.
    /// It is zero throughout for a game with no estimate.
    fn heuristic_cost(&self, _position: Self::Position) -> u32 {
        0
    }

    /// Finds the successors of up to [`Successors::BATCH`] classes, in any order.
    /// Override it for speed.
    fn expand(&self, _kernel: Kernel, parents: &[Key], successors: &mut Successors) {
        successors.fill_from_moves(self, parents);
    }
}

/// A game in which a move from p to q is also one from the *opposite* of q to that of p. Each move
/// removes one piece, and a position and its opposite have [`Self::cells`] pieces between them.
pub trait Reversible: Game {
    fn cells(&self) -> u8;

    /// The class of the opposites of a class, and the number of positions in either.
    fn opposite(&self, key: Key) -> (Key, u8);

    /// Each class of goal position that might be reached, once. They have one number of pieces.
    fn goals(&self) -> Vec<Key>;
}
