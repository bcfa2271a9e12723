//! What makes a deal worth playing.

use hiptrix_equation::RuleSet;
use hiptrix_equation::table::Effort;
use hiptrix_games::mathrix::VALUES;
use hiptrix_games::{Dice, Game};
use hiptrix_notation::{Grid, Size};

use super::Deal;
use crate::{Breed, Grade, Start};

/// A piecepack's coins. A smaller board is dealt from the same set.
pub const MOST_CELLS: usize = 24;
/// A first look at a deal plays so few games.
const QUICK_GAMES: u64 = 4;
const UNSOLVABLE: u32 = 1000;
/// By grade, the most effort that one equation may demand, so that no puzzle hangs on a freak.
const FAIR_EFFORT: [Effort; 4] = [36, 52, 66, 82];

pub struct Breeder {
    pub board: Size,
    pub rules: RuleSet,
    pub grade: Grade,
}

impl Breeder {
    fn deal(&self, coins: &[u8; MOST_CELLS]) -> Deal {
        let mut coins = coins.iter().copied();
        let coins = Grid::from_fn(self.board.rows, self.board.columns, |_| coins.next());
        Deal { coins, rules: self.rules, finish: None }
    }
}

impl Breed for Breeder {
    type Draft = [u8; MOST_CELLS];

    fn draft(&self, dice: &mut Dice) -> Self::Draft {
        let mut coins = std::array::from_fn(|place| (place % VALUES) as u8);
        dice.shuffle(&mut coins);
        coins
    }

    fn vary(&self, coins: &Self::Draft, dice: &mut Dice) -> Self::Draft {
        let mut coins = *coins;
        let on_board = dice.below(self.board.cells() as u64) as usize;
        coins.swap(on_board, dice.below(MOST_CELLS as u64) as usize);
        coins
    }

    fn miss(&mut self, coins: &Self::Draft) -> u32 {
        let deal = self.deal(coins);
        let fair = deal.game(FAIR_EFFORT[self.grade as usize]);
        let stranded = fair.nearest_miss().map_or(0, |(_, missed)| missed.len() as u32);
        if stranded > 0 || fair.pieces(fair.start()) == 1 {
            return UNSOLVABLE + stranded;
        }
        let miss = |score: Option<u32>| score.map_or(UNSOLVABLE, |score| self.grade.miss(score));
        match miss(deal.score_by(QUICK_GAMES)) {
            0 => miss(deal.score()),
            far => far,
        }
    }

    fn start(&self, coins: &Self::Draft) -> Start {
        Start::Mathrix(self.deal(coins).coins, self.rules)
    }
}
