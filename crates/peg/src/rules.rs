//! The rules.

use std::collections::BTreeSet;

use hiptrix_core::{Board, Game, Kernel, Key, Keys, Reversible, Successors, displacement, ones};
use hiptrix_notation::{Cell, Step};

use crate::{batch, marked, parity};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub pegs: u64,
    /// The marked peg's bit: zero if none is marked, or once it has been jumped.
    pub marked: u64,
}

/// What the last peg must be, beyond being the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Goal {
    /// It stands here.
    pub finish: Option<Cell>,
    /// It started here.
    pub marked: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalJump {
    #[error("{0} is not on the board")]
    OffBoard(Cell),
    #[error("there is no peg on {0}")]
    NoPeg(Cell),
    #[error("{} is not two cells from {} along a rank or file", .0.to, .0.from)]
    NotAJump(Step),
    #[error("there is no peg on {0} to jump over")]
    NothingToJump(Cell),
    #[error("{0} is occupied")]
    Occupied(Cell),
}

pub struct Peg {
    pub(crate) keys: Keys,
    pub(crate) start: Position,
    pub(crate) goal: Goal,
    /// Where the last peg may stand.
    pub(crate) finishes: u64,
    /// Those of `finishes` that parity does not rule out.
    pub(crate) feasible_finishes: u64,
    /// Each cell is this far from where the game should end.
    pub(crate) remoteness: [u32; 64],
}

const DIRECTIONS: [(i32, i32); 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];

impl Peg {
    /// Jumps between two cells that are in line and two apart.
    fn jump(&self, position: Position, from: usize, to: usize) -> Result<Position, IllegalJump> {
        let Position { pegs, marked } = position;
        let over = from.midpoint(to);
        let cell = |index| self.board().cell(index);
        if pegs >> from & 1 == 0 {
            Err(IllegalJump::NoPeg(cell(from)))
        } else if pegs >> over & 1 == 0 {
            Err(IllegalJump::NothingToJump(cell(over)))
        } else if pegs >> to & 1 == 1 {
            Err(IllegalJump::Occupied(cell(to)))
        } else {
            let marked = if marked == 1 << from { 1 << to } else { marked & !(1 << over) };
            Ok(Position { pegs: pegs ^ 1 << from ^ 1 << over ^ 1 << to, marked })
        }
    }

    /// Plays one jump, or says why it is illegal.
    pub fn play(&self, position: Position, step: Step) -> Result<Position, IllegalJump> {
        let locate = |cell| self.board().index(cell).ok_or(IllegalJump::OffBoard(cell));
        let from = locate(step.from)?;
        let to = locate(step.to)?;
        if !matches!(displacement(from, to), (0, -2 | 2) | (-2 | 2, 0)) {
            return Err(IllegalJump::NotAJump(step));
        }
        self.jump(position, from, to)
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.keys.board
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    fn is_marked(&self) -> bool {
        self.goal.marked.is_some()
    }
}

impl Game for Peg {
    type Position = Position;
    type Move = Step;

    fn start(&self) -> Position {
        self.start
    }

    fn moves(&self, position: Position, moves: &mut Vec<(Step, Position)>) {
        let board = self.board();
        for from in ones(position.pegs) {
            for (files, ranks) in DIRECTIONS {
                if let Some(to) = board.offset(from, 2 * files, 2 * ranks)
                    && let Ok(after) = self.jump(position, from, to)
                {
                    moves.push((Step { from: board.cell(from), to: board.cell(to) }, after));
                }
            }
        }
    }

    fn pieces(&self, position: Position) -> u8 {
        position.pegs.count_ones() as u8
    }

    fn meets_goal(&self, position: Position) -> bool {
        position.pegs.is_power_of_two()
            && position.pegs & self.finishes != 0
            && (position.marked != 0 || !self.is_marked())
    }

    fn key_bits(&self) -> u32 {
        self.board().size() + if self.is_marked() { marked::BITS } else { 0 }
    }

    fn key(&self, position: Position) -> Key {
        if self.is_marked() {
            marked::key(&self.keys, position)
        } else {
            self.keys.key(position.pegs)
        }
    }

    fn position(&self, key: Key) -> Position {
        let marked = if self.is_marked() { marked::from_key(&self.keys, key) } else { 0 };
        Position { pegs: self.keys.unpack(key), marked }
    }

    fn fewest_conceivable(&self) -> u8 {
        parity::fewest_pegs(self.board(), self.start.pegs)
    }

    fn is_hopeless(&self, position: Position) -> bool {
        self.feasible_finishes == 0 || self.is_marked() && position.marked == 0
    }

    /// Pegs get stranded when they are far out or have few neighbours.
    fn heuristic_cost(&self, position: Position) -> u32 {
        let pegs = position.pegs;
        let touching =
            (pegs & pegs >> 1 & !batch::FILE_H).count_ones() + (pegs & pegs >> 8).count_ones();
        let open_sides = 4 * pegs.count_ones() - 2 * touching;
        ones(pegs).map(|cell| self.remoteness[cell]).sum::<u32>() + 2 * open_sides
    }

    fn removes_one_piece_a_move(&self) -> bool {
        true
    }

    fn expand(&self, kernel: Kernel, parents: &[Key], successors: &mut Successors) {
        if self.is_marked() {
            return successors.fill_from_moves(self, parents);
        }
        let positions = self.keys.unpack_batch(kernel, parents);
        batch::generate(kernel, self.board(), &positions, parents.len(), successors);
        self.keys.finish(kernel, successors);
    }
}

/// Swapping pegs with holes turns a jump into the same jump undone. It holds only with no marked peg.
impl Reversible for Peg {
    fn cells(&self) -> u8 {
        self.board().size() as u8
    }

    #[inline(always)]
    fn opposite(&self, key: Key) -> (Key, u8) {
        let holes = self.board().full() ^ self.keys.unpack(key);
        (self.keys.key(holes), self.keys.class_size(holes))
    }

    fn goals(&self) -> Vec<Key> {
        let classes: BTreeSet<Key> =
            ones(self.feasible_finishes).map(|cell| self.keys.key(1 << cell)).collect();
        classes.into_iter().collect()
    }
}
