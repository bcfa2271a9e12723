//! The questions that are not about one [`crate::Puzzle`].

use std::ops::ControlFlow;

use hiptrix_jobs::Request;
use hiptrix_jobs::census::{CensusRequest, CensusResult};
use hiptrix_jobs::find::FindRequest;
use hiptrix_play::GenerateRequest;

use crate::{
    CensusOptions, Count, CountOptions, Error, FindOptions, Found, GameKind, GenerateOptions,
    GeneratedPuzzle, Grade, HipCensus, MathrixCensus, RunOptions, Size, Solitaire, count_with,
};

/// Finds the fewest pieces that each Hip position of a board can be reduced to.
pub fn census_hip(
    board: Size,
    options: &CensusOptions,
    run: &RunOptions,
) -> Result<HipCensus, Error> {
    match (CensusRequest { game: GameKind::Hip, board, options: options.clone() }).run(run)? {
        CensusResult::Hip(census) => Ok(census),
        CensusResult::Mathrix(_) => unreachable!("a census of Hip was asked for"),
    }
}

/// Counts the deals of a board that can be won. Its cells must number a multiple of six.
pub fn census_mathrix(
    board: Size,
    options: &CensusOptions,
    run: &RunOptions,
) -> Result<MathrixCensus, Error> {
    match (CensusRequest { game: GameKind::Mathrix, board, options: options.clone() }).run(run)? {
        CensusResult::Mathrix(census) => Ok(census),
        CensusResult::Hip(_) => unreachable!("a census of The Mathrix was asked for"),
    }
}

/// Counts the Hip positions of a board with so many pieces that pass the filters, and lists the first.
pub fn find_hip(
    board: Size,
    pieces: u8,
    options: &FindOptions,
    run: &RunOptions,
) -> Result<Found, Error> {
    search(board, pieces, options, run).run(run)
}

/// Gives each of those positions to `take` as it is found, until that breaks off. It holds none of them
/// for long, counts none of their solutions, and uses no store.
pub fn list_hip(
    board: Size,
    pieces: u8,
    options: &FindOptions,
    run: &RunOptions,
    mut take: impl FnMut(&str) -> ControlFlow<()>,
) -> Result<(), Error> {
    let take_some = |positions: &[String]| positions.iter().try_for_each(|position| take(position));
    search(board, pieces, options, run).for_each(run, take_some).map(drop)
}

fn search(board: Size, pieces: u8, options: &FindOptions, run: &RunOptions) -> FindRequest {
    FindRequest {
        game: GameKind::Hip,
        board,
        pieces,
        options: *options,
        table: run.table.is_some(),
    }
}

/// Makes Hip or Mathrix puzzles of one grade, all different. It gives fewer than were asked for if
/// the budget runs out.
pub fn generate(
    game: GameKind,
    grade: Grade,
    options: &GenerateOptions,
    run: &RunOptions,
) -> Result<Vec<GeneratedPuzzle>, Error> {
    Ok(GenerateRequest { game, grade, options: options.clone() }.run(run)?.puzzles)
}

/// Counts a game of your own, as [`count_with`] does with the default [`RunOptions`].
pub fn count(game: &impl Solitaire, options: &CountOptions) -> Result<Count, Error> {
    count_with(game, options, &RunOptions::default())
}

/// Opens a directory, or a URL of the form `s3://BUCKET/PREFIX`, for [`RunOptions::store`].
#[cfg(feature = "store")]
pub fn open_store(
    place: impl AsRef<std::path::Path>,
) -> Result<std::sync::Arc<dyn hiptrix_exec::store::LastingStore>, Error> {
    Ok(hiptrix_storage::open_store(place)?)
}
