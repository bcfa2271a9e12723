//! How the simulated player fares from a start: exactly if it can be surveyed, or else by sampling.

use hiptrix_core::score::{CERTAIN, Chance, draw};
use hiptrix_core::{Dice, Game};

use super::player::{Sight, time_to_move};
use super::survey::{Outlook, Survey};
use crate::Hip;

/// A sampled game is played down to so many pieces, and the survey takes it from there.
const SAMPLED_DOWN_TO: u8 = 11;
/// Sampling goes on until so many games could still be won at that point, within these bounds.
const ENOUGH_HOPEFUL: u64 = 8;
const FEWEST_GAMES: u64 = 400;
const MOST_GAMES: u64 = 3200;
/// The start is known to have a win, so one game with this typical chance is added to the sample.
/// The score then rises smoothly to a limit as the sampled wins dwindle to none.
const TYPICAL_CHANCE: Chance = CERTAIN >> 6;

pub(super) enum Basis {
    Exact,
    Sampled,
    /// Too few of so many games came near a win, so the true chance may be far less.
    Bound {
        games: u64,
    },
}

pub(super) struct Forecast {
    pub outlook: Outlook,
    pub basis: Basis,
}

impl Forecast {
    /// Takes the start in its canonical form, so that its rotations and reflections score alike.
    pub fn of(game: &Hip, memory: u64) -> Self {
        let turned = game.board().grid(game.start()).canonical();
        let game = &Hip::new(&turned, game.goal()).expect("a turned board is a board");
        let mut survey = Survey::within(game, memory);
        if survey.covers(game.start()) {
            return Self { outlook: survey.facts(game.start()).outlook, basis: Basis::Exact };
        }
        let mut total = Outlook { chance: TYPICAL_CHANCE, ..Outlook::default() };
        let mut games = 0;
        let mut hopeful = 0;
        while games < FEWEST_GAMES || hopeful < ENOUGH_HOPEFUL && games < MOST_GAMES {
            let player = play(game, &mut survey, games);
            total.chance += player.chance;
            total.time += player.time;
            hopeful += u64::from(player.chance > 0);
            games += 1;
        }
        Self {
            outlook: Outlook { chance: total.chance / games, time: total.time / games, ..total },
            basis: if hopeful < ENOUGH_HOPEFUL { Basis::Bound { games } } else { Basis::Sampled },
        }
    }
}

/// Plays the sampled game with this number.
fn play(game: &Hip, survey: &mut Survey, index: u64) -> Outlook {
    let mut dice = Dice::new(0, index);
    let mut position = game.start();
    let mut time = 0;
    while game.pieces(position) > SAMPLED_DOWN_TO {
        let moves = game.legal(position).into_iter();
        let sights: Vec<_> =
            moves.map(|(step, after)| (after, Sight::of(game, position, step))).collect();
        let weighted: Vec<_> =
            sights.iter().map(|&(after, sight)| (after, sight.appeal(false))).collect();
        let Some(after) = draw(&mut dice, &weighted) else { break };
        time += time_to_move(sights.iter().map(|(_, sight)| sight.visibility).sum());
        position = after;
    }
    let rest = survey.facts(position).outlook;
    Outlook { time: time + rest.time, ..rest }
}
