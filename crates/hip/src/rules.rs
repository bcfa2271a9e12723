//! The rules. A position is a bitboard of its pieces.

use hiptrix_core::{Board, Game, Kernel, Key, Keys, Successors, ones, vectorised};
use hiptrix_notation::Step;

use crate::batch;
use crate::illegal::{self, IllegalStep};
use crate::squares::{Square, Squares};

/// A capture leaves three corners of its square standing.
pub const FEWEST_PIECES: u8 = 3;

/// A start and a goal, with the tables for their board.
pub struct Hip {
    pub(crate) keys: Keys,
    pub(crate) squares: Squares,
    pub(crate) batch: batch::Generator,
    pub(crate) start: u64,
    pub(crate) goal: u8,
}

impl Hip {
    /// The squares that a piece on `to` forms with `others`, each seen from `to`.
    pub(crate) fn squares_formed(&self, others: u64, to: usize) -> impl Iterator<Item = &Square> {
        self.squares.by_corner[to].iter().filter(move |square| square.others & !others == 0)
    }

    /// The position after a step to an empty neighbour, unless the step captures nothing.
    #[inline(always)]
    pub(crate) fn after(&self, pieces: u64, from: usize, to: usize) -> Option<u64> {
        let others = pieces ^ 1 << from;
        let captured = self.squares.captures(others, to);
        (captured != 0).then_some(others ^ captured ^ 1 << to)
    }

    /// Plays one step, or says why it is illegal.
    pub fn play(&self, pieces: u64, step: Step) -> Result<u64, IllegalStep> {
        let locate = |cell| self.board().index(cell).ok_or(IllegalStep::OffBoard(cell));
        let from = locate(step.from)?;
        let to = locate(step.to)?;
        if pieces >> from & 1 == 0 {
            Err(IllegalStep::NoPiece(step.from))
        } else if self.squares.neighbours[from] >> to & 1 == 0 {
            Err(IllegalStep::NotNeighbours(step))
        } else if pieces >> to & 1 == 1 {
            Err(IllegalStep::Occupied(step.to))
        } else {
            self.after(pieces, from, to).ok_or_else(|| illegal::no_capture(self, pieces, from, to))
        }
    }

    /// The squares that a legal step forms, each seen from the piece that moved.
    pub(crate) fn squares_of(&self, pieces: u64, step: Step) -> impl Iterator<Item = &Square> {
        let index = |cell| self.board().index(cell).expect("the step is legal");
        self.squares_formed(pieces ^ 1 << index(step.from), index(step.to))
    }

    /// Finds four pieces that stand at the corners of a square.
    #[inline(always)]
    pub fn any_square(&self, pieces: u64) -> Option<u64> {
        let mut corners = self.squares.rings.iter().flat_map(|ring| ones(ring & pieces));
        let corner = corners.find(|&corner| self.squares.captures(pieces, corner) != 0)?;
        self.squares_formed(pieces, corner).next().map(|square| square.others | 1 << corner)
    }

    /// Counts the positions that the board's symmetries make of this one, itself included.
    #[inline(always)]
    pub fn class_size(&self, pieces: u64) -> u8 {
        self.keys.class_size(pieces)
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.keys.board
    }

    pub fn goal(&self) -> u8 {
        self.goal
    }
}

impl Game for Hip {
    type Position = u64;
    type Move = Step;

    fn start(&self) -> u64 {
        self.start
    }

    fn moves(&self, pieces: u64, moves: &mut Vec<(Step, u64)>) {
        let board = self.board();
        for from in ones(pieces) {
            for to in ones(self.squares.neighbours[from] & !pieces) {
                if let Some(after) = self.after(pieces, from, to) {
                    moves.push((Step { from: board.cell(from), to: board.cell(to) }, after));
                }
            }
        }
    }

    fn pieces(&self, pieces: u64) -> u8 {
        pieces.count_ones() as u8
    }

    fn meets_goal(&self, pieces: u64) -> bool {
        self.pieces(pieces) <= self.goal
    }

    fn key_bits(&self) -> u32 {
        self.board().size()
    }

    fn key(&self, pieces: u64) -> Key {
        self.keys.key(pieces)
    }

    fn position(&self, key: Key) -> u64 {
        self.keys.unpack(key)
    }

    fn fewest_conceivable(&self) -> u8 {
        FEWEST_PIECES.min(self.pieces(self.start))
    }

    fn is_hopeless(&self, _pieces: u64) -> bool {
        self.goal < self.fewest_conceivable()
    }

    fn expand(&self, kernel: Kernel, parents: &[Key], successors: &mut Successors) {
        let positions = self.keys.unpack_batch(kernel, parents);
        vectorised!(kernel, simd => self.batch.generate(simd, kernel, &positions, successors));
        self.keys.finish(kernel, successors);
    }
}
