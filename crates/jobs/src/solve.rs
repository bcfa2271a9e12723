use std::path::PathBuf;

use hiptrix_games::Game;
use hiptrix_search::local::check_cap;
use hiptrix_search::solve::{Limits, Line, Target, search};

use crate::error::from_search;
use crate::{DEFAULT_MEMORY, Error, all_cores};

/// Bounds on a search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The most positions to examine. The default is 25 million.
    pub budget: u64,
    /// The default is one per core. It never changes the result.
    pub threads: usize,
    /// The cap on memory in bytes, past which dead positions are forgotten. The default is 1 GiB.
    pub memory: u64,
    /// Hip: a table from `hiptrix census hip --out`. It answers with no search if it covers the start.
    pub table: Option<PathBuf>,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self { budget: 25_000_000, threads: all_cores(), memory: DEFAULT_MEMORY, table: None }
    }
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the goal can be reached, or `None` if the budget ran out before that was known.
    pub solvable: Option<bool>,
    /// The fewest pieces that any game ends with, whatever the goal; unless `proven`, the fewest found.
    pub best: u8,
    /// The budget did not run out, so `solvable` and `best` are certain.
    pub proven: bool,
    /// A whole game that reaches the goal, or else `best`.
    pub line: Vec<Turn>,
    /// Why the goal cannot be reached, if it cannot.
    pub reason: Option<String>,
    /// The number of positions examined.
    pub searched: u64,
    /// Mathrix: the cells on which the last coin can lie, whatever the goal.
    pub finishes: Option<Vec<String>>,
}

/// One move of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Such as `c3-b3` or `5-4=1 [e4]`.
    pub notation: String,
    /// The cells of the pieces that it takes off the board.
    pub removed: Vec<String>,
    /// What it does, in words.
    pub explanation: String,
    /// The pieces left after it.
    pub remaining: u8,
    /// The position after it, drawn with the changes marked.
    pub diagram: String,
}

/// Puts into words a move from one position to another.
type Describe<G> = fn(&G, <G as Game>::Position, <G as Game>::Move, <G as Game>::Position) -> Turn;

/// Searches for the goal, and then, unless that settled it, for the fewest pieces.
pub(crate) fn depth_first<G: Game<Move: PartialEq>>(
    game: &G,
    impossibility: Option<String>,
    describe: Describe<G>,
    options: &SolveOptions,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Solution, Error> {
    check_cap(options.memory).map_err(from_search)?;
    let limits =
        Limits { budget: options.budget, memory: options.memory, threads: options.threads.max(1) };
    let floor = game.fewest_conceivable();
    let for_goal = search(game, Target::Goal, limits, progress).map_err(from_search)?;
    let (mut best, mut searched, mut proven) =
        (for_goal.best, for_goal.positions, for_goal.complete);
    let saw_every_ending = for_goal.win.is_none() && !for_goal.skipped_any;
    if proven && !saw_every_ending && best.as_ref().is_none_or(|line| line.remaining > floor) {
        let limits = Limits { budget: limits.budget - searched, ..limits };
        let progress = |positions| progress(searched + positions);
        let for_fewest =
            search(game, Target::AtMost(floor), limits, &progress).map_err(from_search)?;
        best = [best, for_fewest.best].into_iter().flatten().min_by_key(|line| line.remaining);
        searched += for_fewest.positions;
        proven = for_fewest.complete;
    }
    let best = best.unwrap_or_else(|| any_game(game));
    let (line, end) = replay(game, describe, for_goal.win.as_ref().unwrap_or(&best));
    let solvable =
        if game.meets_goal(end) { Some(true) } else { for_goal.complete.then_some(false) };
    let reason = (solvable == Some(false))
        .then(|| impossibility.unwrap_or_else(|| "every line of play has been tried".to_owned()));
    Ok(Solution { solvable, best: best.remaining, proven, line, reason, searched, finishes: None })
}

/// For a budget too small to reach the end of any game.
fn any_game<G: Game>(game: &G) -> Line<G::Move> {
    let (mut position, mut moves) = (game.start(), Vec::new());
    while let Some(&(played, after)) = game.legal(position).first() {
        moves.push(played);
        position = after;
    }
    Line { moves, remaining: game.pieces(position) }
}

pub(crate) fn replay<G: Game<Move: PartialEq>>(
    game: &G,
    describe: Describe<G>,
    line: &Line<G::Move>,
) -> (Vec<Turn>, G::Position) {
    let mut position = game.start();
    let turns = line.moves.iter().map(|&played| {
        let legal = game.legal(position).into_iter().find(|&(legal, _)| legal == played);
        let (_, after) = legal.expect("the search plays legal moves");
        describe(game, std::mem::replace(&mut position, after), played, after)
    });
    (turns.collect(), position)
}
