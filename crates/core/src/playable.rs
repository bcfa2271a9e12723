//! What a game adds to its rules, so that people can play it and read about it.

use std::fmt::Display;

use hiptrix_notation::{Cell, Flip, Grid, Step};

use crate::Game;
use crate::solver::{Finding, Solver};

/// A game that can read and write its positions and moves, and explain them.
pub trait Playable: Game<Move: Display + PartialEq> + Sized {
    /// A move as a player wrote it, which may say more than [`Game::Move`] does, or be illegal.
    type WrittenMove: Display + Flip;
    /// Why a written move is illegal, in words for the player.
    type IllegalMove: Display;

    /// What the game calls one of its pieces, such as "coin".
    fn piece_name(&self) -> &'static str;

    /// What it calls one move, where its players mean something else by that word.
    fn move_name(&self) -> &'static str {
        "move"
    }

    /// Explains the symbols that mark a move in the diagrams of a solution.
    fn legend(&self) -> &'static str {
        "@ the piece that moved, - the cell it left, * captured"
    }

    /// Words the goal, such as "3 pieces".
    fn goal_text(&self) -> String;

    /// Gives each cell of a position its symbol in the clean form.
    fn symbols(&self, position: Self::Position) -> Grid<char>;

    /// Writes a position as its rows, top rank first, joined by `/`.
    fn text(&self, position: Self::Position) -> String {
        self.symbols(position).to_string()
    }

    /// Draws a position with its ranks and files.
    fn diagram(&self, position: Self::Position) -> String {
        self.symbols(position).diagram(|_, symbol| symbol)
    }

    fn read_moves(&self, text: &str) -> Result<Vec<Self::WrittenMove>, hiptrix_notation::Error>;

    /// Reads a text that is one move and nothing else, if [`Self::read_moves`] could mistake a part of
    /// it for a number, a label or a comment.
    fn read_lone_move(&self, _text: &str) -> Option<Self::WrittenMove> {
        None
    }

    /// Plays a written move, or says why it is illegal.
    fn judge(
        &self,
        position: Self::Position,
        written: &Self::WrittenMove,
    ) -> Result<Ply<Self>, Self::IllegalMove>;

    /// Finds the cells that a move involves.
    fn effect(&self, ply: &Ply<Self>) -> Effect;

    /// Writes a legal move as a player would.
    fn notation(&self, ply: &Ply<Self>) -> String {
        ply.played.to_string()
    }

    /// Gives the notation and the effect of a legal move, with whatever its writer chose.
    fn as_written(&self, ply: &Ply<Self>, _written: &Self::WrittenMove) -> (String, Effect) {
        (self.notation(ply), self.effect(ply))
    }

    /// Says what a move with this effect does, such as "jumps d3".
    fn explain(&self, effect: &Effect) -> String;

    /// Says why the goal cannot be reached, if that is known with no search.
    fn impossibility(&self) -> Option<String> {
        None
    }

    /// Points out something unusual about the start, which may be a slip.
    fn remark(&self) -> Option<String> {
        None
    }

    /// Finds a line that reaches the goal, or else one that leaves the fewest pieces.
    fn solve(&self, solver: &Solver) -> Finding<Self::Move> {
        solver.solve(self)
    }

    /// Plays a line from the start. Every move of it must be legal.
    fn replay(&self, line: &[Self::Move]) -> Vec<Ply<Self>> {
        let mut plies = Vec::new();
        let mut before = self.start();
        for &played in line {
            let found = self.legal(before).into_iter().find(|&(legal, _)| legal == played);
            let (_, after) = found.expect("the line is legal");
            plies.push(Ply { before, played, after });
            before = after;
        }
        plies
    }
}

/// One legal move, with the positions before and after it.
pub struct Ply<G: Game> {
    pub before: G::Position,
    pub played: G::Move,
    pub after: G::Position,
}

/// The cells that a legal move involves, for drawing it.
#[derive(Clone, Debug, Default)]
pub struct Effect {
    /// A piece goes from one cell to another, unless the game only removes them.
    pub step: Option<Step>,
    /// A hint points here: at the piece that moves, or at the string that allows the move.
    pub focus: Vec<Cell>,
    /// The pieces on these cells leave the board.
    pub removed: Vec<Cell>,
    /// The corners of any squares that the move forms, going round from the piece that moved.
    pub squares: Vec<[Cell; 4]>,
}
