//! Making puzzles.

use hiptrix_play::{GenerateRequest, GeneratedPuzzle};

use crate::{Error, Facts, GameKind, Grade, RuleSet, RunOptions, Size};

/// Which puzzles to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// How many. The default is 1.
    pub count: u32,
    /// The same seed gives the same puzzles. The default is 0.
    pub seed: u64,
    /// Hip: 4×4 to 8×8, and by default 6×6. Mathrix: up to 24 cells, and by default 4×6.
    pub board: Option<Size>,
    /// Mathrix: the operations allowed. The default is classic.
    pub rules: Option<RuleSet>,
    /// Mathrix: give lines with no fraction or negative number.
    pub whole_numbers: bool,
    /// Hip: make puzzles with exactly one solution.
    pub unique: bool,
    /// The most candidates to try. The default is 200, and 20 for each puzzle.
    pub budget: Option<u64>,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        Self {
            count: 1,
            seed: 0,
            board: None,
            rules: None,
            whole_numbers: false,
            unique: false,
            budget: None,
        }
    }
}

/// A puzzle that [`generate()`] made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// Its permanent id, which [`Puzzle::from_id`](crate::Puzzle::from_id) takes.
    pub id: String,
    /// Its rows, top rank first, joined by `/`.
    pub position: String,
    /// Higher is harder.
    pub score: u32,
    /// The moves of a solution.
    pub line: Vec<String>,
    /// What is exactly known about it.
    pub facts: Facts,
}

/// Makes Hip or Mathrix puzzles of one grade, all different. It gives fewer than were asked for if
/// the budget runs out.
pub fn generate(
    game: GameKind,
    grade: Grade,
    options: &GenerateOptions,
    run: &RunOptions,
) -> Result<Vec<Generated>, Error> {
    let GenerateOptions { count, seed, board, rules, whole_numbers, unique, budget } = *options;
    let game = game.try_into()?;
    let request =
        GenerateRequest { game, grade, count, seed, board, rules, whole_numbers, unique, budget };
    let generated = |GeneratedPuzzle { start, position, score, line, facts, .. }| Generated {
        id: start.id(),
        position,
        score,
        line,
        facts: facts.unwrap_or_default(),
    };
    Ok(run.answer(&request)?.puzzles.into_iter().map(generated).collect())
}
