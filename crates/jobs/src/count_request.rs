use hiptrix_search::{AnyJob, Needs, Spec, Watcher};
use serde_json::Value;

use crate::error::bad_input;
use crate::parameters::{Parameters, spec, switch, text};
use crate::{CountOptions, Engine, Error, GameOptions, Puzzle, document};

/// Everything that decides a count's result.
pub struct CountRequest {
    pub puzzle: Puzzle,
    pub options: CountOptions,
    pub solutions_only: bool,
}

impl CountRequest {
    pub(crate) const KIND: &str = "count";

    /// Counts in this process.
    pub fn run(&self, engine: &Engine, watcher: &dyn Watcher) -> Result<Value, Error> {
        let (puzzle, options) = (&self.puzzle, &self.options.on(engine));
        Ok(match self.solutions_only {
            true => {
                document::of_solutions(puzzle, puzzle.analysis.count_solutions(options, watcher)?)
            }
            false => document::of_count(puzzle, &puzzle.analysis.count(options, watcher)?),
        })
    }

    pub(crate) fn needs(&self, engine: &Engine) -> Needs {
        self.puzzle.analysis.needs(&self.options.on(engine), self.solutions_only)
    }

    pub(crate) fn job(self, engine: &Engine) -> Box<dyn AnyJob> {
        self.puzzle.analysis.clone().job(Self { options: self.options.on(engine), ..self })
    }

    pub fn spec(&self) -> Spec {
        let GameOptions { goal, rules, finish, marked } = self.puzzle.options.clone();
        let values = [
            ("game", text(Some(self.puzzle.kind()))),
            ("position", Some(self.puzzle.start())),
            ("goal", text(goal)),
            ("rules", text(rules)),
            ("finish", finish),
            ("marked", marked),
            ("winning", switch(self.options.winning)),
            ("by-move", switch(self.options.by_move)),
            ("endings", switch(self.options.endings)),
            ("solutions-only", switch(self.solutions_only)),
        ];
        spec(Self::KIND, values)
    }

    pub(crate) fn read(rest: &mut Parameters) -> Result<Self, Error> {
        let (game, position) = (rest.require("game")?, rest.take::<String>("position")?);
        let goal = GameOptions {
            goal: rest.take("goal")?,
            rules: rest.take("rules")?,
            finish: rest.take("finish")?,
            marked: rest.take("marked")?,
        };
        let (winning, by_move) = (rest.switch("winning")?, rest.switch("by-move")?);
        let (endings, solutions_only) = (rest.switch("endings")?, rest.switch("solutions-only")?);
        if solutions_only && (winning || by_move || endings) {
            return Err(bad_input(
                "solutions-only cannot be used with winning, by-move or endings",
            ));
        }
        Ok(Self {
            puzzle: Puzzle::new(game, position.as_deref(), &goal)?,
            options: CountOptions { winning, by_move, endings, ..CountOptions::default() },
            solutions_only,
        })
    }
}
