//! The sentences that explain a grade to an editor.

use hiptrix_core::Game;
use hiptrix_core::score::{CERTAIN, Chance, first_moves, log2, odds};
use hiptrix_core::solver::Solver;
use hiptrix_notation::{counted, grouped};

use super::forecast::{Basis, Forecast};
use super::player::Tilt;
use super::survey::{Choice, Survey};
use crate::Hip;

/// A grade says how many first moves win only if each is decided within so many positions.
const FIRST_MOVE_BUDGET: u64 = 1 << 20;

pub(super) fn reasons(game: &Hip, forecast: &Forecast, solver: &Solver) -> Vec<String> {
    let mut survey = Survey::within(game, solver.memory);
    let start = game.start();
    let mut reasons = match survey.choices(start) {
        Some(choices) => surveyed(&mut survey, start, &choices),
        None => Vec::from_iter(searched(game, solver)),
    };
    let share = |chance: Chance| match chance {
        0 => "too few games to measure".to_owned(),
        _ => odds(log2(CERTAIN) - log2(chance)),
    };
    let (luck, chance) = (share(forecast.outlook.luck), share(forecast.outlook.chance));
    reasons.push(match forecast.basis {
        Basis::Exact => format!("random play wins {luck}, and the simulated player {chance}"),
        Basis::Sampled => format!(
            "with so many pieces, the score is from sampled games, and the simulated player wins {chance}"
        ),
        Basis::Bound { games } => format!(
            "the score is a lower bound: the simulated player goes wrong later on in nearly all of {} sampled games",
            grouped(games)
        ),
    });
    reasons
}

/// Says how many first moves win from a start that is too large to survey.
fn searched(game: &Hip, solver: &Solver) -> Option<String> {
    let solver = Solver { budget: FIRST_MOVE_BUDGET, ..*solver };
    let wins = |(_, after)| solver.decide(&Hip::new(&game.board().grid(after), game.goal()).ok()?);
    let all: Vec<bool> = game.legal(game.start()).into_iter().map(wins).collect::<Option<_>>()?;
    Some(first_moves(all.iter().filter(|&&wins| wins).count(), all.len()))
}

fn surveyed(survey: &mut Survey, start: u64, choices: &[Choice]) -> Vec<String> {
    let facts = survey.facts(start);
    let (winning, losing): (Vec<_>, Vec<_>) = choices.iter().partition(|choice| choice.wins());
    let mut first = first_moves(winning.len(), choices.len());
    first += match (winning.iter().map(|choice| choice.sight.tilt).min(), winning.len()) {
        (None | Some(Tilt::Upright), _) => "",
        (Some(Tilt::Diamond), 1) => ", and it needs a diamond",
        (Some(Tilt::Diamond), _) => ", and each needs a diamond or a tilted square",
        (Some(Tilt::Skew), 1) => ", and it needs a tilted square",
        (Some(Tilt::Skew), _) => ", and each needs a tilted square",
    };
    let mut reasons = vec![first];
    let best_appeal = winning.iter().map(|choice| choice.appeal).max();
    let trap = losing.iter().max_by_key(|choice| choice.appeal);
    if let Some(trap) = trap.filter(|trap| Some(trap.appeal) > best_appeal) {
        reasons.push(format!("the most tempting first move, {}, loses", trap.step));
    }
    if let Some(longest) = losing.iter().map(|choice| choice.facts.longest).max() {
        reasons.push(match longest {
            0 => "a wrong first move shows at once".to_owned(),
            _ => {
                format!("a wrong first move can stay hidden for {}", counted(longest, "more move"))
            }
        });
    }
    let solutions = counted(facts.solutions, "solution");
    let moves = counted(facts.shortest, "move");
    reasons.push(format!("it has {solutions}, and takes at least {moves}"));
    reasons.push(match facts.tilt {
        Tilt::Upright => "upright squares are enough".to_owned(),
        Tilt::Diamond => "it cannot be done with upright squares alone".to_owned(),
        Tilt::Skew => "every solution needs a tilted square".to_owned(),
    });
    reasons
}
