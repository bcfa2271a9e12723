//! The fewest pieces that each Hip position of a board can be reduced to.

mod group_solver;
mod job;
mod layer;
mod needs;
mod report;
mod space;
mod table;
mod table_file;

use hiptrix_exec::{self as exec, Prepared};
use hiptrix_hip::FEWEST_PIECES;
use hiptrix_play::OptionError;

use super::{CensusRequest, CensusResult};
use crate::{Error, RunOptions};
pub(crate) use job::{Finished, HipCensusJob, OVERHEAD};
pub(crate) use layer::SolvedLayer;
pub use report::{BestResult, HipCensus, HipLayer};
pub(crate) use space::Space;
pub use table::{SolvedTable, TableError};
pub use table_file::TableFile;

pub(super) fn prepare(
    request: &CensusRequest,
    run: &RunOptions,
) -> Result<Box<dyn Prepared<CensusResult>>, Error> {
    let CensusRequest { board, ref options, .. } = *request;
    let space = Space::new(board)?;
    let cells = board.cells() as u8;
    if cells < FEWEST_PIECES {
        return Err(Error::TooManyPieces { board, pieces: FEWEST_PIECES });
    }
    let most = options.max_pieces.unwrap_or(cells);
    OptionError::check_range("max_pieces", FEWEST_PIECES.into()..=cells.into(), most)?;
    let job = HipCensusJob::new(space, most, options.table, run);
    Ok(exec::prepare(job, HipCensusJob::needs, CensusResult::Hip))
}
