//! The sentences that explain a grade to an editor.

use hiptrix_core::Game;
use hiptrix_core::score::{CERTAIN, Chance, first_moves, log2, odds};
use hiptrix_notation::{counted, grouped};

use super::forecast::{Basis, Forecast};
use super::player::Tilt;
use super::survey::{Choice, Survey};
use crate::Hip;

/// `wins` decides a position that is too large to survey, if it can.
pub(super) fn reasons(
    game: &Hip,
    forecast: &Forecast,
    memory: u64,
    wins: impl Fn(u64) -> Option<bool>,
) -> Vec<String> {
    let mut survey = Survey::within(game, memory);
    let start = game.start();
    let mut reasons = match survey.choices(start) {
        Some(choices) if choices.is_empty() => return vec!["it is solved already".to_owned()],
        Some(choices) => surveyed(&mut survey, start, &choices),
        None => {
            let verdicts: Option<Vec<bool>> =
                game.legal(start).into_iter().map(|(_, after)| wins(after)).collect();
            let first = verdicts
                .map(|all| first_moves(all.iter().filter(|&&wins| wins).count(), all.len()));
            Vec::from_iter(first)
        }
    };
    let share = |chance: Chance| match chance {
        0 => "too few games to measure".to_owned(),
        _ => odds(log2(CERTAIN) - log2(chance)),
    };
    let chances = format!(
        "random play wins {}, and the simulated player {}",
        share(forecast.outlook.luck),
        share(forecast.outlook.chance)
    );
    reasons.extend(match forecast.basis {
        Basis::Exact => vec![chances],
        Basis::Sampled => {
            vec!["with so many pieces, the chances and the score are sampled".to_owned(), chances]
        }
        Basis::Bound { games } => vec![format!(
            "the score is a lower bound: the simulated player goes wrong later on in nearly all of {} sampled games",
            grouped(games)
        )],
    });
    reasons
}

fn square(tilt: Tilt) -> &'static str {
    match tilt {
        Tilt::Upright => "an upright square",
        Tilt::Diamond => "a diamond",
        Tilt::Skew => "a tilted square",
    }
}

fn surveyed(survey: &mut Survey, start: u64, choices: &[Choice]) -> Vec<String> {
    let facts = survey.facts(start);
    let (winning, losing): (Vec<_>, Vec<_>) = choices.iter().partition(|choice| choice.wins());
    let mut first = first_moves(winning.len(), choices.len());
    if let Some(tilt) =
        winning.iter().map(|choice| choice.sight.tilt).min().filter(|&tilt| tilt > Tilt::Upright)
    {
        let (who, or_worse) = if winning.len() == 1 {
            ("it", "")
        } else {
            ("each", if tilt == Tilt::Diamond { " or a tilted square" } else { "" })
        };
        first += &format!(", and {who} needs {}{or_worse}", square(tilt));
    }
    let mut reasons = vec![first];
    let best_appeal = winning.iter().map(|choice| choice.appeal).max();
    if let Some(trap) = losing
        .iter()
        .max_by_key(|choice| choice.appeal)
        .filter(|trap| Some(trap.appeal) > best_appeal)
    {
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
        Tilt::Skew => format!("every solution needs {}", square(Tilt::Skew)),
    });
    reasons
}
