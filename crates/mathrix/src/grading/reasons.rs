//! The sentences that explain a grade to an editor.

use hiptrix_core::Game;
use hiptrix_core::score::{first_moves, odds};
use hiptrix_equation::Finder;
use hiptrix_equation::table::Effort;
use hiptrix_notation::counted;

use super::player::Player;
use crate::{Deal, Mathrix};

const GAMES: u64 = 200;

pub(super) fn reasons(deal: &Deal, solutions: Option<u128>) -> Vec<String> {
    let game = deal.game(Effort::MAX);
    let (Some((known, _)), Some(hardest)) = (deal.known(), hardest(deal, &game)) else {
        return vec!["it is solved already".to_owned()];
    };
    let judge = Player::new(&game);
    let player = Player::new(&known);
    let first = game.legal(game.start());
    let winning = first.iter().filter(|&&(_, after)| judge.can_win(after)).count();
    let mut reasons = vec![hardest];
    reasons.extend(deal.finish.is_none().then(|| finishes(&game, &known)));
    reasons.push(first_moves(winning, first.len()));
    let mut in_vain = player.moves_in_vain(GAMES);
    in_vain.sort_unstable();
    reasons.push(match (in_vain.len() as u64 + GAMES / 2) / GAMES {
        0 => "the simulated player seldom strands a coin".to_owned(),
        setbacks => format!(
            "the simulated player makes about {} on the way, and typically notices one {} later",
            counted(setbacks, "fatal move"),
            counted(in_vain[in_vain.len() / 2] as u64, "move"),
        ),
    });
    let luck = format!("random play wins {}", odds(judge.luck_at_random(10 * GAMES)));
    reasons.push(match solutions {
        Some(solutions) => format!("it has {}, and {luck}", counted(solutions, "solution")),
        None => luck,
    });
    reasons
}

fn hardest(deal: &Deal, game: &Mathrix) -> Option<String> {
    let mut coins = game.start();
    let mut strings = Vec::new();
    for take in game.simplest_solution()? {
        strings.push(game.simplest(coins, take)?);
        coins = game.play(coins, take).ok()?;
    }
    let string = strings.into_iter().max_by_key(|string| string.cost)?;
    let (equation, _) = Finder::new(deal.rules).simplest(&string.coins)?;
    let how = match string.cost {
        ..40 => "is plain",
        40..55 => "takes a moment",
        55..70 => "takes some finding",
        _ => "is very hard to find",
    };
    Some(format!("the easiest line's hardest equation, {equation}, {how}"))
}

fn finishes(game: &Mathrix, known: &Mathrix) -> String {
    let all = game.finishes().count_ones();
    let easy = known.finishes().count_ones();
    let cells = format!("{all} of {} cells can be the finish", game.pieces(game.start()));
    if easy == all { cells } else { format!("{cells}, but only {easy} without a harder equation") }
}
