//! How each game is counted. A game with a quicker way than the layered count has one function
//! here, which makes every choice for it.

use std::sync::Arc;

use hiptrix_core::{Game, Playable};
use hiptrix_exec::{Needs, Watcher};
use hiptrix_mathrix::{FULL_BOARD, Mathrix, Regrowth};
use hiptrix_peg::Peg;
use hiptrix_play::{Error, Puzzle};
use hiptrix_search::count::meet::MeetInTheMiddle;
use hiptrix_search::count::{LayeredCount, Outcome, Wanted};

use super::counting::Counting;
use super::totals::{endings, gathered, sum_up};
use super::{Count, CountResult, Extras, Question, mathrix_needs};
use crate::{Engine, Prepared, identity};

/// Chooses the quickest exact way to answer a question about a puzzle.
pub fn prepare(puzzle: &Puzzle, question: Question, engine: &Engine) -> Prepared<CountResult> {
    let counting = Counting { puzzle: puzzle.clone(), question, engine: engine.clone() };
    let prepared = match puzzle {
        Puzzle::Hip(game) => counting.layered(game, counting.sampled_needs(game)),
        Puzzle::Mathrix(game) => mathrix(game, &counting),
        Puzzle::Peg(game) => peg(game, &counting),
    };
    // This is no way of counting: the answer is known, and there is nothing to store.
    if question == Question::SolutionsOnly && puzzle.impossibility().is_some() {
        return prepared.done_directly(move || Ok(counting.only(0)));
    }
    prepared
}

/// Peg's solutions are counted from both ends, unless a marked peg makes the game irreversible.
fn peg(game: &Arc<Peg>, counting: &Counting) -> Prepared<CountResult> {
    let Counting { puzzle, question, engine } = counting;
    let needs = counting.sampled_needs(game);
    // With no goal in reach, meeting in the middle ends before it needs to reverse anything.
    let can_meet = game.goal().marked.is_none() || game.impossibility().is_some();
    if *question != Question::SolutionsOnly || !can_meet {
        return counting.layered(game, needs);
    }
    let job = MeetInTheMiddle::new(game.clone(), identity::solutions_count(puzzle), engine.kernel);
    let counting = counting.clone();
    Prepared::new(engine, job, move |_| needs(), move |solutions| counting.only(solutions))
}

/// The Mathrix's solutions are counted backward, and a full count runs over an array of all subsets
/// where it can. The small tables cannot resume, so a count with a store does without them.
fn mathrix(game: &Arc<Mathrix>, counting: &Counting) -> Prepared<CountResult> {
    let Counting { puzzle, question, engine } = counting;
    match *question {
        Question::SolutionsOnly => {
            let backward = Arc::new(Regrowth::new(game.clone()));
            let identity = identity::solutions_count(puzzle);
            let job =
                LayeredCount::new(backward.clone(), identity, Wanted::default(), engine.kernel);
            let deal = game.clone();
            let needs = move |_: &_| match deal.key_bits() as usize <= FULL_BOARD.cells() {
                // Estimating would take as long as counting.
                true => Needs::default(),
                false => mathrix_needs::of_solutions(&deal),
            };
            let presenter = counting.clone();
            let present = move |outcome: Outcome| presenter.only(outcome.solutions);
            let prepared = Prepared::new(engine, job, needs, present);
            if engine.store.is_some() {
                return prepared;
            }
            let counting = counting.clone();
            prepared.trying_first(move || counting.in_small_tables(backward.as_ref()))
        }
        Question::Full(_) => {
            let deal = game.clone();
            let wanted = question.wanted(game.as_ref());
            let needs = move || mathrix_needs::of_full_count(&deal, wanted);
            let prepared = match game.equations_in_keys() {
                Some(equations) => counting.dense_or_layered(game, equations, needs),
                None => counting.layered(game, needs),
            };
            prepared.with_advice("--solutions-only needs far less")
        }
    }
}

/// Counts a game that is none of Hiptrix's own, in this process. `name` must tell it from every other.
pub fn count_own_game<G: Game<Move: ToString, Position: ToString>>(
    game: &G,
    name: &str,
    extras: Extras,
    engine: &Engine,
    watcher: &dyn Watcher,
) -> Result<Count, Error> {
    let wanted = Question::Full(extras).wanted(game);
    let job = LayeredCount::new(game, identity::layered_count(name, wanted), wanted, engine.kernel);
    let outcome = engine.run(job, watcher)?;
    let all = endings(&outcome.endings, |key| game.position(key).to_string());
    let endings = extras.endings.then(|| gathered(all)).transpose()?;
    Ok(Count { endings, ..sum_up(game, extras, &outcome) })
}
