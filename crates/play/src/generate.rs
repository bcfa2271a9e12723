//! Making puzzles. Candidate i of a set depends only on the request and i, so whoever shares the
//! candidates out gets the same set.

use std::ops::Not;

use hiptrix_core::{Dice, breed};
use hiptrix_equation::Finder;
use hiptrix_hip::{FEWEST_PIECES, Hip, grading as hip};
use hiptrix_mathrix::grading::{self as mathrix, Builder, MOST_CELLS, Shuffler, Wishes};
use hiptrix_mathrix::{Deal, FULL_BOARD, MAX_SIDE, shuffled};
use hiptrix_notation::Size;
use serde::{Deserialize, Serialize};

use crate::{AsOptionalText, AsText, DailyGame, Error, Facts, Grade, RuleSet, Start, bad_input};

/// Raise it whenever a seed comes to give other puzzles, so that one set never mixes two methods.
pub const GENERATOR_METHOD: u32 = 2;
/// A deal of this size takes a few minutes.
pub const SMALL_BOARD: Size = Size { rows: 3, columns: 4 };
/// A set is no larger than this, as each of its puzzles is compared with every other.
const MOST_PUZZLES: u32 = 2000;
const MOST_CANDIDATES: u64 = 1 << 20;

/// Everything that decides a set. An option that the game does not have is an error.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct GenerateRequest {
    #[serde(with = "AsText")]
    pub game: DailyGame,
    #[serde(with = "AsText")]
    pub grade: Grade,
    pub count: u32,
    pub seed: u64,
    #[serde(default, with = "AsOptionalText")]
    pub board: Option<Size>,
    #[serde(default, with = "AsOptionalText")]
    pub rules: Option<RuleSet>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub whole_numbers: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub unique: bool,
    /// The most candidates to try.
    pub budget: Option<u64>,
}

/// A bred puzzle, which joins a set unless it is too like an earlier one. Stores hold its JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Candidate {
    #[serde(rename = "id", with = "AsText")]
    pub start: Start,
    pub score: u32,
    pub line: Vec<String>,
    /// Version 0.1 stored none.
    #[serde(default)]
    pub facts: Option<Facts>,
}

/// The result of a [`GenerateRequest`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PuzzleSet {
    #[serde(with = "AsText")]
    pub seed: u64,
    /// There are fewer puzzles than this if the budget ran out.
    pub asked: u32,
    /// The number of candidates tried.
    pub candidates: u64,
    pub puzzles: Vec<GeneratedPuzzle>,
}

/// One puzzle of a set. Its game, position and rules repeat what its id holds, for other programs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GeneratedPuzzle {
    #[serde(rename = "id", with = "AsText")]
    pub start: Start,
    #[serde(with = "AsText")]
    pub game: DailyGame,
    pub position: String,
    #[serde(with = "AsOptionalText")]
    pub rules: Option<RuleSet>,
    #[serde(with = "AsText")]
    pub grade: Grade,
    pub score: u32,
    pub line: Vec<String>,
    #[serde(default)]
    pub facts: Option<Facts>,
}

impl GenerateRequest {
    pub fn new(game: DailyGame, grade: Grade, count: u32, seed: u64) -> Self {
        Self {
            game,
            grade,
            count,
            seed,
            board: None,
            rules: None,
            whole_numbers: false,
            unique: false,
            budget: None,
        }
    }

    /// The most candidates to try, with the default filled in.
    pub fn most_candidates(&self) -> u64 {
        self.budget.unwrap_or(200 + 20 * u64::from(self.count))
    }

    fn board(&self) -> Size {
        self.board.unwrap_or(match self.game {
            DailyGame::Hip => hip::USUAL_BOARD,
            DailyGame::Mathrix => FULL_BOARD,
        })
    }

    /// Refuses a request that cannot be met. The other methods need one that passes.
    pub fn check(&self) -> Result<(), Error> {
        if !(1..=MOST_PUZZLES).contains(&self.count) {
            return Err(bad_input(format!("--count runs from 1 to {MOST_PUZZLES}")));
        }
        if self.most_candidates() > MOST_CANDIDATES {
            return Err(bad_input(format!("--budget goes up to {MOST_CANDIDATES} candidates")));
        }
        match self.game {
            DailyGame::Hip => self.check_hip(),
            DailyGame::Mathrix => self.check_mathrix(),
        }
    }

    fn check_hip(&self) -> Result<(), Error> {
        if self.rules.is_some() || self.whole_numbers {
            return Err(bad_input("--rules and --whole-numbers are for mathrix"));
        }
        let board = self.board();
        if !hip::SIDES.contains(&board.rows) || !hip::SIDES.contains(&board.columns) {
            let (least, most) = hip::SIDES.into_inner();
            return Err(bad_input(format!(
                "Hip puzzles are made on boards from {least}x{least} to {most}x{most}, not on {board}"
            )));
        }
        Ok(())
    }

