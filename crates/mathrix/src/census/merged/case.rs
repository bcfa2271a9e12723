//! The equations of one placement of the 3s and 5s, for 256 lanes at a time.

use hiptrix_core::lanes::{ALL, Lanes, NONE};
use hiptrix_core::ones;

use super::lane::Field;
use super::structure::{Coin, Structure};
use crate::census::SIDE;
use crate::census::sliced::{Equations, restore_pairs};

/// What a case has on one cell. The free cells are numbered from zero.
pub(super) type Place = Coin<usize>;

/// A line, and the first cell of a string in it.
type StringStart = (usize, usize);

/// A triple that is no equation in the lanes that have all the bits of `needs`.
struct RefusedTriple {
    at: StringStart,
    needs: u64,
}

pub(super) struct Case {
    /// Each pair of free cells, with the two bits that say whether its coins are even.
    free_pairs: Vec<(StringStart, [usize; 2])>,
    refusals: Vec<RefusedTriple>,
    /// The `needs` of the refusals that tell a 2 from a 4.
    doubts: Vec<u64>,
    pairs: [[Lanes; SIDE - 1]; 2 * SIDE],
    triples: [[Lanes; SIDE - 2]; 2 * SIDE],
}

impl Case {
    /// `lines` has the cells of each row, and then of each column.
    pub fn new(
        structure: &Structure,
        lines: &[Vec<usize>],
        place: impl Fn(usize) -> Place,
    ) -> Self {
        let mut case = Self {
            free_pairs: Vec::new(),
            refusals: Vec::new(),
            doubts: Vec::new(),
            pairs: [[ALL; SIDE - 1]; 2 * SIDE],
            triples: [[ALL; SIDE - 2]; 2 * SIDE],
        };
        let mut places = Vec::new();
        for (line, cells) in lines.iter().enumerate() {
            places.clear();
            places.extend(cells.iter().map(|&cell| place(cell)));
            if !structure.unlike_pairs_work {
                case.add_pairs(line, &places);
            }
            for (first, triple) in places.windows(3).enumerate() {
                let fitting =
                    structure.refused_triples.iter().filter_map(|coins| needs(triple, coins));
                case.refusals
                    .extend(fitting.map(|needs| RefusedTriple { at: (line, first), needs }));
            }
        }
        let needs = case.refusals.iter().map(|refusal| refusal.needs);
        case.doubts = needs.filter(|&needs| told_apart(needs) != 0).collect();
        case
    }

    fn add_pairs(&mut self, line: usize, places: &[Place]) {
        for (first, pair) in places.windows(2).enumerate() {
            match *pair {
                [Place::Free(a), Place::Free(b)] => {
                    self.free_pairs.push(((line, first), [a, b].map(|cell| Field::Even.bit(cell))));
                }
                _ if pair[0] == pair[1] => {}
                _ => self.pairs[line][first] = NONE,
            }
        }
    }

    /// Works out the equations of the lanes whose bits these are.
    #[inline(always)]
    pub fn load(&mut self, bits: &[Lanes; 64]) {
        for &((line, first), [a, b]) in &self.free_pairs {
            self.pairs[line][first] = !(bits[a] ^ bits[b]);
        }
        for &RefusedTriple { at: (line, first), .. } in &self.refusals {
            self.triples[line][first] = ALL;
        }
        for &RefusedTriple { at: (line, first), needs } in &self.refusals {
            self.triples[line][first] &= !ones(needs).fold(ALL, |fits, bit| fits & bits[bit]);
        }
    }

    /// Finds the even cells whose value could decide a triple, in a lane where all count as both.
    #[inline(always)]
    pub fn doubtful_cells(&self, lane: u64) -> u64 {
        let needs = self.doubts.iter().map(|&needs| if needs & !lane == 0 { needs } else { 0 });
        told_apart(needs.fold(0, |all, needs| all | needs))
    }
}

/// Gives the cells that must count as a 2, or as a 4.
#[inline(always)]
fn told_apart(needs: u64) -> u64 {
    Field::Two.of(needs) | Field::Four.of(needs)
}

/// Gives the bits that a lane needs for a triple to hold these coins, unless no lane will do.
fn needs(triple: &[Place], coins: &[Coin<Field>; 3]) -> Option<u64> {
    let need = |(&place, &coin): (&Place, &Coin<Field>)| match (place, coin) {
        (Place::Three, Coin::Three) | (Place::Five, Coin::Five) => Some(0),
        (Place::Free(cell), Coin::Free(field)) => Some(1 << field.bit(cell)),
        _ => None,
    };
    triple.iter().zip(coins).map(need).sum()
}

impl Equations for Case {
    #[inline(always)]
    fn pair(&self, line: usize, first: usize) -> Lanes {
        self.pairs[line][first]
    }

    /// Every string of four is an equation. So three coins among four neighbours bring back the
    /// whole line, and so do two coins of a triple that is an equation.
    #[inline(always)]
    fn restore<const N: usize>(&self, line: usize, coins: &mut [Lanes; N]) {
        restore_pairs(self, line, coins);
        let mut fills = NONE;
        for first in 0..N.saturating_sub(2) {
            let [a, b, c] = [coins[first], coins[first + 1], coins[first + 2]];
            fills |= (a & b | (a | b) & c) & self.triples[line][first];
        }
        for first in 0..N.saturating_sub(3) {
            let [a, b, c, d] = [coins[first], coins[first + 1], coins[first + 2], coins[first + 3]];
            fills |= a & b & (c | d) | (a | b) & c & d;
        }
        coins.iter_mut().for_each(|coin| *coin |= fills);
    }
}
