//! Regrowth of 256 deals at once, with one deal in each bit of a vector.

use hiptrix_core::Kernel;
use hiptrix_core::lanes::{ALL, Lanes, NONE};
use hiptrix_notation::Size;

use super::{Measure, SIDE};
use crate::FULL_BOARD;

/// Enough binary digits to count 36 cells.
const DIGITS: usize = 6;

/// The equations of 256 deals. The lines of a board are its rows, and then its columns.
pub(super) trait Equations {
    /// Gives the deals in which a cell of a line and the next one make an equation.
    fn pair(&self, line: usize, first: usize) -> Lanes;

    /// Puts back coins that complete an equation of one line: at least one, where any can return.
    fn restore<const N: usize>(&self, line: usize, coins: &mut [Lanes; N]);
}

/// The same deals, with only their equations of two coins.
struct Pairs<'a, E>(&'a E);

impl<E: Equations> Equations for Pairs<'_, E> {
    #[inline(always)]
    fn pair(&self, line: usize, first: usize) -> Lanes {
        self.0.pair(line, first)
    }

    #[inline(always)]
    fn restore<const N: usize>(&self, line: usize, coins: &mut [Lanes; N]) {
        restore_pairs(self, line, coins);
    }
}

/// Puts back the partner of each coin of a line that is in a pair.
#[inline(always)]
pub(super) fn restore_pairs<const N: usize>(
    equations: &impl Equations,
    line: usize,
    coins: &mut [Lanes; N],
) {
    for first in 0..N - 1 {
        let both = (coins[first] | coins[first + 1]) & equations.pair(line, first);
        coins[first] |= both;
        coins[first + 1] |= both;
    }
}

/// For each cell, row by row, the deals of which something is true there.
type Cells = [Lanes; SIDE * SIDE];

/// The row of a tally to which each deal belongs, in binary.
pub(super) struct Rows {
    digits: [Lanes; DIGITS],
    pub with_good_pair: Lanes,
}

impl Rows {
    #[inline(always)]
    pub fn deals_in(&self, row: usize) -> Lanes {
        let digits = self.digits.iter().enumerate();
        digits.fold(ALL, |deals, (place, &digit)| {
            deals & if row >> place & 1 == 1 { digit } else { !digit }
        })
    }
}

/// What one pass over all the lines did.
struct Swept {
    gained: Lanes,
    full: Lanes,
}

pub(super) struct Regrower {
    pub size: Size,
    pub measure: Measure,
    pub kernel: Kernel,
    /// The cells, from the middle outward. More lines can cross there, so the board fills more often.
    order: Vec<usize>,
}

impl Regrower {
    pub fn new(size: Size, measure: Measure, kernel: Kernel) -> Self {
        let rows = usize::from(size.rows);
        let columns = usize::from(size.columns);
        let off_centre = |place: usize, side: usize| (2 * place + 1).abs_diff(side);
        let mut order: Vec<usize> = (0..size.cells()).collect();
        order.sort_by_key(|cell| {
            (off_centre(cell / columns, rows), off_centre(cell % columns, columns))
        });
        Self { size, measure, kernel, order }
    }

    /// Measures every deal.
    #[inline(never)]
    pub fn rows(&self, equations: &impl Equations) -> Rows {
        self.kernel.run(
            #[inline(always)]
            || {
                let (undecided, with_good_pair) = self.in_pairs(equations);
                let mut digits = [NONE; DIGITS];
                match self.measure {
                    Measure::Solvable => digits[0] = self.wins(equations, undecided),
                    Measure::FinishingCells => {
                        for &cell in &self.finishes(equations, undecided)[..self.size.cells()] {
                            add_one(&mut digits, cell);
                        }
                    }
                }
                Rows { digits, with_good_pair }
            },
        )
    }

    /// Gives the deals that fill the board from one likely pair within a few sweeps, and then
    /// those that have a pair at all.
    #[inline(never)]
    pub fn quick_wins(&self, equations: &impl Equations, sweeps: usize) -> (Lanes, Lanes) {
        self.kernel.run(
            #[inline(always)]
            || {
                let (mut coins, with_good_pair) = self.first_pair(equations);
                let won = (0..sweeps).fold(NONE, |_, _| self.sweep(equations, &mut coins).full);
                (won, with_good_pair)
            },
        )
    }

    /// Each round, every deal regrows from its first undecided cell. If the board does not fill,
    /// it will not from any of the cells regrown.
    #[inline(always)]
    fn wins(&self, equations: &impl Equations, mut undecided: Cells) -> Lanes {
        let mut wins = NONE;
        loop {
            let mut coins = undecided;
            if self.keep_first(&mut coins) == NONE {
                return wins;
            }
            wins |= self.regrow(equations, &mut coins, &[]);
            for (undecided, &coin) in undecided[..self.size.cells()].iter_mut().zip(&coins) {
                *undecided &= !coin;
            }
        }
    }

    /// Goes in the same rounds, but on past a win. A cell from which the board fills is a finish,
    /// and so is any joined to it by pairs.
    #[inline(always)]
    fn finishes(&self, equations: &impl Equations, mut undecided: Cells) -> Cells {
        let cells = self.size.cells();
        let mut finishes = [NONE; SIDE * SIDE];
        loop {
            let mut coins = undecided;
            if self.keep_first(&mut coins) == NONE {
                return finishes;
            }
            while self.sweep(&Pairs(equations), &mut coins).gained != NONE {}
            let joined = coins;
            let won = self.regrow(equations, &mut coins, &finishes[..cells]);
            for cell in 0..cells {
                finishes[cell] |= joined[cell] & won;
                undecided[cell] &= !(joined[cell] | coins[cell] & !won);
            }
        }
    }

