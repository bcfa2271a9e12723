//! A search as a user asks for it.

use std::ops::Not;

use hiptrix_core::classes_by_burnside;
use hiptrix_notation::{Size, counted, grouped};
use hiptrix_play::{AsOptionalText, AsText, Error, GameKind, bad_input};
use serde::{Deserialize, Serialize};

use super::Found;
use super::job::FindJob;
use crate::census::SolvedTable;
use crate::census::hip::Space;
use crate::{Engine, Prepared, Request};

/// So many matches are listed, unless the user asks for another number.
pub const DEFAULT_LIMIT: u32 = 10;
/// The list is part of the plan, which must stay small.
const HIGHEST_LIMIT: u32 = 10_000;
/// One core takes a week just to step through so many.
const MOST_CLASSES: u64 = 100_000_000_000_000;
/// Up to so many solutions are quicker to follow one by one than to count.
const MOST_FOLLOWED: u128 = 100;

/// What the filters need to know about a position's solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Asked {
    Nothing,
    WhetherExactly(u64),
    HowMany,
}

/// Everything that decides a search's result. A position must pass every filter.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct FindRequest {
    #[serde(with = "AsText")]
    pub game: GameKind,
    #[serde(with = "AsText")]
    pub board: Size,
    pub pieces: u8,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub square_free: bool,
    #[serde(default, with = "AsOptionalText")]
    pub solutions: Option<u128>,
    /// Keeps those with the most solutions, of the positions that pass the other filters.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub most_solutions: bool,
    #[serde(default = "default_limit")]
    pub limit: u32,
    /// Whatever runs the tasks has a solved table, so the job need not solve the layers below.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub table: bool,
}

fn default_limit() -> u32 {
    DEFAULT_LIMIT
}

impl FindRequest {
    pub(super) fn asked(&self) -> Asked {
        match self.solutions {
            Some(few @ ..=MOST_FOLLOWED) => Asked::WhetherExactly(few as u64),
            None if !self.most_solutions => Asked::Nothing,
            _ => Asked::HowMany,
        }
    }

    /// Says whether these filters would read a solved table.
    pub fn can_use_a_table(&self) -> bool {
        matches!(self.asked(), Asked::WhetherExactly(_))
    }

    /// Refuses a question that has no answer, or that no machine could answer.
    fn check(&self, space: &Space) -> Result<(), Error> {
        let Self { board, pieces, .. } = *self;
        let Some(&classes) = classes_by_burnside(space.game.board()).get(usize::from(pieces))
        else {
            let cells = counted(board.cells() as u64, "cell");
            return Err(bad_input(format!("{board} has {cells}, and cannot hold {pieces} pieces")));
        };
        if classes > MOST_CLASSES {
            return Err(bad_input(format!(
                "{board} has {} positions of {pieces} pieces, and a search looks at up to {}",
                grouped(classes),
                grouped(MOST_CLASSES),
            )));
        }
        if self.limit > HIGHEST_LIMIT {
            return Err(bad_input(format!("--limit goes up to {}", grouped(HIGHEST_LIMIT))));
        }
        Ok(())
    }

    /// A coordinator has no table, and needs none.
    fn open_table(&self, engine: &Engine) -> Result<Option<SolvedTable>, Error> {
        let Some(path) = engine.table.as_ref().filter(|_| self.table && self.can_use_a_table())
        else {
            return Ok(None);
        };
        let table = SolvedTable::open_for(self.board, path)?;
        if table.most_pieces() + 1 < self.pieces {
            return Err(bad_input(format!(
                "the table {} stops at {} pieces, and this search needs it up to {}",
                path.display(),
                table.most_pieces(),
                self.pieces - 1,
            )));
        }
        Ok(Some(table))
    }
}

impl Request for FindRequest {
    const KIND: &'static str = "find";

    type Result = Found;

    fn prepare(&self, engine: &Engine) -> Result<Prepared<Found>, Error> {
        if self.game != GameKind::Hip {
            return Err(bad_input(format!(
                "positions can be found of hip, but not of {}",
                self.game
            )));
        }
        let space = Space::new(self.board).map_err(bad_input)?;
        self.check(&space)?;
        let request = *self;
        let board = *space.game.board();
        let job = FindJob::new(request, space, self.open_table(engine)?, engine);
        let advice = job.advice();
        let present = move |matches| Found::new(&request, &board, matches);
        Ok(Prepared::new(engine, job, FindJob::needs, present).with_advice(advice))
    }

    fn parse_result(&self, json: &str) -> serde_json::Result<Found> {
        serde_json::from_str(json)
    }
}
