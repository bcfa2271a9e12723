//! A search as a user asks for it.

use hiptrix_core::classes_by_burnside;
use hiptrix_exec::{self as exec, Prepared, Spec};
use hiptrix_notation::Size;
#[cfg(feature = "clap")]
use hiptrix_play::args::{one_of, whole_number};
use hiptrix_play::{GameKind, OptionError};
use serde::{Deserialize, Serialize};

use super::job::FindJob;
use super::{Found, SolutionRange};
use crate::census::hip::Space;
use crate::census::{SolvedTable, TableError};
use crate::request::part_of;
use crate::{Error, Request, RunOptions};

/// So many matches are listed, unless the user asks for another number.
const DEFAULT_LIMIT: u32 = 10;
/// The list is part of the plan, which must stay small.
pub(super) const HIGHEST_LIMIT: u64 = 10_000;
/// One core takes a week just to step through so many.
const MOST_CLASSES: u64 = 100_000_000_000_000;
/// Up to so many solutions are quicker to follow one by one than to count.
const MOST_FOLLOWED: u128 = 100;

/// What the filters need to know about a position's solutions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asked {
    Nothing,
    /// Their number, unless there are this many or more.
    UpTo(u64),
    HowMany,
}

/// Which positions to find. A position must pass every filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct FindOptions {
    /// No four pieces stand at the corners of a square
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Filters"))]
    pub square_free: bool,
    /// Some rotation or reflection leaves it unchanged
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Filters"))]
    pub symmetric: bool,
    /// There are exactly so many solutions. It is short for `solutions_in` with one number.
    #[serde(skip)]
    #[cfg_attr(feature = "clap", arg(skip))]
    pub solutions: Option<u128>,
    /// There are exactly K solutions, or from A to B; 0 is unsolvable
    #[serde(rename = "solutions")]
    #[cfg_attr(feature = "clap", arg(long = "solutions", value_name = "K|A..B"))]
    #[cfg_attr(feature = "clap", arg(help_heading = "Filters"))]
    #[cfg_attr(feature = "clap", arg(value_parser = |text: &str| SolutionRange::read(text, whole_number)))]
    pub solutions_in: Option<SolutionRange>,
    /// No position that passes the other filters has more solutions
    #[cfg_attr(feature = "clap", arg(long, help_heading = "Filters"))]
    pub most_solutions: bool,
    /// List N of the matches, each with its solutions
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT))]
    #[cfg_attr(feature = "clap", arg(value_parser = whole_number::<u32>))]
    pub limit: u32,
    /// List every match, one on each line, and count the solutions of none
    #[cfg_attr(feature = "clap", arg(long, conflicts_with = "limit"))]
    pub list: bool,
}

/// No filter, and a list of ten.
impl Default for FindOptions {
    fn default() -> Self {
        Self {
            square_free: false,
            symmetric: false,
            solutions: None,
            solutions_in: None,
            most_solutions: false,
            limit: DEFAULT_LIMIT,
            list: false,
        }
    }
}

impl FindOptions {
    /// Gives the numbers of solutions that pass, if they are filtered.
    pub fn range(&self) -> Option<SolutionRange> {
        self.solutions.map(|exact| (exact..=exact).into()).or(self.solutions_in)
    }

    #[doc(hidden)]
    pub fn asked(&self) -> Asked {
        match self.range() {
            Some(SolutionRange { most: few @ ..=MOST_FOLLOWED, .. }) => Asked::UpTo(few as u64 + 1),
            _ if self.most_solutions => Asked::HowMany,
            None | Some(SolutionRange { least: 0, most: u128::MAX }) => Asked::Nothing,
            Some(SolutionRange { least: few @ ..=MOST_FOLLOWED, most: u128::MAX }) => {
                Asked::UpTo(few as u64)
            }
            Some(_) => Asked::HowMany,
        }
    }

    /// Says whether these filters would read a solved table.
    pub fn can_use_a_table(&self) -> bool {
        matches!(self.asked(), Asked::UpTo(_))
    }
}

/// Everything that decides a search's result.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct FindRequest {
    /// The game
    #[cfg_attr(feature = "clap", arg(ignore_case = true, value_parser = one_of(&[GameKind::Hip])))]
    pub game: GameKind,
    /// The board, such as 5x5
    #[cfg_attr(feature = "clap", arg(long, value_name = "ROWSxCOLUMNS"))]
    pub board: Size,
    /// The number of pieces
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub pieces: u8,
    #[serde(flatten, skip_deserializing)]
    #[cfg_attr(feature = "clap", command(flatten))]
    pub options: FindOptions,
    /// Whatever runs the tasks has a solved table, so the job need not solve the layers below.
    #[serde(default)]
    #[cfg_attr(feature = "clap", arg(skip))]
    pub table: bool,
}

impl FindRequest {
    /// Refuses a question that has no answer, or that no machine could answer.
    fn check(&self, space: &Space) -> Result<(), Error> {
        let Self { board, pieces, .. } = *self;
        let Some(&classes) = classes_by_burnside(space.game.board()).get(usize::from(pieces))
        else {
            return Err(Error::TooManyPieces { board, pieces });
        };
        if classes > MOST_CLASSES {
            return Err(Error::TooManyPositions { board, pieces, classes, most: MOST_CLASSES });
        }
        if self.options.solutions.and(self.options.solutions_in).is_some() {
            return Err(OptionError::Conflict("solutions", "solutions_in").into());
        }
        Ok(OptionError::check_range("limit", 0..=HIGHEST_LIMIT, self.options.limit)?)
    }

    pub(super) fn job(&self, run: &RunOptions) -> Result<FindJob, Error> {
        if self.game != GameKind::Hip {
            return Err(hiptrix_play::Error::OnlyFor("searches", &[GameKind::Hip]).into());
        }
        let space = Space::new(self.board)?;
        self.check(&space)?;
        Ok(FindJob::new(*self, space, self.open_table(run)?, run))
    }

    /// A coordinator has no table, and needs none.
    fn open_table(&self, run: &RunOptions) -> Result<Option<SolvedTable>, Error> {
        let is_read = self.table && self.options.can_use_a_table();
        let Some(path) = run.table.as_ref().filter(|_| is_read) else { return Ok(None) };
        let table = SolvedTable::open_for(self.board, path)?;
        let most = table.most_pieces();
        if most + 1 < self.pieces {
            return Err(TableError::TooShort { most, needed: self.pieces - 1 }.of_file(path));
        }
        Ok(Some(table))
    }
}

impl Request for FindRequest {
    const KIND: &'static str = "find";

    type Answer = Found;

    fn from_parts(spec: &Spec) -> Result<Self, Error> {
        Ok(Self { options: part_of(spec)?, ..part_of(spec)? })
    }

    fn prepare(&self, run: &RunOptions) -> Result<Box<dyn Prepared<Found>>, Error> {
        Ok(exec::prepare(self.job(run)?, FindJob::needs, |found| found))
    }

    fn shortcut(&self, run: &RunOptions) -> Result<Option<Found>, Error> {
        (self.options.list && run.store.is_none()).then(|| self.gather(run)).transpose()
    }
}
