//! The result of a Hip census.

use std::sync::Arc;

use hiptrix_core::Board;
use hiptrix_hip::FEWEST_PIECES;
use hiptrix_notation::Size;
use hiptrix_play::AsText;
use serde::{Deserialize, Serialize};

use super::group_solver::{Classes, Tally};
use super::{Finished, SolvedLayer, TableFile};

/// The best result of every Hip position of a board. Positions are counted once per symmetry class.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HipCensus {
    /// The board that was solved.
    pub board: Size,
    /// If the census stopped short of the full board, it has no position with more pieces than this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_pieces: Option<u8>,
    /// The positions of three or more pieces.
    #[serde(with = "AsText")]
    pub positions: u128,
    /// The positions that can be reduced to three pieces.
    #[serde(with = "AsText")]
    pub winning: u128,
    /// The layer with the most pieces comes first.
    pub layers: Vec<HipLayer>,
    /// The solved table, if it was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<TableFile>,
}

/// The positions with one number of pieces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HipLayer {
    /// That number.
    pub pieces: u8,
    /// How many there are.
    #[serde(with = "AsText")]
    pub positions: u64,
    /// Those that can be reduced to three pieces.
    #[serde(with = "AsText")]
    pub winning: u64,
    /// Those with no move.
    #[serde(with = "AsText")]
    pub dead_ends: u64,
    /// One of the dead ends, if there are any.
    pub dead_end: Option<String>,
    /// Every best result that some position has, fewest pieces first.
    pub bests: Vec<BestResult>,
}

/// The positions of one layer that can be reduced to `best` pieces, and no further.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BestResult {
    /// That number of pieces.
    pub best: u8,
    /// How many such positions there are.
    #[serde(with = "AsText")]
    pub positions: u64,
    /// One of them.
    pub example: String,
}

impl HipCensus {
    /// Both lists start at three pieces.
    pub(super) fn new(
        board: &Board,
        all: &[Finished],
        table: Option<Vec<Arc<SolvedLayer>>>,
    ) -> Self {
        let layer = |(pieces, layer): (u8, &Finished)| HipLayer::new(board, pieces, &layer.tally);
        let mut layers: Vec<_> = (FEWEST_PIECES..).zip(all).map(layer).collect();
        layers.reverse();
        let most_pieces = layers.first().map(|top| top.pieces);
        Self {
            board: board.outline(),
            max_pieces: most_pieces.filter(|&most| u32::from(most) < board.size()),
            positions: layers.iter().map(|layer| u128::from(layer.positions)).sum(),
            winning: layers.iter().map(|layer| u128::from(layer.winning)).sum(),
            layers,
            table: table.map(|layers| TableFile::new(board.outline(), layers)),
        }
    }
}

impl HipLayer {
    fn new(board: &Board, pieces: u8, tally: &Tally) -> Self {
        let example = |classes: &Classes| board.grid(classes.example).to_string();
        let with_best = |best: u8| tally.get(&best).map_or(0, |classes| classes.number);
        let bests = tally.iter().map(|(&best, classes)| BestResult {
            best,
            positions: classes.number,
            example: example(classes),
        });
        Self {
            pieces,
            positions: tally.values().map(|classes| classes.number).sum(),
            winning: with_best(FEWEST_PIECES),
            dead_ends: with_best(pieces),
            dead_end: tally.get(&pieces).map(example),
            bests: bests.collect(),
        }
    }
}
