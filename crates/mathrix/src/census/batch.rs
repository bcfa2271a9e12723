//! Up to 256 deals of any kind, each as its signature.

use std::ops::Range;

use hiptrix_core::lanes::{ALL, LANES, Lanes, NONE, slice};

use super::Tally;
use super::signature::{SignatureLayout, WORDS};
use super::sliced::{Equations, Regrower};

/// Deals waiting to be decided.
pub(super) struct DealBatch {
    pub words: [[u64; LANES]; WORDS],
    /// Each deal's rank, or its place in a sample. They rise from lane to lane.
    indices: [u64; LANES],
    pub len: usize,
}

impl Default for DealBatch {
    fn default() -> Self {
        Self { words: [[0; LANES]; WORDS], indices: [0; LANES], len: 0 }
    }
}

impl DealBatch {
    /// Takes the next free lanes into use, for the deals with these indices.
    #[inline(always)]
    pub fn add_indices(&mut self, indices: Range<u64>) {
        let lanes = self.len..self.len + (indices.end - indices.start) as usize;
        self.len = lanes.end;
        self.indices[lanes].iter_mut().zip(indices).for_each(|(lane, index)| *lane = index);
    }

    /// Empties the batch into the tally, where each deal counts `weight` times.
    #[inline(never)]
    pub fn decide(
        &mut self,
        layout: &SignatureLayout,
        regrower: &Regrower,
        weight: u64,
        tally: &mut Tally,
    ) {
        let mut signatures = Signatures { layout, bits: [NONE; 64 * WORDS] };
        regrower.kernel.run(
            #[inline(always)]
            || {
                let words = &self.words[..layout.words];
                for (word, slices) in words.iter().zip(signatures.bits.as_chunks_mut().0) {
                    slice(word, slices);
                }
            },
        );
        let rows = regrower.rows(&signatures);
        let present = Lanes::first(self.len);
        regrower.kernel.run(
            #[inline(always)]
            || {
                tally.add_good_pairs(Some(weight * (rows.with_good_pair & present).count()));
                for (number, row) in tally.rows.iter_mut().enumerate() {
                    let deals = rows.deals_in(number) & present;
                    row.deals += weight * deals.count();
                    if row.example.is_none_or(|example| example > self.indices[0]) {
                        row.offer(deals.items().map(|lane| self.indices[lane]).min());
                    }
                }
            },
        );
        self.len = 0;
    }
}

/// For each bit of a signature, the deals in which that string is an equation.
struct Signatures<'a> {
    layout: &'a SignatureLayout,
    bits: [Lanes; 64 * WORDS],
}

impl Signatures<'_> {
    #[inline(always)]
    fn of_line<const N: usize>(&self, line: usize) -> &[Lanes] {
        &self.bits[self.layout.lines[line]..][..SignatureLayout::string(0, N)]
    }
}

impl Equations for Signatures<'_> {
    #[inline(always)]
    fn pair(&self, line: usize, first: usize) -> Lanes {
        self.bits[self.layout.lines[line] + SignatureLayout::string(first, first + 1)]
    }

    #[inline(always)]
    fn restore<const N: usize>(&self, line: usize, coins: &mut [Lanes; N]) {
        let equations = self.of_line::<N>(line);
        // Spelt out, as the compiler does not unroll nested loops of uneven length.
        macro_rules! from_each {
            ($($first:literal)*) => {$(restore_from::<N, $first>(coins, equations);)*};
        }
        from_each!(0 1 2 3 4);
    }
}

/// Completes each equation that begins at the cell `FIRST` and lacks at most one coin.
#[inline(always)]
fn restore_from<const N: usize, const FIRST: usize>(line: &mut [Lanes; N], equations: &[Lanes]) {
    if FIRST + 1 >= N {
        return;
    }
    let lasts = FIRST + 1..N;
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
