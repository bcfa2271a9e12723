//! Finds a winning line of any game, or else the line that leaves the fewest pieces.

mod beam;
mod depth_first;

use hiptrix_notation::Cell;

use crate::{Game, Playable};
pub use depth_first::{Line, Search, Target, fewest_pieces_kept};

/// The default number of positions that a search may examine.
pub const DEFAULT_BUDGET: u64 = 25_000_000;
/// The default cap on memory, in bytes.
pub const DEFAULT_MEMORY: u64 = 1 << 30;

/// A piece of work that does not depend on the others of its round.
pub type Chore<'a> = Box<dyn FnOnce() + Send + 'a>;

/// The bounds on a search, and what it runs with.
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    /// The most positions to expand.
    pub budget: u64,
    /// Past this many bytes, dead positions are forgotten.
    pub memory: u64,
    /// Runs every chore, in any order and on any threads, and returns when all are done. The default
    /// uses only the calling thread, as a browser must. No result depends on it.
    pub run_all: fn(Vec<Chore>),
    /// Is called now and then with the number of positions searched so far.
    pub progress: &'a (dyn Fn(u64) + Sync),
    /// Is asked as often. Once it says yes, the search ends as if its budget had run out.
    pub should_stop: &'a (dyn Fn() -> bool + Sync),
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self {
            budget: DEFAULT_BUDGET,
            memory: DEFAULT_MEMORY,
            run_all: |chores| chores.into_iter().for_each(|chore| chore()),
            progress: &|_| {},
            should_stop: &|| false,
        }
    }
}

/// What solving a game found, before it is put into words.
pub struct Finding<Move> {
    /// Whether the goal can be reached, or `None` if the budget ran out before that was known.
    pub solvable: Option<bool>,
    /// The fewest pieces that any game ends with; unless `proven`, the fewest found.
    pub best: u8,
    /// The budget did not run out.
    pub proven: bool,
    /// A whole game that reaches the goal, or else `best`.
    pub line: Vec<Move>,
    /// Why the goal cannot be reached, if more is known than that every line has failed.
    pub reason: Option<String>,
    /// The number of positions examined.
    pub searched: u64,
    /// The cells on which the last piece can stand, if the game's way of solving finds them all.
    pub finishes: Option<Vec<Cell>>,
}

impl<Move> Finding<Move> {
    /// Makes a finding that is certain, and took no search.
    pub fn proven(solvable: bool, best: u8, line: Vec<Move>) -> Self {
        let solvable = Some(solvable);
        Self { solvable, best, proven: true, line, reason: None, searched: 0, finishes: None }
    }
}

impl Solver<'_> {
    /// Says whether the goal can be reached, or `None` if the budget runs out first.
    pub fn decide(&self, game: &impl Game) -> Option<bool> {
        let found = self.search(game, Target::Goal);
        if found.win.is_some() { Some(true) } else { found.complete.then_some(false) }
    }

    /// Searches for the goal, and then, unless that settled it, for the fewest pieces.
    pub fn solve<G: Playable>(&self, game: &G) -> Finding<G::Move> {
        let floor = game.fewest_conceivable();
        let for_goal = self.search(game, Target::Goal);
        let mut best = for_goal.best;
        let mut searched = for_goal.positions;
        let mut proven = for_goal.complete;

        let saw_every_ending = for_goal.win.is_none() && !for_goal.skipped_any;
        let may_do_better = best.as_ref().is_none_or(|line| line.remaining > floor);
        if proven && !saw_every_ending && may_do_better {
            let progress = |positions| (self.progress)(searched + positions);
            let rest = Solver { budget: self.budget - searched, progress: &progress, ..*self };
            let for_fewest = rest.search(game, Target::AtMost(floor));
            best = depth_first::better(best, for_fewest.best);
            searched += for_fewest.positions;
            proven = for_fewest.complete;
        }

        let best = best.unwrap_or_else(|| any_game(game));
        let line = for_goal.win.map_or(best.moves, |win| win.moves);
        let end = game.replay(&line).last().map_or(game.start(), |ply| ply.after);
        let solvable =
            if game.meets_goal(end) { Some(true) } else { for_goal.complete.then_some(false) };
        let reason = game.impossibility().filter(|_| solvable == Some(false));
        Finding { solvable, best: best.remaining, proven, line, reason, searched, finishes: None }
    }
}

/// Plays the first move until none is left, for when the budget ended before any game did.
fn any_game<G: Game>(game: &G) -> Line<G::Move> {
    let mut position = game.start();
    let mut moves = Vec::new();
    while let Some(&(played, after)) = game.legal(position).first() {
        moves.push(played);
        position = after;
    }
    Line { moves, remaining: game.pieces(position) }
}
