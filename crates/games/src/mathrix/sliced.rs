//! The finishing cells of 256 deals at once: regrowth, with one deal in each bit of a vector.
//!
//! The code is plain loops over arrays, which [`Kernel::run`] compiles for AVX2 or for any processor.

use std::array::from_fn;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

use hiptrix_notation::Size;

use super::signature::{Layout, WORDS};
use crate::Kernel;

pub const LANES: usize = 256;
/// Enough binary digits to count 36 cells.
const DIGITS: usize = 6;

/// A yes or no for each deal of a batch.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
struct Lanes([u64; 4]);

const NONE: Lanes = Lanes([0; 4]);
const ALL: Lanes = Lanes([u64::MAX; 4]);

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }
    )*};
}
lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ ALL
    }
}

impl BitOrAssign for Lanes {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAndAssign for Lanes {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

/// Deals waiting to be decided, as their signatures.
pub(super) struct Batch {
    pub words: [[u64; LANES]; WORDS],
    pub len: usize,
}

impl Default for Batch {
    fn default() -> Self {
        Self { words: [[0; LANES]; WORDS], len: 0 }
    }
}

impl Batch {
    /// Empties the batch, adding `weight` to `tally[n]` for each deal with `n` finishing cells.
    #[inline(never)]
    pub fn decide(&mut self, size: Size, kernel: Kernel, weight: u64, tally: &mut [u64]) {
        macro_rules! for_sizes {
            ($($rows:literal x $columns:literal),*) => {
                match (size.rows, size.columns) {
                    $(($rows, $columns) => kernel.run(
                        #[inline(always)]
                        || self.decide_on::<$rows, $columns>(weight, tally),
                    ),)*
                    _ => unreachable!("no census has a {size} board"),
                }
            };
        }
        for_sizes!(1 x 6, 2 x 3, 2 x 6, 3 x 4, 3 x 6, 4 x 6, 5 x 6, 6 x 6);
        self.len = 0;
    }

    #[inline(always)]
    fn decide_on<const R: usize, const C: usize>(&self, weight: u64, tally: &mut [u64]) {
        let mut equations = Equations::<R, C>([NONE; 64 * WORDS]);
        let words = const { Layout::new(R, C).words };
        for (word, slices) in self.words[..words].iter().zip(equations.0.as_chunks_mut().0) {
            slice(word, slices);
        }
        let mut digits = [NONE; DIGITS];
        for &cell in equations.finishes().as_flattened() {
            let mut carry = cell;
            for digit in &mut digits {
                (*digit, carry) = (*digit ^ carry, *digit & carry);
            }
        }
        // `slice` puts deal `n` in word `n % 4`.
        let filled = |word| !u64::MAX.unbounded_shl((self.len + 3 - word) as u32 / 4);
        for (finishes, deals) in tally.iter_mut().enumerate() {
            let mut equal = Lanes(from_fn(filled));
            for (place, &digit) in digits.iter().enumerate() {
                equal &= if finishes >> place & 1 == 1 { digit } else { !digit };
            }
            *deals += weight * equal.0.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        }
    }
}

/// Transposes four 64×64 bit matrices side by side, by swapping ever smaller blocks.
#[inline(always)]
fn slice(words: &[u64; LANES], slices: &mut [Lanes; 64]) {
    #[inline(always)]
    fn swap<const SPAN: usize>(slices: &mut [Lanes; 64]) {
        let low_halves = u64::MAX / ((1 << SPAN) + 1);
        for block in 0..32 / SPAN {
            for row in 2 * SPAN * block..2 * SPAN * block + SPAN {
                let (mut upper, mut lower) = (slices[row].0, slices[row + SPAN].0);
                for word in 0..4 {
                    let differing = (upper[word] >> SPAN ^ lower[word]) & low_halves;
                    upper[word] ^= differing << SPAN;
                    lower[word] ^= differing;
                }
                (slices[row].0, slices[row + SPAN].0) = (upper, lower);
            }
        }
    }
    slices.iter_mut().zip(words.as_chunks().0).for_each(|(slice, four)| slice.0 = *four);
    swap::<32>(slices);
    swap::<16>(slices);
    swap::<8>(slices);
    swap::<4>(slices);
    swap::<2>(slices);
    swap::<1>(slices);
}

type Cells<const R: usize, const C: usize> = [[Lanes; C]; R];

/// For each bit of a signature, the deals in which that string is an equation.
struct Equations<const R: usize, const C: usize>([Lanes; 64 * WORDS]);

impl<const R: usize, const C: usize> Equations<R, C> {
    const LAYOUT: Layout = Layout::new(R, C);

