//! The rules. A position is the set of coins still on the board, as a bitboard.

use std::fmt;

use hiptrix_core::{Board, Game, Kernel, Key, Keys, Successors, ones, sort_short};
use hiptrix_equation::HouseRules;
use hiptrix_equation::table::{self, Difficulty};
use hiptrix_notation::Cell;

use crate::lines::LineTable;
use crate::{CoinString, Deal, SetupError, VALUES, strings};

/// A move is the coin removed, whichever equation allowed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Take(pub Cell);

impl fmt::Display for Take {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}]", self.0)
    }
}

/// A deal, with the tables of its equations.
pub struct Mathrix {
    deal: Deal,
    keys: Keys,
    /// The strings of the deal that are equations, simplest first.
    pub(crate) equations: Vec<CoinString>,
    pub(crate) removable: LineTable,
    pub(crate) restorable: LineTable,
    /// The last coin may lie on any of these cells.
    pub(crate) goal: u64,
}

/// The rule: while all the coins of an equation are on the board, any of them may be removed.
fn removable_by(equation: u64, coins: u64) -> u64 {
    if equation & !coins == 0 { equation } else { 0 }
}

/// The rule played backward: the only missing coin of an equation may be put back.
pub(crate) fn restorable_by(equation: u64, coins: u64) -> u64 {
    if strings::lacks_one(equation, coins) { equation & !coins } else { 0 }
}

impl Mathrix {
    pub fn new(deal: Deal) -> Result<Self, SetupError> {
        let rules = deal.rules;
        Self::judged_by(deal, &|coins| table::difficulty(coins, rules))
    }

    /// Gives the same deal under house rules. It is only for counting, as a move may have no equation
    /// with which to write it.
    pub fn under(&self, house: &HouseRules) -> Self {
        let difficulty = |coins: &[u8]| house.difficulty(coins, self.deal.rules);
        Self::judged_by(self.deal.clone(), &difficulty).expect("the deal has been set up once")
    }

    /// Sets up the game for a player with a judgement of their own, who says how hard a string is, or
    /// that it has no equation.
    pub fn judged_by(
        deal: Deal,
        difficulty: &dyn Fn(&[u8]) -> Option<Difficulty>,
    ) -> Result<Self, SetupError> {
        let board = deal.board()?;
        let goal = match deal.finish {
            Some(cell) => 1 << board.index(cell).ok_or(SetupError::NoCoinToFinishOn(cell))?,
            None => board.full(),
        };
        let judged = |(cells, coins): (u64, Vec<u8>)| {
            Some(CoinString { cells, difficulty: difficulty(&coins)?, coins })
        };
        let strings = strings::all(&deal.coins, &board).into_iter();
        let mut equations = Vec::from_iter(strings.filter_map(judged));
        sort_short(&mut equations, |string| (string.difficulty, string.coins.len()));

        // A symmetry must keep the goal, and map each value's coins onto themselves.
        let cells_with = |value: u8| {
            let has_value = |&index: &usize| deal.coins.get(board.cell(index)) == Some(Some(value));
            ones(board.full()).filter(has_value).map(|index| 1 << index).sum()
        };
        let unchanged: Vec<u64> = (0..VALUES as u8).map(cells_with).chain([goal]).collect();
        Ok(Self {
            keys: Keys::new(board, &unchanged),
            removable: LineTable::new(&equations, removable_by),
            restorable: LineTable::new(&equations, restorable_by),
            deal,
            equations,
            goal,
        })
    }

    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.keys.board
    }

    /// The strings of the deal that are equations, simplest first.
    pub fn equations(&self) -> &[CoinString] {
        &self.equations
    }

    /// The simplest equation that allows a move.
    pub(crate) fn simplest(&self, coins: u64, Take(cell): Take) -> Option<&CoinString> {
        let coin = self.bit(cell);
        self.equations.iter().find(|string| removable_by(string.cells, coins) & coin != 0)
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

    /// A cell as a bitboard, which is empty where the deal has no coin.
    pub fn bit(&self, cell: Cell) -> u64 {
        self.board().index(cell).map_or(0, |index| 1 << index)
    }
}

impl Game for Mathrix {
    type Position = u64;
    type Move = Take;

    #[inline]
    fn start(&self) -> u64 {
        self.board().full()
    }

    fn moves(&self, coins: u64, moves: &mut Vec<(Take, u64)>) {
        let take = |index| (Take(self.board().cell(index)), coins ^ 1 << index);
        moves.extend(ones(self.removable.of(coins)).map(take));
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

    fn removes_one_piece_a_move(&self) -> bool {
        true
    }

    /// This is exact, as playing backward needs no search.
    fn is_hopeless(&self, coins: u64) -> bool {
        !ones(coins & self.goal).any(|last| self.regrown(1 << last, coins) == coins)
    }

    fn expand(&self, kernel: Kernel, parents: &[Key], successors: &mut Successors) {
        let positions = self.keys.unpack_batch(kernel, parents);
        let (positions, removable) =
            (&positions[..parents.len()], |coins| self.removable.of(coins));
        kernel.run(
            #[inline(always)]
            || turn_over_each(kernel, positions, removable, successors),
        );
        self.keys.finish(kernel, successors);
    }
}

/// Leaves in `out` each position with each of its `choices` taken away, or put back.
#[inline(always)]
pub(crate) fn turn_over_each(
    kernel: Kernel,
    positions: &[u64],
    choices: impl Fn(u64) -> u64,
    out: &mut Successors,
) {
    const BATCH: usize = Successors::BATCH;
    let mut boards = [0; BATCH];
    let mut chosen = [[0]; BATCH];
    for ((board, chosen), &coins) in boards.iter_mut().zip(&mut chosen).zip(positions) {
        *board = coins;
        *chosen = [choices(coins)];
    }
    out.fill_from_bits::<1, BATCH>(kernel, &mut chosen[..positions.len()], |parent, _, coin| {
        boards[parent] ^ 1 << coin
    });
}
