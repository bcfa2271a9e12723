//! Batches of puzzles, as a user asks for them.

mod job;

use hiptrix_games::Dice;
use hiptrix_games::mathrix::shuffled;
use hiptrix_notation::Size;
use hiptrix_puzzles::mathrix::{Deal, MOST_CELLS};
use hiptrix_search::{AnyJob, Needs, Spec, Watcher, erase};
use serde_json::{Value, json};

use crate::error::bad_input;
use crate::parameters::{Parameters, spec, switch, text};
use crate::{Engine, Error, GameKind, Grade, RuleSet, Start};
pub(crate) use job::METHOD;
use job::{Batch, Generation};

/// Each puzzle is compared with every other.
pub const MOST_PUZZLES: u32 = 2000;
const MOST_CANDIDATES: u64 = 1 << 20;
const MATHRIX_BOARD: Size = Size { rows: 4, columns: 6 };
const SECONDS_PER_PUZZLE: f64 = 0.05;

/// Everything that decides a batch. An option that the game does not have is an error.
#[derive(Clone, Debug)]
pub struct GenerateRequest {
    pub game: GameKind,
    pub grade: Grade,
    pub count: u32,
    pub seed: u64,
    pub board: Option<Size>,
    pub rules: Option<RuleSet>,
    pub whole_numbers: bool,
    /// The most candidates to try.
    pub budget: Option<u64>,
}

impl GenerateRequest {
    pub(crate) const KIND: &str = "generate";

    pub fn new(game: GameKind, grade: Grade, count: u32, seed: u64) -> Self {
        Self {
            game,
            grade,
            count,
            seed,
            board: None,
            rules: None,
            whole_numbers: false,
            budget: None,
        }
    }

    fn budget(&self) -> u64 {
        self.budget.unwrap_or(200 + 20 * u64::from(self.count))
    }

    fn mathrix_board(&self) -> Size {
        self.board.unwrap_or(MATHRIX_BOARD)
    }

    fn open(&self) -> Result<Generation, Error> {
        let board = self.mathrix_board();
        let fault = match self.game {
            _ if !(1..=MOST_PUZZLES).contains(&self.count) => {
                format!("--count runs from 1 to {MOST_PUZZLES}")
            }
            _ if self.budget() > MOST_CANDIDATES => {
                format!("--budget goes up to {MOST_CANDIDATES} candidates")
            }
            GameKind::Peg => "puzzles are made for hip and mathrix, but not for peg".to_owned(),
            GameKind::Hip if self.rules.is_some() || self.whole_numbers => {
                "--rules and --whole-numbers are for mathrix".to_owned()
            }
            GameKind::Hip
                if self.board.is_some_and(|board| (board.rows, board.columns) != (6, 6)) =>
            {
                "Hip puzzles are made on 6x6 only".to_owned()
            }
            GameKind::Mathrix if board.cells() > MOST_CELLS || board.longer_side() > 6 => {
                format!(
                    "a puzzle is dealt from {MOST_CELLS} coins, with sides of up to 6, so {board} is too large"
                )
            }
            GameKind::Mathrix if board.cells() == 1 => "one coin is no puzzle".to_owned(),
            _ => return Ok(Generation::new(self.clone())),
        };
        Err(bad_input(fault))
    }

    /// Runs in this process.
    pub fn run(&self, engine: &Engine, watcher: &dyn Watcher) -> Result<Value, Error> {
        Ok(self.document(engine.run(&self.open()?, watcher)?))
    }

    pub(crate) fn needs(&self) -> Result<Needs, Error> {
        self.open().map(|_| Needs {
            seconds: SECONDS_PER_PUZZLE * f64::from(self.count),
            ..Needs::default()
        })
    }

    pub(crate) fn job(self) -> Result<Box<dyn AnyJob>, Error> {
        Ok(erase(self.open()?, move |batch| self.document(batch).to_string()))
    }

    fn document(&self, Batch { tried, accepted }: Batch) -> Value {
        let puzzles = accepted.into_iter().map(|puzzle| {
            let start = puzzle.start();
            json!({
                "id": puzzle.id,
                "game": self.game.to_string(),
                "position": start.position(),
                "rules": text(start.rules()),
                "grade": self.grade.to_string(),
                "score": puzzle.score,
                "line": puzzle.line,
            })
        });
        let (seed, puzzles) = (self.seed.to_string(), puzzles.collect::<Value>());
        json!({ "seed": seed, "asked": self.count, "candidates": tried, "puzzles": puzzles })
    }

    pub fn spec(&self) -> Spec {
        let values = [
            ("game", text(Some(self.game))),
            ("grade", text(Some(self.grade))),
            ("count", text(Some(self.count))),
            ("seed", text(Some(self.seed))),
            ("board", text(self.board)),
            ("rules", text(self.rules)),
            ("whole-numbers", switch(self.whole_numbers)),
            ("budget", text(self.budget)),
        ];
        spec(Self::KIND, values)
    }

    pub(crate) fn read(rest: &mut Parameters) -> Result<Self, Error> {
        Ok(Self {
            game: rest.require("game")?,
            grade: rest.require("grade")?,
            count: rest.require("count")?,
            seed: rest.require("seed")?,
            board: rest.take("board")?,
            rules: rest.take("rules")?,
            whole_numbers: rest.switch("whole-numbers")?,
            budget: rest.take("budget")?,
        })
    }
}

/// A full deal, shuffled until it can be won, and of no particular grade.
pub fn solvable_deal(seed: u64) -> Start {
    let (mut dice, rules) = (Dice::new(seed, 0), RuleSet::default());
    loop {
        let coins = shuffled(MATHRIX_BOARD, &mut dice);
        if (Deal { coins: coins.clone(), rules, finish: None }).score().is_some() {
            return Start::Mathrix(coins, rules);
        }
    }
}
