use std::sync::Arc;

use hiptrix_games::peg::{ENGLISH, FRENCH, Goal, Peg, Position};
use hiptrix_games::{Game, Reversible};
use hiptrix_notation::{Step, read_pieces, read_steps};
use hiptrix_search::count::meet::Meet;
use hiptrix_search::{AnyJob, Watcher, erase};

use super::{accept_only, cell_option, flag, list, pieces};
use crate::error::bad_input;
use crate::solve::depth_first;
use crate::variant::Variant;
use crate::{
    CountOptions, CountRequest, Error, GameKind, GameOptions, Solution, SolveOptions, Turn,
    document,
};

pub(crate) fn set_up(position: Option<&str>, options: &GameOptions) -> Result<Peg, Error> {
    accept_only(GameKind::Peg, &["finish", "marked"], options)?;
    let position = position.unwrap_or(ENGLISH);
    let drawn = match position.trim().to_ascii_lowercase().as_str() {
        "english" => ENGLISH,
        "french" | "european" => FRENCH,
        _ => position,
    };
    let is_a_word = drawn.trim().chars().all(char::is_alphabetic);
    let grid = read_pieces(drawn).map_err(|error| match is_a_word {
        true => bad_input(format!("{error}; the boards with names are english and french")),
        false => bad_input(error),
    })?;
    let finish = cell_option("finish", options.finish.as_ref())?;
    let marked = cell_option("marked", options.marked.as_ref())?;
    Peg::new(&grid, Goal { finish, marked }).map_err(bad_input)
}

impl Variant for Peg {
    type Game = Self;
    type Written = Step;

    fn game(&self) -> &Self {
        self
    }

    fn name(&self) -> String {
        let Goal { finish, marked } = self.goal();
        format!(
            "peg {}{}{}",
            self.text(self.start()),
            flag("finish", finish),
            flag("marked", marked)
        )
    }

    fn goal_text(&self) -> String {
        let Goal { finish, marked } = self.goal();
        let which = marked.map_or_else(String::new, |cell| format!(", the one from {cell}"));
        let place = finish.map_or_else(String::new, |cell| format!(", on {cell}"));
        format!("1 peg{which}{place}")
    }

    fn text(&self, position: Position) -> String {
        self.board().grid(position.pegs).to_string()
    }

    fn diagram(&self, position: Position) -> String {
        let marked = self.board().cells_in(position.marked).next();
        pieces::diagram(self.board(), position.pegs, |cell| (Some(cell) == marked).then_some('X'))
    }

    fn read_moves(&self, text: &str) -> Result<Vec<Step>, Error> {
        read_steps(text).map_err(bad_input)
    }

    fn judge(&self, position: Position, step: &Step) -> Result<Position, String> {
        self.play(position, *step).map_err(|fault| fault.to_string())
    }

    fn solve(
        &self,
        options: &SolveOptions,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Solution, Error> {
        depth_first(self, self.impossibility(), describe, options, progress)
    }

    fn count_solutions(
        &self,
        options: &CountOptions,
        watcher: &dyn Watcher,
    ) -> Result<u128, Error> {
        match can_meet(self) {
            _ if self.goals().is_empty() => Ok(0),
            true => options.engine().run(&Meet::new(self, &self.name(), options.kernel()), watcher),
            false => Ok(self.count(options, watcher)?.solutions),
        }
    }

    fn job(self: Arc<Self>, request: CountRequest) -> Box<dyn AnyJob> {
        if !(request.solutions_only && can_meet(&self)) {
            return crate::sweep::job(self, request);
        }
        let job = Meet::new(self.clone(), &self.name(), request.options.kernel());
        erase(job, move |solutions| document::of_solutions(&request.puzzle, solutions).to_string())
    }

    fn impossibility(&self) -> Option<String> {
        if !self.is_hopeless(self.start()) {
            return None;
        }
        let peg = if self.goal().marked.is_some() { "the marked peg" } else { "one peg" };
        Some(match &self.last_peg_cells()[..] {
            _ if self.start().pegs == 0 => "there are no pegs".to_owned(),
            [] => format!("by the position-class parity test, no game ends with {peg}"),
            cells => format!(
                "by the position-class parity test, {peg} could only end on {}",
                list(cells, "or")
            ),
        })
    }
}

/// A marked peg has no opposite. But with no goal in reach, meeting in the middle ends at once.
fn can_meet(game: &Peg) -> bool {
    game.goal().marked.is_none() || game.goals().is_empty()
}

fn describe(game: &Peg, before: Position, step: Step, after: Position) -> Turn {
    let turn = pieces::turn(game.board(), before.pegs, step, after.pegs);
    Turn { explanation: format!("jumps {}", turn.removed.concat()), ..turn }
}
