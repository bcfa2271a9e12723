//! Every deal, counted thousands at a time.
//!
//! A *case* places the 3s and the 5s. A *split* divides its other cells into low coins (0 and 1),
//! which no equation tells apart, and even coins (2 and 4), which only a few triples do. One split
//! stands for 70 × 70 deals of 4×6, and each is one bit of a vector.
//!
//! More equations never lose a finishing cell. So a split is played with every doubtful triple
//! refused, and then with all of them allowed. Only if the two differ are its 2s told from its 4s.

mod case;
mod judge;
mod lane;
mod structure;

use std::ops::Range;

use hiptrix_core::lanes::{LANES, Lanes};
use hiptrix_core::{Board, Kernel, choose, deposit, images, ones, subsets};
use hiptrix_notation::{Cell, Grid, Size};

use super::sliced::Regrower;
use super::{Deals, Measure, Tally, mirror_weight};
use crate::VALUES;
use case::{Case, Place};
use judge::{Judge, sliced};
use lane::{Field, MOST_FREE_CELLS, counting_as};
use structure::Structure;

/// An example's index is its case, its even cells and its 4s, in that order of significance.
const CASE_SHIFT: usize = 2 * MOST_FREE_CELLS;

pub struct MergedDeals {
    board: Board,
    structure: Structure,
    /// The cells of each row and then of each column, as places in a bitboard.
    lines: Vec<Vec<usize>>,
    /// A deal has so many coins of each value.
    copies: u32,
    /// By the even cells that are told apart, and the 4s among them: the orders of the other even coins.
    orders: Vec<Vec<u64>>,
    /// Each placement of the 5s.
    fives: Vec<u64>,
    /// Each placement of the 3s, among the cells that the 5s leave.
    threes: Vec<u64>,
    /// Each split, as a lane whose even coins count as both 2 and 4.
    splits: Vec<u64>,
    /// The bits of each 256 of those lanes.
    sliced_splits: Vec<[Lanes; 64]>,
}

impl MergedDeals {
    /// Gives `None` if the equations lack the structure that merging needs, or the board has more
    /// than 24 cells.
    pub fn new(deals: &Deals, is_equation: &dyn Fn(&[u8]) -> bool) -> Option<Self> {
        let Size { rows, columns } = deals.size;
        let cells = deals.size.cells();
        let copies = cells / VALUES;
        let free_cells = Some(cells - 2 * copies).filter(|&free| free <= MOST_FREE_CELLS)?;
        let structure = Structure::of(columns.into(), is_equation)?;
        let board = Board::of_cells(&Grid::from_fn(rows, columns, |_| true)).ok()?;

        let index =
            |file, rank| board.index(Cell { file, rank }).expect("the cell is on the board");
        let along_rows = (0..rows).map(|rank| (0..columns).map(|file| index(file, rank)).collect());
        let along_columns =
            (0..columns).map(|file| (0..rows).map(|rank| index(file, rank)).collect());

        let first_bits = |count: usize| !(u64::MAX << count);
        let free = first_bits(free_cells);
        let lane =
            |even| counting_as(Field::Low.with(free ^ even) | Field::Even.with(even), even, even);
        let splits: Vec<u64> = subsets(free, free_cells as u32 / 2).map(lane).collect();
        let orders = |told: usize| {
            let of_the_rest =
                |fours| copies.checked_sub(fours).map_or(0, |left| choose(2 * copies - told, left));
            (0..=told).map(of_the_rest).collect()
        };
        Some(Self {
            orders: (0..=2 * copies).map(orders).collect(),
            board,
            structure,
            lines: along_rows.chain(along_columns).collect(),
            copies: copies as u32,
            fives: subsets(board.full(), copies as u32).collect(),
            threes: subsets(first_bits(cells - copies), copies as u32).collect(),
            sliced_splits: splits.chunks(LANES).map(|all| sliced(all, Kernel::Portable)).collect(),
            splits,
        })
    }

    /// Counts the cases, mirror images included.
    pub fn cases(&self) -> u64 {
        (self.fives.len() * self.threes.len()) as u64
    }

    /// Tallies the share of all deals that falls to a range of cases. Ranges that together make
    /// `0..cases()` count every deal once.
    pub fn tally(&self, cases: Range<u64>, measure: Measure, kernel: Kernel) -> Tally {
        let regrower = &Regrower::new(self.board.outline(), measure, kernel);
        let mut tally = Tally::new(regrower.size, measure);
        for number in cases {
            let (threes, fives) = self.placement(number);
            let images = self.images_stood_for(threes, fives);
            if images > 0 {
                let case = self.case(threes, fives);
                Judge { deals: self, regrower, case, number, images, tally: &mut tally }.run();
            }
        }
        tally
    }

    /// Gives the deal that a tally names as an example.
    pub fn deal(&self, example: u64) -> Grid<Option<u8>> {
        let (threes, fives) = self.placement(example >> CASE_SHIFT);
        let free = self.board.full() ^ threes ^ fives;
        let even = deposit(example >> MOST_FREE_CELLS, free);
        let fours = deposit(example, even);
        // Any low coins will do as the 1s.
        let aces = deposit(!(u64::MAX << self.copies), free ^ even);
        let by_value = [free ^ even ^ aces, aces, even ^ fours, threes, fours, fives];
        let Size { rows, columns } = self.board.outline();
        Grid::from_fn(rows, columns, |cell| {
            let index = self.board.index(cell)?;
            by_value.iter().position(|cells| cells >> index & 1 == 1).map(|value| value as u8)
        })
    }

    /// Gives the index of one deal of a lane, in which the coins that count as one value have it.
    fn example(&self, case: u64, lane: u64) -> u64 {
        let even = Field::Even.of(lane);
        let undecided = even & !(Field::Two.of(lane) ^ Field::Four.of(lane));
        let decided = Field::Four.of(lane) & !undecided;
        let missing = self.copies - decided.count_ones();
        let fours = decided | deposit(!(u64::MAX << missing), undecided);
        let among_even: u64 =
            ones(even).enumerate().map(|(n, cell)| (fours >> cell & 1) << n).sum();
        case << CASE_SHIFT | even << MOST_FREE_CELLS | among_even
    }

    /// Gives the cells of a case's 3s, and of its 5s.
    fn placement(&self, case: u64) -> (u64, u64) {
        let fives = self.fives[case as usize / self.threes.len()];
        let threes = self.threes[case as usize % self.threes.len()];
        (deposit(threes, self.board.full() ^ fives), fives)
    }

    /// Counts the cases that this one stands for, which is zero if a mirror image stands for it.
    fn images_stood_for(&self, threes: u64, fives: u64) -> u64 {
        let threes = images(&self.board, threes);
        let fives = images(&self.board, fives);
        // The board has at most four ranks, so a bitboard fills half a word.
        mirror_weight([0, 1, 2, 3].map(|image| threes[image] << 32 | fives[image]))
    }

    fn case(&self, threes: u64, fives: u64) -> Case {
        let free = self.board.full() ^ threes ^ fives;
        Case::new(&self.structure, &self.lines, |cell| match 1 << cell {
            bit if threes & bit != 0 => Place::Three,
            bit if fives & bit != 0 => Place::Five,
            bit => Place::Free((free & (bit - 1)).count_ones() as usize),
        })
    }
}
