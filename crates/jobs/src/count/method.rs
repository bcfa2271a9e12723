//! How each game is counted. A game with a quicker way than the layered count has one function
//! here, which makes every choice for it.

use std::sync::Arc;

use hiptrix_core::{Game, Kernel, Playable};
use hiptrix_exec::{self as exec, Job, Needs, Prepared};
use hiptrix_mathrix::{Mathrix, Regrowth};
use hiptrix_peg::Peg;
use hiptrix_play::Puzzle;
use hiptrix_search::count::dense::DenseCount;
use hiptrix_search::count::meet::MeetInTheMiddle;
use hiptrix_search::count::{LayeredCount, Outcome, Wanted, small};

use super::{CountRequest, CountResult, mathrix_forecast};
use crate::{RunOptions, identity};

/// Past this, one table per layer misses the cache, and the layered count is quicker.
const SMALL_TABLE_BYTES: usize = 12 << 20;
/// Choosing a method would take a good part of this.
const NEGLIGIBLE_SECONDS: f64 = 0.02;

type PreparedCount = Box<dyn Prepared<CountResult>>;

/// Counts the solutions without a job, if they alone are wanted, and are plainly none or few.
pub(super) fn solutions_at_once(
    request: &CountRequest,
    run: &RunOptions,
) -> exec::Result<Option<u128>> {
    match &request.puzzle {
        _ if is_settled(request) => Ok(Some(0)),
        // The small tables cannot resume, so a count with a store does without them.
        Puzzle::Mathrix(game) if request.solutions_only() && run.store.is_none() => {
            let outcome = small::count(&&Regrowth::new(game), SMALL_TABLE_BYTES, run.kernel)?;
            Ok(outcome.map(|outcome| outcome.solutions))
        }
        _ => Ok(None),
    }
}

/// Says whether only the solutions are wanted, and it is known that there are none.
fn is_settled(request: &CountRequest) -> bool {
    request.solutions_only() && request.puzzle.impossibility().is_some()
}

/// Chooses the quickest exact job that answers the request.
pub(super) fn prepare(request: &CountRequest, kernel: Kernel) -> PreparedCount {
    match &request.puzzle {
        Puzzle::Hip(game) => layered(request, game, kernel),
        Puzzle::Mathrix(game) if request.solutions_only() => {
            mathrix_backward(request, game, kernel)
        }
        Puzzle::Mathrix(game) => mathrix_forward(request, game, kernel),
        Puzzle::Peg(game) => peg(request, game, kernel),
    }
}

/// Prepares the layered count, which answers any question about any game.
fn layered<G: Playable + 'static>(
    request: &CountRequest,
    game: &Arc<G>,
    kernel: Kernel,
) -> PreparedCount {
    presented(request, game, layered_job(request, game, kernel), LayeredCount::needs)
}

/// Peg's solutions are counted from both ends, unless a marked peg makes the game irreversible.
fn peg(request: &CountRequest, game: &Arc<Peg>, kernel: Kernel) -> PreparedCount {
    // With no goal in reach, meeting in the middle ends before it needs to reverse anything.
    let can_meet = game.goal().marked.is_none() || game.impossibility().is_some();
    if !request.solutions_only() || !can_meet {
        return layered(request, game, kernel);
    }
    let job =
        MeetInTheMiddle::new(game.clone(), identity::solutions_count(&request.name()), kernel);
    let needs = unless_settled(request, MeetInTheMiddle::needs);
    let request = request.clone();
    exec::prepare(job, needs, move |solutions| request.only(solutions))
}

/// Played backward, The Mathrix meets only winning positions, which is all that its solutions need.
fn mathrix_backward(request: &CountRequest, game: &Arc<Mathrix>, kernel: Kernel) -> PreparedCount {
    let backward = Arc::new(Regrowth::new(game));
    let identity = identity::solutions_count(&request.name());
    let deal = game.clone();
    let job = LayeredCount::new(backward, identity, Wanted::default(), kernel)
        .foreseen_by(move || mathrix_forecast::of_solutions(&deal));
    presented(request, game, job, LayeredCount::needs)
}

/// A full count of The Mathrix runs over an array of all subsets, unless the layered count seems quicker.
fn mathrix_forward(request: &CountRequest, game: &Arc<Mathrix>, kernel: Kernel) -> PreparedCount {
    let deal = game.clone();
    let layered = layered_job(request, game, kernel)
        .foreseen_by(move || mathrix_forecast::of_full_count(&deal));
    let dense = game.equations_in_keys().and_then(|all| DenseCount::in_place_of(&layered, all));
    let Some(mut dense) = dense else {
        return presented(request, game, layered, LayeredCount::needs);
    };
    let dense_needs = dense.needs();
    if dense_needs.seconds <= NEGLIGIBLE_SECONDS {
        return presented(request, game, dense, move |_| dense_needs);
    }
    let rival = layered.clone();
    dense.prefers_dense = Box::new(move || dense_needs.seconds <= rival.needs().seconds);
    presented(request, game, dense, move |dense| {
        let needs = layered.needs();
        if (dense.prefers_dense)() { Needs { moves: needs.moves, ..dense_needs } } else { needs }
    })
}

fn layered_job<G: Game + 'static>(
    request: &CountRequest,
    game: &Arc<G>,
    kernel: Kernel,
) -> LayeredCount<'static> {
    let wanted = request.options.wanted(game.as_ref());
    let identity = identity::layered_count(&request.name(), wanted);
    LayeredCount::new(game.clone(), identity, wanted, kernel)
}

/// A request that is settled is answered with no job, and so needs nothing.
fn unless_settled<J, F: Fn(&J) -> Needs>(
    request: &CountRequest,
    needs: F,
) -> impl Fn(&J) -> Needs + use<J, F> {
    let is_settled = is_settled(request);
    move |job| if is_settled { Needs::default() } else { needs(job) }
}

/// Prepares a job whose outcome is about the puzzle's own game.
fn presented<G: Playable + 'static, J: Job<Output = Outcome> + Send + 'static>(
    request: &CountRequest,
    game: &Arc<G>,
    job: J,
    needs: impl Fn(&J) -> Needs + Send + Sync + 'static,
) -> PreparedCount {
    let needs = unless_settled(request, needs);
    let request = request.clone();
    let game = game.clone();
    exec::prepare(job, needs, move |outcome| request.result(game.clone(), outcome))
}
