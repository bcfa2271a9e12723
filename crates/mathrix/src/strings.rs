use hiptrix_core::{Board, ones};
use hiptrix_equation::table::{Difficulty, Effort};
use hiptrix_notation::Grid;

/// Two or more coins next to each other in a rank or a file.
#[derive(Clone, Debug)]
pub struct CoinString {
    pub cells: u64,
    /// The values, from left to right or from bottom to top.
    pub coins: Vec<u8>,
    pub difficulty: Difficulty,
}

impl CoinString {
    /// The effort of finding an equation for it, unless it has a routine one.
    pub fn discovery(&self) -> Option<Effort> {
        match self.difficulty {
            Difficulty::Routine(_) => None,
            Difficulty::Discovery(effort) => Some(effort),
        }
    }
}

/// Whether just one of a string's cells lacks its coin.
pub(crate) fn lacks_one(string: u64, coins: u64) -> bool {
    (string & !coins).is_power_of_two()
}

/// Every string of a deal, as its cells and its coins.
pub(crate) fn all(deal: &Grid<Option<u8>>, board: &Board) -> Vec<(u64, Vec<u8>)> {
    let mut strings = Vec::new();
    for first in ones(board.full()) {
        for (files, ranks) in [(1, 0), (0, 1)] {
            let mut cells = 0;
            let mut coins = Vec::new();
            for index in
                std::iter::successors(Some(first), |&index| board.offset(index, files, ranks))
            {
                cells |= 1 << index;
                coins.extend(deal.get(board.cell(index)).flatten());
                strings.extend((index != first).then(|| (cells, coins.clone())));
            }
        }
    }
    strings
}
