//! The Mathrix, by Clark D. Rodeffer: when a string of coins makes an equation, remove one of them.
//!
//! A position is the set of coins still on the board. Which strings are equations is not decided
//! here: the caller says.

mod deals;
mod fault;
mod fewest;
mod lines;
mod ranking;
mod regrowth;
mod sides;
mod signature;
mod sliced;
mod strings;

use std::fmt;

use hiptrix_notation::{Cell, Grid};

use crate::bits::ones;
use crate::keys::Keys;
use crate::{Board, Game, Kernel, Key, SetupError, Successors};
pub use deals::{Deals, coins_of_each_value, shuffled};
pub use fault::Fault;
pub use fewest::Fewest;
use lines::LineTable;
pub use regrowth::Regrowth;
pub use strings::CoinString;

/// Rodeffer's deal, reconstructed from his annotated game.
pub const SAMPLE_DEAL: &str = "101455/043233/225251/441030";

pub const MAX_SIDE: u8 = 6;
/// Coins run from 0 to 5.
pub const VALUES: usize = 6;

/// A move is the coin removed, whichever equation allowed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Take(pub Cell);

impl fmt::Display for Take {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}]", self.0)
    }
}

pub struct Mathrix {
    deal: Grid<Option<u8>>,
    keys: Keys,
    /// The strings of the deal that are equations, simplest first.
    equations: Vec<CoinString>,
    removable: LineTable,
    restorable: LineTable,
    finish: Option<Cell>,
    /// Where the last coin may lie.
    goal: u64,
}

impl Mathrix {
    /// `cost` says how hard a string's simplest equation is, or that it has none.
    pub fn new(
        deal: Grid<Option<u8>>,
        finish: Option<Cell>,
        cost: impl Fn(&[u8]) -> Option<u16>,
    ) -> Result<Self, SetupError> {
        let board = Board::of_coins(&deal)?;
        let goal = match finish {
            Some(cell) => 1 << board.index(cell).ok_or(SetupError::NoCoinToFinishOn(cell))?,
            None => board.cells,
        };
        let equations = strings::equations(&deal, &board, cost);
        // The rule, and the same rule played backward.
        let removable = LineTable::new(
            &equations,
            |string, coins| if string & !coins == 0 { string } else { 0 },
        );
        let restorable = LineTable::new(&equations, |string, coins| {
            Some(string & !coins).filter(|gap| gap.is_power_of_two()).unwrap_or(0)
        });

        let with_value = |value| {
            ones(board.cells)
                .filter(|&index| deal.get(board.cell(index)) == Some(value))
                .map(|index| 1 << index)
                .sum()
        };
        let unchanged: Vec<u64> =
            deal.cells().map(|(_, value)| with_value(value)).chain([goal]).collect();
        Ok(Self {
            keys: Keys::new(board, &unchanged),
            deal,
            equations,
            removable,
            restorable,
            finish,
            goal,
        })
    }

    pub fn board(&self) -> &Board {
        &self.keys.board
    }

    pub fn finish(&self) -> Option<Cell> {
        self.finish
    }

    pub fn grid(&self, coins: u64) -> Grid<Option<u8>> {
        Grid::from_fn(self.deal.rows(), self.deal.columns(), |cell| {
            self.deal.get(cell).flatten().filter(|_| coins & self.bit(cell) != 0)
        })
    }

    /// The strings of the deal that are equations, simplest first.
    pub fn equations(&self) -> &[CoinString] {
        &self.equations
    }

    /// The coins that a move can take.
    pub fn removable(&self, coins: u64) -> u64 {
        self.removable.of(coins)
    }

    /// The simplest equation that allows a move.
    pub fn simplest(&self, coins: u64, Take(cell): Take) -> Option<&CoinString> {
        self.equations
            .iter()
            .find(|string| string.cells & !coins == 0 && string.cells & self.bit(cell) != 0)
    }

    /// The coins that are in no equation, and so can never be removed.
    pub fn stuck(&self) -> Vec<Cell> {
        self.board().cells_in(self.start() & !self.removable.of(self.start())).collect()
    }

    pub fn symmetries(&self) -> usize {
        self.keys.symmetries()
    }

    /// Each equation as a set of key bits, unless the deal is symmetric and keys are not plain sets.
    pub fn equations_in_keys(&self) -> Option<Vec<Key>> {
        let packed = self.equations.iter().map(|string| self.keys.pack(string.cells));
        (self.symmetries() == 1).then(|| packed.collect())
    }

    /// Zero where the deal has no coin.
    fn bit(&self, cell: Cell) -> u64 {
        self.board().index(cell).map_or(0, |index| 1 << index)
    }
}

impl Game for Mathrix {
    type Position = u64;
    type Move = Take;

    fn start(&self) -> u64 {
        self.board().cells
    }

    fn moves(&self, coins: u64, moves: &mut Vec<(Take, u64)>) {
        moves.extend(
            ones(self.removable.of(coins))
                .map(|index| (Take(self.board().cell(index)), coins ^ 1 << index)),
        );
    }

    fn pieces(&self, coins: u64) -> u8 {
        coins.count_ones() as u8
    }

    fn meets_goal(&self, coins: u64) -> bool {
        coins.is_power_of_two() && coins & self.goal != 0
    }

    fn key_bits(&self) -> u32 {
        self.board().size()
    }

    fn key(&self, coins: u64) -> Key {
        self.keys.key(coins)
    }

    fn position(&self, key: Key) -> u64 {
        self.keys.unpack(key)
    }

    fn expand(&self, kernel: Kernel, parents: &[Key], successors: &mut Successors) {
        let positions = self.keys.unpack_batch(kernel, parents);
        kernel.run(
            #[inline(always)]
            || {
                turn_over_each(
                    &positions[..parents.len()],
                    |coins| self.removable.of(coins),
                    successors,
                )
            },
        );
        self.keys.finish(kernel, successors);
    }
}

/// Leaves in `out` each position with each of its `choices` taken away, or put back.
#[inline(always)]
fn turn_over_each(positions: &[u64], choices: impl Fn(u64) -> u64, out: &mut Successors) {
    const BATCH: usize = Successors::BATCH;
    let (mut boards, mut chosen) = ([0; BATCH], [[0]; BATCH]);
    for ((board, chosen), &coins) in boards.iter_mut().zip(&mut chosen).zip(positions) {
        (*board, *chosen) = (coins, [choices(coins)]);
    }
    out.fill_from_bits::<1, BATCH>(&mut chosen[..positions.len()], |parent, _, coin| {
        boards[parent] ^ 1 << coin
    });
}