    fn check_mathrix(&self) -> Result<(), Error> {
        if self.unique {
            return Err(bad_input("--unique is for hip, as a deal's coins can go in many orders"));
        }
        check_mathrix_board(self.board())
    }

    /// Breeds the start of the candidate with this number, which may come to nothing.
    pub fn breed(&self, candidate: u64) -> Option<Start> {
        let grade = self.grade;
        let dice = &mut self.dice(candidate);
        let board = self.board();
        let rules = self.rules.unwrap_or_default();
        let wishes = Wishes { board, rules, grade };
        match self.game {
            DailyGame::Hip => {
                breed(&mut hip::Breeder::new(board, grade, self.unique, dice), dice).map(Start::Hip)
            }
            DailyGame::Mathrix if rules == RuleSet::Sums => {
                breed(&mut Builder::new(wishes), dice).map(Start::from)
            }
            DailyGame::Mathrix => breed(&mut Shuffler(wishes), dice).map(Start::from),
        }
    }

    /// Finds one start for someone who is waiting, with no care to spread scores over the grade.
    pub fn breed_in_a_hurry(&self) -> Option<Start> {
        (0..self.most_candidates()).find_map(|candidate| match self.game {
            DailyGame::Hip => {
                let dice = &mut self.dice(candidate);
                let breeder = hip::Breeder::new(self.board(), self.grade, self.unique, dice);
                breed(&mut breeder.in_a_hurry(), dice).map(Start::Hip)
            }
            DailyGame::Mathrix => self.breed(candidate),
        })
    }

    /// Each grade has its own dice, or one seed's puzzles would be variations on each other.
    fn dice(&self, candidate: u64) -> Dice {
        Dice::new(self.seed, candidate << 2 | self.grade as u64)
    }

    /// Makes the finder for [`Self::complete`]. It remembers its work, so keep it for many candidates.
    pub fn finder(&self) -> Finder {
        let rules = mathrix::rules_of_line(self.rules.unwrap_or_default(), self.grade);
        // Children who know only + and − have not met negative numbers.
        let is_whole = self.whole_numbers || rules == RuleSet::Sums;
        if is_whole { Finder::in_whole_numbers(rules) } else { Finder::new(rules) }
    }

    /// Scores a bred start and finds its line, unless it has none that this request allows.
    pub fn complete(&self, start: Start, finder: &mut Finder) -> Option<Candidate> {
        let (score, line) = match &start {
            Start::Hip(grid) => {
                let game = Hip::new(grid, FEWEST_PIECES).ok()?;
                let line = hip::likeliest_line(&game)?;
                (hip::score(&game), line.iter().map(ToString::to_string).collect())
            }
            Start::Mathrix(coins, rules) => {
                let deal = Deal { coins: coins.clone(), rules: *rules, finish: None };
                let line = deal.line(finder)?;
                (deal.score()?, line.iter().map(ToString::to_string).collect())
            }
        };
        Some(Candidate { start, score, line, facts: None })
    }

    /// Makes the result, from the candidates that were accepted out of so many tried.
    pub fn puzzle_set(&self, tried: u64, accepted: Vec<Candidate>) -> PuzzleSet {
        let puzzle = |Candidate { start, score, line, facts }| GeneratedPuzzle {
            game: start.game(),
            position: start.position(),
            rules: start.rules(),
            grade: self.grade,
            start,
            score,
            line,
            facts,
        };
        let puzzles = accepted.into_iter().map(puzzle).collect();
        PuzzleSet { seed: self.seed, asked: self.count, candidates: tried, puzzles }
    }
}

/// Refuses a board on which no Mathrix puzzle is made.
pub fn check_mathrix_board(board: Size) -> Result<(), Error> {
    if board.cells() > MOST_CELLS || board.longer_side() > MAX_SIDE {
        return Err(bad_input(format!(
            "a puzzle is dealt from {MOST_CELLS} coins, with sides of up to {MAX_SIDE}, so {board} is too large"
        )));
    }
    if board.cells() <= 1 {
        return Err(bad_input("one coin is no puzzle"));
    }
    Ok(())
}

/// Shuffles a full deal until it can be won. It has no particular grade.
pub fn solvable_deal(seed: u64) -> Start {
    let mut dice = Dice::new(seed, 0);
    loop {
        let deal = Deal::of(shuffled(FULL_BOARD, &mut dice));
        if deal.score().is_some() {
            return deal.into();
        }
    }
}
