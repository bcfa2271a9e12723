//! The result of a search.

use hiptrix_core::Board;
use hiptrix_notation::Size;
use hiptrix_play::{AsOptionalText, AsText, GameKind};
use serde::{Deserialize, Serialize};

use super::FindRequest;
use super::scan::Matches;

/// The positions that pass a search's filters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Found {
    /// The game that was searched.
    pub game: GameKind,
    /// The board that was searched.
    pub board: Size,
    /// Every position has so many pieces.
    pub pieces: u8,
    /// How many pass, counted once per symmetry class.
    #[serde(with = "AsText")]
    pub matches: u64,
    /// How many pass, with rotations and reflections counted apart.
    #[serde(with = "AsText")]
    pub arrangements: u64,
    /// The first few matches or all of them, in a fixed order.
    pub positions: Vec<FoundPosition>,
}

/// One match of a search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FoundPosition {
    /// One member of its class.
    pub position: String,
    /// The games from it that end with three pieces. A `list` of every match does not count them.
    #[serde(default, with = "AsOptionalText", skip_serializing_if = "Option::is_none")]
    pub solutions: Option<u128>,
}

impl Found {
    pub(super) fn new(request: &FindRequest, board: &Board, matches: &Matches) -> Self {
        let positions = matches.listed.iter().map(|listed| FoundPosition {
            position: board.grid(listed.position).to_string(),
            solutions: listed.solutions.filter(|_| !request.options.list),
        });
        Self {
            game: request.game,
            board: request.board,
            pieces: request.pieces,
            matches: matches.classes,
            arrangements: matches.arrangements,
            positions: positions.collect(),
        }
    }
}
