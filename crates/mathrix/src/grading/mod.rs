//! How hard people find a deal, and how to breed one of a wanted grade.

mod breeder;
mod player;
mod reasons;

use crate::{Deal, Mathrix};
use hiptrix_core::Game;
use hiptrix_equation::Finder;
use hiptrix_equation::table::{self, Effort};
use hiptrix_notation::Removal;

pub use breeder::{Breeder, MOST_CELLS, rules_of_line};
use hiptrix_core::grade::{Grading, grading};
use hiptrix_core::score::{BIT, log2, points};
use player::Player;

/// The games that a score rests on.
const GAMES: u64 = 48;
/// The player knows every equation up to this effort, and up to a little more than the deal demands.
const COMFORT: Effort = 40;
const SLACK: Effort = 5;
/// The bits that score nothing.
const FLOOR: u64 = 13 * BIT + BIT / 5;

impl Deal {
    /// Sets up the game with no equation that takes more than `most` effort.
    fn game(&self, most: Effort) -> Mathrix {
        self.game_by(|coins| table::effort(coins, self.rules).filter(|&effort| effort <= most))
    }

    fn game_by(&self, effort: impl Fn(&[u8]) -> Option<Effort>) -> Mathrix {
        Mathrix::with_costs(self.clone(), effort).expect("the deal was checked")
    }

    fn canonical(&self) -> Self {
        let marked = self.coins.map(|cell, coin| (coin, Some(cell) == self.finish)).canonical();
        let finish = marked.cells().find(|(_, (_, is_finish))| *is_finish).map(|(cell, _)| cell);
        Self { coins: marked.map(|_, (coin, _)| coin), rules: self.rules, finish }
    }

    /// The game as the simulated player knows it, and the efforts of its easiest line.
    fn known(&self) -> Option<(Mathrix, Vec<Effort>)> {
        let line = self.game(Effort::MAX).priced_solution()?;
        let efforts: Vec<Effort> = line.into_iter().map(|(_, effort)| effort).collect();
        let hardest = efforts.iter().copied().fold(COMFORT, Effort::max);
        Some((self.game(hardest + SLACK), efforts))
    }

    /// Scores the time to find the easiest line's equations, taken again for each setback.
    fn score_by(&self, games: u64) -> Option<u32> {
        let (game, efforts) = self.canonical().known()?;
        let time = efforts.iter().map(|&effort| player::time_to_find(effort)).sum();
        let attempts = log2(games + Player::new(&game).setbacks(games)) - log2(games);
        Some(points(log2(time) + attempts, FLOOR))
    }

    /// Gives `None` if the deal cannot be solved.
    pub fn score(&self) -> Option<u32> {
        self.score_by(GAMES)
    }

    /// Gives `None` if the deal cannot be solved. The reasons quote `solutions`, if it is known.
    pub fn grade(&self, solutions: Option<u128>) -> Option<Grading> {
        Some(grading(self.score()?, reasons::reasons(&self.canonical(), solutions)))
    }

    /// The easiest line in equations that `finder` finds.
    pub fn line(&self, finder: &mut Finder) -> Option<Vec<Removal>> {
        // The finder is slow beside the table, so it is asked only about the strings of a line.
        let mut unfound: Vec<Vec<u8>> = Vec::new();
        'line: loop {
            let usable = |coins: &[u8]| !unfound.iter().any(|other| other == coins);
            let game =
                self.game_by(|coins| table::effort(coins, self.rules).filter(|_| usable(coins)));
            let mut coins = game.start();
            let mut line = Vec::new();
            for take in game.simplest_solution()? {
                let string = &game.simplest(coins, take)?.coins;
                let Some((equation, _)) = finder.simplest(string) else {
                    unfound.push(string.clone());
                    continue 'line;
                };
                line.push(Removal { equation: Some(equation.to_string()), cell: take.0 });
                coins = game.play(coins, take).ok()?;
            }
            return Some(line);
        }
    }
}
