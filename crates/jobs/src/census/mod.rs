//! A census as a user asks for it.

mod hip;
mod mathrix;

use std::io::Write;

use hiptrix_notation::Size;
use hiptrix_search::{AnyJob, Needs, Spec, Watcher, erase};
use serde_json::Value;

use crate::error::bad_input;
use crate::parameters::{Parameters, spec, switch, text};
use crate::{Engine, Error, GameKind, RuleSet};
pub use hip::unpack_table;

/// Everything that decides a census's result. An option that the game does not have is an error.
#[derive(Clone, Debug)]
pub struct CensusRequest {
    pub game: GameKind,
    pub board: Size,
    pub rules: Option<RuleSet>,
    pub sample: Option<u64>,
    pub seed: Option<u64>,
    pub most_pieces: Option<u8>,
    pub wants_table: bool,
}

enum Census {
    Hip(Box<hiptrix_census::hip::Census>),
    Mathrix(Box<hiptrix_census::mathrix::Census>),
}

impl CensusRequest {
    pub(crate) const KIND: &str = "census";

    fn open(&self, engine: &Engine) -> Result<Census, Error> {
        let refuse = |options: &[(&str, bool)]| match options.iter().find(|(_, given)| *given) {
            Some((name, _)) => Err(bad_input(format!("a {} census has no --{name}", self.game))),
            None => Ok(()),
        };
        let Self { rules, sample, seed, most_pieces, wants_table, .. } = self;
        match self.game {
            GameKind::Hip => {
                refuse(&[
                    ("rules", rules.is_some()),
                    ("sample", sample.is_some()),
                    ("seed", seed.is_some()),
                ])?;
                Ok(Census::Hip(Box::new(hip::open(self, engine)?)))
            }
            GameKind::Mathrix => {
                refuse(&[("max-pieces", most_pieces.is_some())])?;
                if *wants_table {
                    return Err(bad_input("only a Hip census makes a table"));
                }
                Ok(Census::Mathrix(Box::new(mathrix::open(self, engine)?)))
            }
            GameKind::Peg => {
                Err(bad_input("there is a census of hip and of mathrix, but not of peg"))
            }
        }
    }

    /// Runs in this process. If a table is wanted, it goes to `table`.
    pub fn run(
        &self,
        engine: &Engine,
        watcher: &dyn Watcher,
        table: &mut dyn Write,
    ) -> Result<Value, Error> {
        match self.open(engine)? {
            Census::Hip(census) => {
                let solved = engine.run(&*census, watcher)?;
                if self.wants_table {
                    hip::write_table(self.board, &solved, table)?;
                }
                Ok(hip::document(self.board, &solved))
            }
            Census::Mathrix(census) => Ok(mathrix::document(self, &engine.run(&*census, watcher)?)),
        }
    }

    pub(crate) fn needs(&self, engine: &Engine) -> Result<Needs, Error> {
        Ok(match self.open(engine)? {
            Census::Hip(census) => census.needs(),
            Census::Mathrix(census) => census.needs(),
        })
    }

    /// A table that is wanted travels inside the result, for [`unpack_table`] to take out.
    pub(crate) fn job(self, engine: &Engine) -> Result<Box<dyn AnyJob>, Error> {
        Ok(match self.open(engine)? {
            Census::Hip(census) => erase(*census, move |solved| {
                let mut document = hip::document(self.board, &solved);
                if self.wants_table {
                    hip::pack_table(self.board, &solved, &mut document);
                }
                document.to_string()
            }),
            Census::Mathrix(census) => {
                erase(*census, move |tally| mathrix::document(&self, &tally).to_string())
            }
        })
    }

    pub fn spec(&self) -> Spec {
        // Defaults are spelt out, so that the same census always has the same spec.
        let is_hip = self.game == GameKind::Hip;
        let values = [
            ("game", text(Some(self.game))),
            ("board", text(Some(self.board))),
            ("rules", text(self.rules.or((!is_hip).then(RuleSet::default)))),
            ("sample", text(self.sample)),
            ("seed", text(self.seed.or(self.sample.map(|_| 0)))),
            (
                "max-pieces",
                text(
                    self.most_pieces
                        .filter(|&most| !is_hip || usize::from(most) != self.board.cells()),
                ),
            ),
            ("table", switch(self.wants_table)),
        ];
        spec(Self::KIND, values)
    }

    pub(crate) fn read(rest: &mut Parameters) -> Result<Self, Error> {
        Ok(Self {
            game: rest.require("game")?,
            board: rest.require("board")?,
            rules: rest.take("rules")?,
            sample: rest.take("sample")?,
            seed: rest.take("seed")?,
            most_pieces: rest.take("max-pieces")?,
            wants_table: rest.switch("table")?,
        })
    }
}
