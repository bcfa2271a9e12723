//! Counts as a cluster sees them: a spec goes in, and a JSON document comes out.

use std::collections::BTreeMap;
use std::str::FromStr;

use hiptrix_search::{AnyJob, Catalog, STORE_FORMAT, Spec};
use serde_json::Value;

use crate::error::bad_input;
use crate::{CountOptions, Error, GameOptions, Puzzle, document};
use hiptrix_search::Watcher;

/// Raise it whenever any game's legal moves or goal change, so that old workers are turned away.
const RULES_VERSION: u32 = 1;
const COUNT: &str = "count";

/// Everything that decides a count's result.
pub struct CountRequest {
    pub puzzle: Puzzle,
    pub options: CountOptions,
    pub solutions_only: bool,
}

impl CountRequest {
    /// Counts in this process.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Value, Error> {
        let Self { puzzle, options, .. } = self;
        Ok(match self.solutions_only {
            true => {
                document::of_solutions(puzzle, puzzle.analysis.count_solutions(options, watcher)?)
            }
            false => document::of_count(puzzle, &puzzle.analysis.count(options, watcher)?),
        })
    }

    pub fn spec(&self) -> Spec {
        let GameOptions { goal, rules, finish, marked } = self.puzzle.options.clone();
        let switch = |on: bool| on.then(|| on.to_string());
        let parameters = [
            ("game", Some(self.puzzle.kind().to_string())),
            ("position", Some(self.puzzle.start())),
            ("goal", goal.map(|goal| goal.to_string())),
            ("rules", rules.map(|rules| rules.to_string())),
            ("finish", finish),
            ("marked", marked),
            ("winning", switch(self.options.winning)),
            ("by-move", switch(self.options.by_move)),
            ("endings", switch(self.options.endings)),
            ("solutions-only", switch(self.solutions_only)),
        ];
        let given =
            parameters.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        Spec { kind: COUNT.to_owned(), parameters: given.collect() }
    }

    pub fn from_spec(spec: &Spec) -> Result<Self, Error> {
        if spec.kind != COUNT {
            return Err(bad_input(format!("the kind of job must be {COUNT}, not {:?}", spec.kind)));
        }
        let rest = &mut spec.parameters.clone();
        let game = take(rest, "game")?.ok_or_else(|| bad_input("the parameter game is missing"))?;
        let position: Option<String> = take(rest, "position")?;
        let (goal, rules, finish, marked) = (
            take(rest, "goal")?,
            take(rest, "rules")?,
            take(rest, "finish")?,
            take(rest, "marked")?,
        );
        let mut switch = |name| take(rest, name).map(|on| on == Some(true));
        let (winning, by_move, endings) =
            (switch("winning")?, switch("by-move")?, switch("endings")?);
        let solutions_only = switch("solutions-only")?;
        if let Some(unknown) = rest.keys().next() {
            return Err(bad_input(format!("a count has no parameter {unknown:?}")));
        }
        if solutions_only && (winning || by_move || endings) {
            return Err(bad_input(
                "solutions-only cannot be used with winning, by-move or endings",
            ));
        }
        let puzzle =
            Puzzle::new(game, position.as_deref(), &GameOptions { goal, rules, finish, marked })?;
        Ok(Self {
            puzzle,
            options: CountOptions { winning, by_move, endings, ..CountOptions::default() },
            solutions_only,
        })
    }
}

fn take<T: FromStr<Err: std::fmt::Display>>(
    parameters: &mut BTreeMap<String, String>,
    name: &str,
) -> Result<Option<T>, Error> {
    parameters
        .remove(name)
        .map(|text| text.parse().map_err(|cause| bad_input(format!("{name}: {cause}"))))
        .transpose()
}

/// Hiptrix's own jobs.
pub struct Jobs {
    /// Use no vector instructions.
    pub portable: bool,
}

impl Catalog for Jobs {
    fn compatibility(&self) -> String {
        format!("rules {RULES_VERSION}, store format {STORE_FORMAT}")
    }

    fn open(&self, spec: &Spec) -> Result<Box<dyn AnyJob>, String> {
        let mut request = CountRequest::from_spec(spec).map_err(|error| error.to_string())?;
        request.options.portable = self.portable;
        Ok(request.puzzle.analysis.clone().job(request))
    }

    fn estimate(&self, spec: &Spec) -> Option<u64> {
        let request = CountRequest::from_spec(spec).ok()?;
        request.puzzle.analysis.peak_bytes(request.solutions_only)
    }
}
