//! The finishing cells of 256 deals at once: regrowth, with one deal in each bit of a vector.

use std::array::from_fn;

use hiptrix_core::Kernel;
use hiptrix_core::lanes::{ALL, LANES, Lanes, NONE, slice};
use hiptrix_notation::Size;

use super::sides::with_sides;
use super::signature::{SignatureLayout, WORDS};

/// Enough binary digits to count 36 cells.
const DIGITS: usize = 6;

/// Deals waiting to be decided, as their signatures.
pub(super) struct DealBatch {
    pub words: [[u64; LANES]; WORDS],
    pub len: usize,
}

impl Default for DealBatch {
    fn default() -> Self {
        Self { words: [[0; LANES]; WORDS], len: 0 }
    }
}

impl DealBatch {
    /// Empties the batch, adding `weight` to `tally[n]` for each deal with `n` finishing cells.
    #[inline(never)]
    pub fn decide(&mut self, size: Size, kernel: Kernel, weight: u64, tally: &mut [u64]) {
        with_sides!(size, |R, C| kernel.run(
            #[inline(always)]
            || self.decide_on::<R, C>(weight, tally)
        ));
        self.len = 0;
    }

    #[inline(always)]
    fn decide_on<const R: usize, const C: usize>(&self, weight: u64, tally: &mut [u64]) {
        let mut equations = Equations::<R, C>([NONE; 64 * WORDS]);
        let words = const { SignatureLayout::new(R, C).words };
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

type Cells<const R: usize, const C: usize> = [[Lanes; C]; R];

/// For each bit of a signature, the deals in which that string is an equation.
struct Equations<const R: usize, const C: usize>([Lanes; 64 * WORDS]);

impl<const R: usize, const C: usize> Equations<R, C> {
    const LAYOUT: SignatureLayout = SignatureLayout::new(R, C);

    /// Each round, every deal regrows from its first undecided cell. If the board fills, that cell
    /// is a finish, and so is any joined to it by pairs. If not, none of the cells regrown is one.
    #[inline(always)]
    fn finishes(&self) -> Cells<R, C> {
        let mut finishes = [[NONE; C]; R];
        let mut undecided = self.in_pairs();
        loop {
            let mut coins = [[NONE; C]; R];
            let mut playing = NONE;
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
                let row = cell / C;
                let column = cell % C;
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
            let mut full = ALL;
            let mut met_a_finish = NONE;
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
            let row = cell / C;
            let column = cell % C;
            if column + 1 < C {
                let pair =
                    self.0[Self::LAYOUT.rows[row] + SignatureLayout::string(column, column + 1)];
                cells[row][column] |= pair;
                cells[row][column + 1] |= pair;
            }
            if row + 1 < R {
                let pair =
                    self.0[Self::LAYOUT.columns[column] + SignatureLayout::string(row, row + 1)];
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
    let mut lacks_none = line[FIRST];
    let mut lacks_at_most_one = ALL;
    let mut completed = [NONE; N];
    for last in lasts.clone() {
        lacks_at_most_one = lacks_at_most_one & line[last] | lacks_none;
        lacks_none &= line[last];
        completed[last] = lacks_at_most_one & equations[SignatureLayout::string(FIRST, last)];
    }
    let mut covered = NONE;
    for last in lasts.rev() {
        covered |= completed[last];
        line[last] |= covered;
    }
    line[FIRST] |= covered;
}
