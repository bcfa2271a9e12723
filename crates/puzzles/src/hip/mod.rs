//! Hip puzzles.

mod breeder;
mod player;
mod reasons;
mod survey;

use hiptrix_games::Game;
use hiptrix_games::hip::Hip;
use hiptrix_notation::Step;

use crate::Grading;
pub use breeder::Breeder;
use survey::Survey;

/// The game's start must be solvable. `wins` decides a position too large to survey, if it can.
pub fn grade(game: &Hip, wins: impl Fn(u64) -> Option<bool>) -> Grading {
    Grading::new(score(game), reasons::reasons(game, wins))
}

pub fn score(game: &Hip) -> u32 {
    let turned = game.board().grid(game.start()).canonical();
    let turned = Hip::new(&turned, game.goal()).expect("a turned board is a board");
    Survey::new(&turned).outlook(turned.start()).score()
}

/// The winning line that the simulated player is likeliest to find, if the start can be surveyed.
pub fn likeliest_line(game: &Hip) -> Option<Vec<Step>> {
    let (mut survey, mut position, mut line) = (Survey::new(game), game.start(), Vec::new());
    while let Some(choice) =
        survey.choices(position)?.into_iter().max_by_key(|choice| choice.share())
    {
        line.push(choice.step);
        position = choice.after;
    }
    game.meets_goal(position).then_some(line)
}