    /// Gives each deal one cell of a pair along a row, if it has one, and then the deals that have any
    /// pair. A middle row is best, as the most pairs can cross it.
    #[inline(always)]
    fn first_pair(&self, equations: &impl Equations) -> (Cells, Lanes) {
        self.with_sides(
            #[inline(always)]
            |rows, columns| {
                let mut cells = [NONE; SIDE * SIDE];
                let mut seen = NONE;
                for row in (1..rows).chain([0]) {
                    for column in 0..columns - 1 {
                        let pair = equations.pair(row, column);
                        cells[row * columns + column] = pair & !seen;
                        seen |= pair;
                    }
                }
                for column in 0..columns {
                    for row in 0..rows - 1 {
                        seen |= equations.pair(rows + column, row);
                    }
                }
                (cells, seen)
            },
        )
    }

    /// Leaves each deal only the first of its cells. Returns the deals that have one.
    #[inline(always)]
    fn keep_first(&self, cells: &mut Cells) -> Lanes {
        let mut seen = NONE;
        for &cell in &self.order {
            (cells[cell], seen) = (cells[cell] & !seen, seen | cells[cell]);
        }
        seen
    }

    /// Returns the deals whose board fills. One that reaches a known finish is sure to.
    #[inline(always)]
    fn regrow(&self, equations: &impl Equations, coins: &mut Cells, finishes: &[Lanes]) -> Lanes {
        loop {
            let Swept { gained, full } = self.sweep(equations, coins);
            let cells = coins.iter().zip(finishes);
            let won = cells.fold(full, |won, (&coin, &finish)| won | coin & finish);
            if gained & !won == NONE {
                return won;
            }
        }
    }

    /// The last move of a game takes one of a pair, so only the cells of pairs can be finishes.
    /// Gives those cells, and the deals that have any.
    #[inline(always)]
    fn in_pairs(&self, equations: &impl Equations) -> (Cells, Lanes) {
        self.with_sides(
            #[inline(always)]
            |rows, columns| {
                let mut cells = [NONE; SIDE * SIDE];
                let mut any = NONE;
                for row in 0..rows {
                    for column in 0..columns {
                        let mut pairs = NONE;
                        for first in column.saturating_sub(1)..(column + 1).min(columns - 1) {
                            pairs |= equations.pair(row, first);
                        }
                        for first in row.saturating_sub(1)..(row + 1).min(rows - 1) {
                            pairs |= equations.pair(rows + column, first);
                        }
                        cells[row * columns + column] = pairs;
                        any |= pairs;
                    }
                }
                (cells, any)
            },
        )
    }

    /// Puts coins back along every row, and then along every column.
    #[inline(never)]
    fn sweep(&self, equations: &impl Equations, coins: &mut Cells) -> Swept {
        self.kernel.run(
            #[inline(always)]
            || {
                self.with_sides(
                    #[inline(always)]
                    |rows, columns| {
                        let mut swept = Swept { gained: NONE, full: ALL };
                        let along_rows = Lines { first: 0, count: rows, apart: columns, step: 1 };
                        along_rows.restore(columns, equations, coins, &mut swept);
                        let along_columns =
                            Lines { first: rows, count: columns, apart: 1, step: columns };
                        along_columns.restore(rows, equations, coins, &mut swept);
                        swept
                    },
                )
            },
        )
    }

    /// Calls `work` with the rows and the columns. For the full board they are constants, which
    /// lets the compiler unroll its loops.
    #[inline(always)]
    fn with_sides<T>(&self, work: impl FnOnce(usize, usize) -> T) -> T {
        match self.size {
            FULL_BOARD => work(FULL_BOARD.rows.into(), FULL_BOARD.columns.into()),
            size => work(size.rows.into(), size.columns.into()),
        }
    }
}

/// Adds one to the binary numbers of some deals.
#[inline(always)]
fn add_one(digits: &mut [Lanes; DIGITS], mut carry: Lanes) {
    for digit in digits {
        (*digit, carry) = (*digit ^ carry, *digit & carry);
    }
}

/// All the rows of a board, or all its columns.
#[derive(Clone, Copy)]
struct Lines {
    first: usize,
    count: usize,
    /// Each line begins so many cells after the one before.
    apart: usize,
    /// A line's cells are so many apart.
    step: usize,
}

impl Lines {
    #[inline(always)]
    fn restore(
        self,
        length: usize,
        equations: &impl Equations,
        coins: &mut Cells,
        swept: &mut Swept,
    ) {
        match length {
            1 => {}
            2 => self.restore_each::<2>(equations, coins, swept),
            3 => self.restore_each::<3>(equations, coins, swept),
            4 => self.restore_each::<4>(equations, coins, swept),
            5 => self.restore_each::<5>(equations, coins, swept),
            _ => self.restore_each::<SIDE>(equations, coins, swept),
        }
    }

    #[inline(always)]
    fn restore_each<const N: usize>(
        self,
        equations: &impl Equations,
        coins: &mut Cells,
        swept: &mut Swept,
    ) {
        swept.full = ALL;
        for line in 0..self.count {
            let cell = |place: usize| line * self.apart + place * self.step;
            let mut before = [NONE; N];
            for (place, coin) in before.iter_mut().enumerate() {
                *coin = coins[cell(place)];
            }
            let mut after = before;
            equations.restore(self.first + line, &mut after);
            for place in 0..N {
                coins[cell(place)] = after[place];
                swept.gained |= after[place] ^ before[place];
                swept.full &= after[place];
            }
        }
    }
}
