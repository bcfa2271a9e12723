//! Breeding a deal of any coins, by building it backward from its last coin. Under `sums`, hardly
//! any true deal can be won.

use hiptrix_core::grade::Grade;
use hiptrix_core::score::draw;
use hiptrix_core::{Board, Breed, Dice, ones};
use hiptrix_equation::table::{self, Difficulty};

use super::Wishes;
use crate::strings::{self, lacks_one};
use crate::{Deal, VALUES};

/// How often a coin is laid by a pair, by a longer routine string, and by a discovery.
const PAIR: u64 = 1;
const ROUTINE: u64 = 12;
const DISCOVERY: u64 = 2;

pub struct Builder {
    wishes: Wishes,
    /// Sums and differences give only multiples of this coin, so any but 1 and 2 makes a dull deal.
    last_coin: u8,
    board: Board,
    /// The cells of every string of the full board.
    strings: Vec<u64>,
}

/// The index of each coin's cell, with its value, from the last coin of the game to the first.
type Laid = Vec<(usize, u8)>;

impl Builder {
    pub fn new(wishes: Wishes, last_coin: u8) -> Self {
        let blank = wishes.deal(std::iter::repeat(0));
        let board = blank.board().expect("the board was checked");
        let strings = strings::all(&blank.coins, &board).into_iter().map(|(cells, _)| cells);
        Self { strings: strings.collect(), wishes, last_coin, board }
    }

    /// Lays coins that each complete an equation, until the board is full.
    fn complete(&self, mut laid: Laid, dice: &mut Dice) -> Laid {
        if laid.is_empty() {
            let cells = Vec::from_iter(ones(self.board.full()));
            laid.extend(dice.pick(&cells).map(|&cell| (cell, self.last_coin)));
        }
        while let Some(coin) = draw(dice, &self.options(&laid)) {
            laid.push(coin);
        }
        laid
    }

    /// Each coin that could be laid next, once for each string that allows it, with a weight.
    fn options(&self, laid: &Laid) -> Vec<((usize, u8), u64)> {
        let mut values = values_by_cell(laid);
        let coins: u64 = laid.iter().map(|&(cell, _)| 1 << cell).sum();
        let mut options = Vec::new();
        for &string in self.strings.iter().filter(|&&string| lacks_one(string, coins)) {
            let gap = (string & !coins).trailing_zeros() as usize;
            for value in 0..VALUES as u8 {
                values[gap] = value;
                let reading: Vec<u8> = ones(string).map(|cell| values[cell]).collect();
                options.extend(self.weight(&reading).map(|weight| ((gap, value), weight)));
            }
        }
        options
    }

    fn weight(&self, coins: &[u8]) -> Option<u64> {
        match table::difficulty(coins, self.wishes.rules)? {
            Difficulty::Routine(_) if coins.len() == 2 => Some(PAIR),
            Difficulty::Routine(_) => Some(ROUTINE),
            Difficulty::Discovery(effort) => {
                let is_allowed = self.wishes.grade > Grade::Easy && effort <= self.wishes.ceiling();
                is_allowed.then_some(DISCOVERY)
            }
        }
    }
}

fn values_by_cell(laid: &Laid) -> [u8; 64] {
    let mut values = [0; 64];
    for &(cell, value) in laid {
        values[cell] = value;
    }
    values
}

impl Breed for Builder {
    type Draft = Laid;
    type Start = Deal;

    const CHANGES: u32 = 400;

    fn draft(&self, dice: &mut Dice) -> Laid {
        self.complete(Vec::new(), dice)
    }

    /// Keeps the end of the game, and builds its beginning again.
    fn vary(&self, laid: &Laid, dice: &mut Dice) -> Laid {
        let kept = dice.below(laid.len() as u64) as usize;
        self.complete(laid[..kept].to_vec(), dice)
    }

    fn miss(&mut self, laid: &Laid) -> u32 {
        self.wishes.miss(&self.start(laid))
    }

    fn start(&self, laid: &Laid) -> Deal {
        let values = values_by_cell(laid);
        self.wishes.deal(ones(self.board.full()).map(|cell| values[cell]))
    }
}
