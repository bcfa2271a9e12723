//! What makes a Hip position worth playing.

use std::ops::RangeInclusive;

use hiptrix_core::grade::{Grade, scores_of};
use hiptrix_core::score::distance;
use hiptrix_core::{Breed, Dice, ones};
use hiptrix_notation::{Grid, Mark, Size};

use super::player::Tilt;
use super::survey::{Choice, Survey};
use crate::Hip;
use crate::likeness::is_cramped;

/// Thompson's board.
pub const USUAL_BOARD: Size = Size { rows: 6, columns: 6 };
/// The sides of the boards that puzzles are bred on.
pub const SIDES: RangeInclusive<u8> = 4..=8;
/// Weighs one unmet wish against points of score.
const PER_FLAW: u32 = 8;
/// A hard or expert puzzle has no more solutions than this, so that its path is narrow.
const MOST_SOLUTIONS: u64 = 24;
const UNSOLVABLE: u32 = 1000;
/// A grade's puzzles spread over so many scores, as each aims for one part of them.
const SCORES: u32 = 20;
const PARTS: u32 = 4;

/// The least score that a puzzle may have. Below it there is hardly anything to do.
const LEAST_SCORE: u32 = 5;

struct Recipe {
    pieces: RangeInclusive<u64>,
    fewest_moves: u8,
    fewest_first_moves: usize,
    /// No harder square may be unavoidable.
    tilt: Tilt,
}

static RECIPES: [Recipe; 4] = [
    Recipe { pieces: 6..=9, fewest_moves: 3, fewest_first_moves: 2, tilt: Tilt::Diamond },
    Recipe { pieces: 7..=9, fewest_moves: 4, fewest_first_moves: 3, tilt: Tilt::Diamond },
    Recipe { pieces: 8..=10, fewest_moves: 5, fewest_first_moves: 4, tilt: Tilt::Skew },
    Recipe { pieces: 9..=11, fewest_moves: 6, fewest_first_moves: 5, tilt: Tilt::Skew },
];

/// Gives one of so many equal parts of a grade's [`SCORES`] scores.
fn scores_in(grade: Grade, part: u32, parts: u32) -> RangeInclusive<u32> {
    let least = LEAST_SCORE.max(*scores_of(grade).start()) + part * SCORES / parts;
    least..=least + SCORES / parts - 1
}

pub struct Breeder {
    game: Hip,
    grade: Grade,
    scores: RangeInclusive<u32>,
    /// The puzzle must have exactly one solution.
    is_unique: bool,
    has_few_pieces: bool,
    /// The board has so few positions of a grade that any with a wrong first move will do.
    is_cramped: bool,
}

impl Breeder {
    pub fn new(board: Size, grade: Grade, is_unique: bool, dice: &mut Dice) -> Self {
        let is_cramped = is_cramped(board);
        // A scarce puzzle is welcome with any score of its grade.
        let parts = if is_unique || is_cramped { 1 } else { PARTS };
        let scores = scores_in(grade, dice.below(parts.into()) as u32, parts);
        let game = Hip::on(board).expect("the board was checked");
        // More pieces give a great many solutions.
        Self { game, grade, scores, is_unique, has_few_pieces: is_unique, is_cramped }
    }

    /// Takes any score of the grade, and few pieces. High scores and full boards take far longer.
    pub fn in_a_hurry(self) -> Self {
        Self { scores: scores_in(self.grade, 0, 1), has_few_pieces: true, ..self }
    }

    fn recipe(&self) -> &'static Recipe {
        &RECIPES[self.grade as usize]
    }

    /// Adds a piece that completes no square.
    fn add(&self, pieces: u64, dice: &mut Dice) -> u64 {
        let free = ones(self.game.board().full() & !pieces).map(|cell| pieces | 1 << cell);
        let free: Vec<u64> = free.filter(|&more| self.game.any_square(more).is_none()).collect();
        dice.pick(&free).copied().unwrap_or(pieces)
    }
}

impl Breed for Breeder {
    type Draft = u64;
    type Start = Grid<Mark>;

    const CHANGES: u32 = 300;

    fn draft(&self, dice: &mut Dice) -> u64 {
        let (least, most) = self.recipe().pieces.clone().into_inner();
        let most = if self.has_few_pieces { least + 1 } else { most };
        // A board over half full has a great many solutions.
        let half_full = u64::from(self.game.board().full().count_ones()) / 2;
        let pieces = (least + dice.below(most + 1 - least)).min(half_full);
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
        // In a treacherous puzzle most first moves lose, the most tempting among them, and some hide
        // it for three moves.
        let is_treacherous = self.grade >= Grade::Hard;
        let flaws = [
            facts.shortest < recipe.fewest_moves,
            choices.len() < recipe.fewest_first_moves,
            facts.tilt > recipe.tilt,
            is_treacherous && most_appeal(&losing) <= most_appeal(&winning),
            self.grade == Grade::Easy && most_appeal(&losing) > most_appeal(&winning),
            is_treacherous && facts.solutions > MOST_SOLUTIONS,
            is_treacherous && 3 * winning.len() > choices.len(),
            is_treacherous && losing.iter().all(|choice| choice.facts.longest < 3),
        ];
        let flaws = flaws.into_iter().filter(|&is_flawed| is_flawed && !self.is_cramped).count();
        let flaws = flaws as u32 + u32::from(losing.is_empty());
        // Each halving of the solutions is a step toward having one.
        let halvings = if self.is_unique { facts.solutions.next_power_of_two().ilog2() } else { 0 };
        distance(facts.outlook.score(), &self.scores) + PER_FLAW * (flaws + halvings)
    }

    fn start(&self, &pieces: &u64) -> Grid<Mark> {
        self.game.board().grid(pieces)
    }
}
