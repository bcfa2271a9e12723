//! The fewest pieces that each Hip position of a board can be reduced to.

mod group_solver;
mod job;
mod layer;
mod needs;
mod report;
mod space;
mod table;
mod table_file;

use hiptrix_hip::FEWEST_PIECES;
use hiptrix_play::{Error, bad_input};

use super::{CensusRequest, CensusResult};
use crate::{Engine, Prepared};
pub(crate) use job::{Finished, GroupRange, HipCensusJob, OVERHEAD};
pub(crate) use layer::SolvedLayer;
pub use report::{BestResult, HipCensus, HipLayer};
pub(crate) use space::Space;
pub use table::{SolvedTable, TableError};
pub use table_file::TableFile;

pub(super) fn prepare(
    request: &CensusRequest,
    engine: &Engine,
) -> Result<Prepared<CensusResult>, Error> {
    let size = request.board;
    let space = Space::new(size).map_err(bad_input)?;
    let cells = size.cells() as u8;
    if cells < FEWEST_PIECES {
        return Err(bad_input(format!("a census begins at 3 pieces, which {size} cannot hold")));
    }
    let most = request.max_pieces.unwrap_or(cells);
    if !(FEWEST_PIECES..=cells).contains(&most) {
        return Err(bad_input(format!(
            "on {size}, --max-pieces runs from 3 to {cells}, not {most}"
        )));
    }
    let board = *space.game.board();
    let job = HipCensusJob::new(space, most, request.table, engine.memory, engine.kernel);
    let present = move |solved| CensusResult::Hip(HipCensus::new(&board, solved));
    let prepared = Prepared::new(engine, job, HipCensusJob::needs, present);
    Ok(prepared.with_advice("--max-pieces N needs less"))
}
