//! Finding Hip positions by their properties.

use std::path::PathBuf;

use hiptrix_jobs::find::{DEFAULT_LIMIT, FindRequest};
use hiptrix_jobs::{Engine, Request};

use crate::{Error, Found, GameKind, RunOptions, Size};

/// Which positions to find. A position must pass every filter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FindOptions {
    /// No four pieces may stand at the corners of a square.
    pub square_free: bool,
    /// There must be exactly so many solutions.
    pub solutions: Option<u128>,
    /// Keep those with the most solutions, of the positions that pass the other filters.
    pub most_solutions: bool,
    /// List so many of the matches. The default is 10.
    pub limit: u32,
    /// A solved table, which spares a search by `solutions` from solving the positions with fewer pieces.
    pub table: Option<PathBuf>,
}

impl Default for FindOptions {
    fn default() -> Self {
        Self {
            square_free: false,
            solutions: None,
            most_solutions: false,
            limit: DEFAULT_LIMIT,
            table: None,
        }
    }
}

/// Counts the Hip positions of a board with so many pieces that pass the filters, and lists the first.
pub fn find_hip(
    board: Size,
    pieces: u8,
    options: &FindOptions,
    run: &RunOptions,
) -> Result<Found, Error> {
    let FindOptions { square_free, solutions, most_solutions, limit, table } = options.clone();
    let request = FindRequest {
        game: GameKind::Hip,
        board,
        pieces,
        square_free,
        solutions,
        most_solutions,
        limit,
        table: table.is_some(),
    };
    run.run(request.prepare(&Engine { table, ..run.engine() })?)
}
