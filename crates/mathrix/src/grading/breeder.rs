//! What makes a deal worth playing.

use hiptrix_core::grade::{Grade, LEAST_GENERATED_SCORE, distance_from};
use hiptrix_core::{Breed, Dice};
use hiptrix_equation::RuleSet;
use hiptrix_equation::table::Effort;
use hiptrix_notation::{Grid, Size};

use super::GAMES;
use crate::{Deal, VALUES};

/// A piecepack's coins. A smaller board is dealt from the same set.
pub const MOST_CELLS: usize = 24;
/// A first look at a deal plays so few games.
const QUICK_GAMES: u64 = 4;
const UNSOLVABLE: u32 = 1000;
/// Weighs one finishing cell too many or too few against points of score.
const PER_FINISH: u32 = 2;
/// A smaller board may be as easy as it likes.
const SMALL_CELLS: usize = 12;

struct Recipe {
    /// The most that one equation may demand, so that no puzzle hangs on a freak.
    effort: Effort,
    /// The least and the most cells of 24 that can be the finish. They decide how soon a player who
    /// works backward finds a way in.
    finishes: [u32; 2],
}

const RECIPES: [Recipe; 4] = [
    Recipe { effort: 40, finishes: [8, 24] },
    Recipe { effort: 52, finishes: [5, 24] },
    Recipe { effort: 66, finishes: [0, 6] },
    Recipe { effort: 82, finishes: [0, 3] },
];

/// The rules that a puzzle's line keeps to. An easy one needs nothing beyond arithmetic.
pub fn rules_of_line(rules: RuleSet, grade: Grade) -> RuleSet {
    if grade == Grade::Easy { RuleSet::Arithmetic } else { rules }
}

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
    type Start = Deal;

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
        let recipe = &RECIPES[self.grade as usize];
        let rules = rules_of_line(self.rules, self.grade);
        let fair = Deal { rules, ..deal.clone() }.game(recipe.effort);
        let stranded = fair.nearest_miss().map_or(0, |(_, missed)| missed.len() as u32);
        if stranded > 0 {
            return UNSOLVABLE + stranded;
        }
        let finishes = fair.finishes().count_ones();
        let [least, most] = recipe.finishes;
        let least = least * self.board.cells() as u32 / MOST_CELLS as u32;
        let flaws = PER_FINISH * finishes.abs_diff(finishes.clamp(least, most));
        let miss = |games| match deal.score_by(games) {
            Some(score) if self.board.cells() < SMALL_CELLS => {
                distance_from(self.grade, score.max(LEAST_GENERATED_SCORE))
            }
            score => score.map_or(UNSOLVABLE, |score| distance_from(self.grade, score)),
        };
        match flaws + miss(QUICK_GAMES) {
            0 => miss(GAMES),
            far => far,
        }
    }

    fn start(&self, coins: &Self::Draft) -> Deal {
        self.deal(coins)
    }
}