    /// Each round, every deal regrows from its first undecided cell. If the board fills, that cell
    /// is a finish, and so is any joined to it by pairs. If not, none of the cells regrown is one.
    #[inline(always)]
    fn finishes(&self) -> Cells<R, C> {
        let (mut finishes, mut undecided) = ([[NONE; C]; R], self.in_pairs());
        loop {
            let (mut coins, mut playing) = ([[NONE; C]; R], NONE);
            for (coin, &cell) in coins.as_flattened_mut().iter_mut().zip(undecided.as_flattened()) {
                *coin = cell & !playing;
                playing |= cell;
            }
            if playing == NONE {
                return finishes;
            }
            while self.sweep::<2>(&mut coins) != NONE {}
            let joined = coins;
            let won = self.regrow(&mut coins, &finishes);
            for cell in 0..R * C {
                let (row, column) = (cell / C, cell % C);
                finishes[row][column] |= joined[row][column] & won;
                undecided[row][column] &= !(joined[row][column] | coins[row][column] & !won);
            }
        }
    }

    /// Returns the deals whose board fills. One that reaches a known finish is sure to.
    #[inline(always)]
    fn regrow(&self, coins: &mut Cells<R, C>, finishes: &Cells<R, C>) -> Lanes {
        loop {
            let growing = self.sweep::<6>(coins);
            let (mut full, mut met_a_finish) = (ALL, NONE);
            for (&coin, &finish) in coins.as_flattened().iter().zip(finishes.as_flattened()) {
                full &= coin;
                met_a_finish |= coin & finish;
            }
            let won = full | met_a_finish;
            if growing & !won == NONE {
                return won;
            }
        }
    }

    /// The last move of a game takes one of a pair, so only these cells can be finishes.
    #[inline(always)]
    fn in_pairs(&self) -> Cells<R, C> {
        let mut cells = [[NONE; C]; R];
        for cell in 0..R * C {
            let (row, column) = (cell / C, cell % C);
            if column + 1 < C {
                let pair = self.0[Self::LAYOUT.rows[row] + Layout::string(column, column + 1)];
                cells[row][column] |= pair;
                cells[row][column + 1] |= pair;
            }
            if row + 1 < R {
                let pair = self.0[Self::LAYOUT.columns[column] + Layout::string(row, row + 1)];
                cells[row][column] |= pair;
                cells[row + 1][column] |= pair;
            }
        }
        cells
    }

    /// Puts coins back by strings of up to `LONGEST` coins. Returns the deals that gained any.
    #[inline(always)]
    fn sweep<const LONGEST: usize>(&self, coins: &mut Cells<R, C>) -> Lanes {
        let mut gained = NONE;
        for (row, first) in coins.iter_mut().zip(Self::LAYOUT.rows) {
            gained |= restore::<C, LONGEST>(row, &self.0[first..]);
        }
        for (column, &first) in Self::LAYOUT.columns[..C].iter().enumerate() {
            let mut line = [NONE; R];
            (0..R).for_each(|row| line[row] = coins[row][column]);
            gained |= restore::<R, LONGEST>(&mut line, &self.0[first..]);
            (0..R).for_each(|row| coins[row][column] = line[row]);
        }
        gained
    }
}

/// Completes each equation of one line that lacks at most one coin.
#[inline(always)]
fn restore<const N: usize, const LONGEST: usize>(
    line: &mut [Lanes; N],
    equations: &[Lanes],
) -> Lanes {
    let before = *line;
    // Spelt out, as the compiler does not unroll nested loops of uneven length.
    macro_rules! from_each {
        ($($first:literal)*) => {$(restore_from::<N, LONGEST, $first>(line, equations);)*};
    }
    from_each!(0 1 2 3 4);
    (0..N).fold(NONE, |gained, cell| gained | line[cell] ^ before[cell])
}

#[inline(always)]
fn restore_from<const N: usize, const LONGEST: usize, const FIRST: usize>(
    line: &mut [Lanes; N],
    equations: &[Lanes],
) {
    if FIRST + 1 >= N {
        return;
    }
    let lasts = FIRST + 1..N.min(FIRST + LONGEST);
    let (mut lacks_none, mut lacks_at_most_one, mut completed) = (line[FIRST], ALL, [NONE; N]);
    for last in lasts.clone() {
        lacks_at_most_one = lacks_at_most_one & line[last] | lacks_none;
        lacks_none &= line[last];
        completed[last] = lacks_at_most_one & equations[Layout::string(FIRST, last)];
    }
    let mut covered = NONE;
    for last in lasts.rev() {
        covered |= completed[last];
        line[last] |= covered;
    }
    line[FIRST] |= covered;
}
