//! What makes a Hip position worth playing.

use hiptrix_core::grade::{Grade, distance_from};
use hiptrix_core::{Breed, Dice, ones};
use hiptrix_notation::{Grid, Mark, Size};

use super::player::Tilt;
use super::survey::{Choice, Survey};
use crate::Hip;

/// Puzzles are bred on this board only.
pub const BOARD: Size = Size { rows: 6, columns: 6 };
/// Weighs one unmet wish against points of score.
const PER_FLAW: u32 = 8;
/// A treacherous puzzle has no more solutions than this, so that its path is narrow.
const MOST_SOLUTIONS: u64 = 24;
const UNSOLVABLE: u32 = 1000;

struct Recipe {
    pieces: [u64; 2],
    fewest_moves: u8,
    fewest_first_moves: usize,
    /// No harder square may be unavoidable.
    tilt: Tilt,
    /// The most tempting first move loses, most others do too, and some hide it for three moves.
    is_treacherous: bool,
}

const RECIPES: [Recipe; 4] = [
    Recipe {
        pieces: [6, 7],
        fewest_moves: 3,
        fewest_first_moves: 2,
        tilt: Tilt::Diamond,
        is_treacherous: false,
    },
    Recipe {
        pieces: [7, 8],
        fewest_moves: 4,
        fewest_first_moves: 3,
        tilt: Tilt::Diamond,
        is_treacherous: false,
    },
    Recipe {
        pieces: [9, 10],
        fewest_moves: 5,
        fewest_first_moves: 4,
        tilt: Tilt::Skew,
        is_treacherous: true,
    },
    Recipe {
        pieces: [10, 11],
        fewest_moves: 6,
        fewest_first_moves: 5,
        tilt: Tilt::Skew,
        is_treacherous: true,
    },
];

pub struct Breeder {
    game: Hip,
    grade: Grade,
}

impl Breeder {
    pub fn new(grade: Grade) -> Self {
        Self { game: Hip::on(BOARD).expect("Hip is played on 6×6"), grade }
    }

    fn recipe(&self) -> &'static Recipe {
        &RECIPES[self.grade as usize]
    }

    /// Adds a piece that completes no square.
    fn add(&self, pieces: u64, dice: &mut Dice) -> u64 {
        let free = ones(self.game.board().full() & !pieces).map(|cell| pieces | 1 << cell);
        let free: Vec<u64> = free.filter(|&more| !self.game.has_square(more)).collect();
        dice.pick(&free).copied().unwrap_or(pieces)
    }
}

impl Breed for Breeder {
    type Draft = u64;
    type Start = Grid<Mark>;

    fn draft(&self, dice: &mut Dice) -> u64 {
        let pieces = self.recipe().pieces[dice.below(2) as usize];
        (0..pieces).fold(0, |pieces, _| self.add(pieces, dice))
    }

    fn vary(&self, &pieces: &u64, dice: &mut Dice) -> u64 {
        let lifted = dice.pick(&Vec::from_iter(ones(pieces))).map_or(0, |cell| 1 << cell);
        self.add(pieces ^ lifted, dice)
    }

    fn miss(&mut self, &pieces: &u64) -> u32 {
        let mut survey = Survey::new(&self.game);
        let recipe = self.recipe();
        let facts = survey.facts(pieces);
        let choices = survey.choices(pieces).unwrap_or_default();
        if facts.solutions == 0 {
            return UNSOLVABLE - u32::from(facts.longest);
        }
        let (winning, losing): (Vec<_>, Vec<_>) = choices.iter().partition(|choice| choice.wins());
        let most_appeal = |choices: &[&Choice]| choices.iter().map(|choice| choice.appeal).max();
        let flaws = [
            losing.is_empty(),
            facts.shortest < recipe.fewest_moves,
            choices.len() < recipe.fewest_first_moves,
            facts.tilt > recipe.tilt,
            recipe.is_treacherous && most_appeal(&losing) <= most_appeal(&winning),
            self.grade == Grade::Easy && most_appeal(&losing) > most_appeal(&winning),
            recipe.is_treacherous && facts.solutions > MOST_SOLUTIONS,
            recipe.is_treacherous && 3 * winning.len() > choices.len(),
            recipe.is_treacherous && losing.iter().all(|choice| choice.facts.longest < 3),
        ];
        let flaws = flaws.into_iter().filter(|&is_flawed| is_flawed).count() as u32;
        distance_from(self.grade, facts.outlook.score()) + PER_FLAW * flaws
    }

    fn start(&self, &pieces: &u64) -> Grid<Mark> {
        self.game.board().grid(pieces)
    }
}
