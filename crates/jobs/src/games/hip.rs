use std::path::Path;

use hiptrix_games::Game;
use hiptrix_games::hip::{FEWEST_PIECES, Hip, STANDARD_START};
use hiptrix_notation::{Step, read_pieces, read_steps};
use hiptrix_search::solve::{Limits, Target, search};

use super::{accept_only, flag, hip_table, pieces};
use crate::error::{bad_input, from_search};
use crate::solve::depth_first;
use crate::variant::Variant;
use crate::{
    DEFAULT_MEMORY, Effect, Error, GameKind, GameOptions, Grading, Solution, SolveOptions, Start,
    Turn, all_cores,
};

/// A grade says how many first moves win only if each is decided within so many positions.
const FIRST_MOVE_BUDGET: u64 = 1 << 20;

pub(crate) fn set_up(position: Option<&str>, options: &GameOptions) -> Result<Hip, Error> {
    accept_only(GameKind::Hip, &["goal"], options)?;
    let drawn = position.filter(|text| !text.trim().eq_ignore_ascii_case("standard"));
    let grid = read_pieces(drawn.unwrap_or(STANDARD_START)).map_err(bad_input)?;
    Hip::new(&grid, options.goal.unwrap_or(FEWEST_PIECES)).map_err(bad_input)
}

impl Variant for Hip {
    type Game = Self;
    type Written = Step;

    fn game(&self) -> &Self {
        self
    }

    fn name(&self) -> String {
        let goal = Some(self.goal()).filter(|&goal| goal != FEWEST_PIECES);
        format!("hip {}{}", self.text(self.start()), flag("goal", goal))
    }

    fn goal_text(&self) -> String {
        match self.goal() {
            FEWEST_PIECES if self.fewest_conceivable() == FEWEST_PIECES => "3 pieces".to_owned(),
            goal => format!("{goal} or fewer pieces"),
        }
    }

    fn text(&self, position: u64) -> String {
        self.board().grid(position).to_string()
    }

    fn diagram(&self, position: u64) -> String {
        pieces::diagram(self.board(), position, |_| None)
    }

    fn read_moves(&self, text: &str) -> Result<Vec<Step>, Error> {
        read_steps(text).map_err(bad_input)
    }

    fn judge(&self, position: u64, step: &Step) -> Result<u64, String> {
        self.play(position, *step).map_err(|fault| fault.to_string())
    }

    fn solve(
        &self,
        options: &SolveOptions,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Solution, Error> {
        depth_first(self, self.impossibility(), describe, options, progress)
    }

    fn effect(&self, step: &Step) -> Effect {
        let squares = self.squares_of(self.start(), *step);
        let removed = squares.iter().map(|&[_, _, opposite, _]| opposite).collect();
        Effect { focus: vec![step.from], removed, squares }
    }

    fn as_start(&self) -> Option<Start> {
        (self.goal() == FEWEST_PIECES).then(|| Start::Hip(self.board().grid(self.start())))
    }

    fn grade(&self) -> Result<Option<Grading>, Error> {
        let wins = |position, budget| {
            let game = Hip::new(&self.board().grid(position), self.goal()).map_err(bad_input)?;
            let limits = Limits { budget, memory: DEFAULT_MEMORY, threads: all_cores() };
            let found = search(&game, Target::Goal, limits, &|_| {}).map_err(from_search)?;
            Ok::<_, Error>(found.win.map(|_| true).or(found.complete.then_some(false)))
        };
        match wins(self.start(), SolveOptions::default().budget)? {
            None => {
                Err(bad_input("this position is too large to grade: the solver cannot decide it"))
            }
            Some(false) => Ok(None),
            Some(true) => Ok(Some(hiptrix_puzzles::hip::grade(self, |after| {
                wins(after, FIRST_MOVE_BUDGET).ok()?
            }))),
        }
    }

    fn look_up(&self, table: &Path) -> Result<Option<Solution>, Error> {
        hip_table::look_up(self, table)
    }

    fn impossibility(&self) -> Option<String> {
        let reason = "a capture needs four pieces and leaves three of them";
        self.is_hopeless(self.start()).then(|| reason.to_owned())
    }
}

pub(super) fn describe(game: &Hip, before: u64, step: Step, after: u64) -> Turn {
    let squares = game.squares_of(before, step);
    let captures: Vec<String> =
        squares.iter().map(|[a, b, c, d]| format!("{c} (square {a} {b} {c} {d})")).collect();
    let explanation = format!("captures {}", captures.join(", "));
    Turn { explanation, ..pieces::turn(game.board(), before, step, after) }
}
