//! Breeding a true deal, by swapping the coins of a piecepack.

use hiptrix_core::{Breed, Dice};

use super::Wishes;
use crate::{Deal, VALUES};

/// A piecepack's coins. A smaller board is dealt from the same set.
pub const MOST_CELLS: usize = 24;

pub struct Shuffler(pub Wishes);

impl Breed for Shuffler {
    type Draft = [u8; MOST_CELLS];
    type Start = Deal;

    const CHANGES: u32 = 3000;

    fn draft(&self, dice: &mut Dice) -> Self::Draft {
        let mut coins = std::array::from_fn(|place| (place % VALUES) as u8);
        dice.shuffle(&mut coins);
        coins
    }

    fn vary(&self, coins: &Self::Draft, dice: &mut Dice) -> Self::Draft {
        let mut coins = *coins;
        let on_board = dice.below(self.0.board.cells() as u64) as usize;
        coins.swap(on_board, dice.below(MOST_CELLS as u64) as usize);
        coins
    }

    fn miss(&mut self, coins: &Self::Draft) -> u32 {
        self.0.miss(&self.start(coins))
    }

    fn start(&self, coins: &Self::Draft) -> Deal {
        self.0.deal(*coins)
    }
}
