//! How hard people find a Hip position, and how to breed one of a wanted grade.

mod breeder;
mod forecast;
mod player;
mod reasons;
mod survey;

use std::cmp::Reverse;

use crate::Hip;
use hiptrix_core::Game;
use hiptrix_core::grade::{Grading, grading};
use hiptrix_core::solver::{DEFAULT_MEMORY, Solver};
use hiptrix_notation::Step;

pub use breeder::{Breeder, SIDES, USUAL_BOARD};
use forecast::Forecast;
use survey::{Choice, Survey};

#[derive(Debug, thiserror::Error)]
#[error("this position is too large to grade: the solver cannot decide it")]
pub struct TooLargeToGrade;

/// Grades the game's start, or gives `None` if it cannot be solved.
pub fn grade(game: &Hip, solver: &Solver) -> Result<Option<Grading>, TooLargeToGrade> {
    if !solver.decide(game).ok_or(TooLargeToGrade)? {
        return Ok(None);
    }
    let forecast = Forecast::of(game, solver.memory);
    let reasons = reasons::reasons(game, &forecast, solver);
    Ok(Some(grading(forecast.outlook.score(), reasons)))
}

/// Scores a start that is known to have a solution.
pub fn score(game: &Hip) -> u32 {
    Forecast::of(game, DEFAULT_MEMORY).outlook.score()
}

/// The number of solutions and the moves of the shortest, if the start can be surveyed.
pub fn solutions_and_shortest(game: &Hip, memory: u64) -> Option<(u64, u8)> {
    let mut survey = Survey::within(game, memory);
    let facts = survey.covers(game.start()).then(|| survey.facts(game.start()))?;
    Some((facts.solutions, facts.shortest))
}

/// The win that a grade is about, if the start can be surveyed. Each move needs no harder square than
/// the position does, and is otherwise the one that the simulated player is likeliest to win by.
pub fn graded_line(game: &Hip) -> Option<Vec<Step>> {
    let mut survey = Survey::new(game);
    let mut position = game.start();
    let mut line = Vec::new();
    loop {
        let winning = survey.choices(position)?.into_iter().filter(Choice::wins);
        let Some(choice) = winning.max_by_key(|choice| (Reverse(choice.tilt()), choice.share()))
        else {
            return game.meets_goal(position).then_some(line);
        };
        line.push(choice.step);
        position = choice.after;
    }
}
