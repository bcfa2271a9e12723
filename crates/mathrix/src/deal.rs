//! A deal: what is needed to set up a game.

use hiptrix_core::{Board, BoardError};
use hiptrix_equation::{HIGHEST_COIN, MAX_COINS, RuleSet};
use hiptrix_notation::{Cell, Grid, Size, read_deal};

/// Rodeffer's deal, reconstructed from his annotated game.
pub const SAMPLE_DEAL: &str = "101455/043233/225251/441030";
/// The board that a piecepack's 24 coins fill.
pub const FULL_BOARD: Size = Size { rows: 4, columns: 6 };
/// No side of a board is longer than the longest equation.
pub const MAX_SIDE: u8 = MAX_COINS as u8;
/// The same, as the length of an array.
pub(crate) const SIDE: usize = MAX_COINS;
/// The number of different coins, which run from 0 to 5.
pub const VALUES: usize = HIGHEST_COIN as usize + 1;

/// Why a deal and its options do not make a game, or a board has no census.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Unreadable(#[from] hiptrix_notation::Error),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(
        "a {0} board cannot hold equally many coins of each value: its cells must number a multiple of six"
    )]
    UnevenDeal(Size),
    #[error("the deal has no coins")]
    NoCoins,
    #[error("there is no coin on {0} to finish with")]
    NoCoinToFinishOn(Cell),
}

/// The coins on a board, with the rules and the goal that they are played under.
#[derive(Clone, Debug)]
pub struct Deal {
    pub coins: Grid<Option<u8>>,
    pub rules: RuleSet,
    /// The last coin must lie on this cell, if one is given.
    pub finish: Option<Cell>,
}

impl Deal {
    /// Takes the coins under the default rules, with any cell as the finish.
    pub fn of(coins: Grid<Option<u8>>) -> Self {
        Self { coins, rules: RuleSet::default(), finish: None }
    }

    /// Reads the coins as a person wrote them. The defaults are the sample deal and the classic rules.
    pub fn read(
        position: Option<&str>,
        rules: Option<RuleSet>,
        finish: Option<Cell>,
    ) -> Result<Self, SetupError> {
        let drawn = position.filter(|text| !text.trim().eq_ignore_ascii_case("sample"));
        let coins = read_deal(drawn.unwrap_or(SAMPLE_DEAL))?;
        Ok(Self { coins, rules: rules.unwrap_or_default(), finish })
    }

    /// The board whose cells are those that hold a coin.
    pub(crate) fn board(&self) -> Result<Board, SetupError> {
        BoardError::check_size(self.coins.size(), MAX_SIDE)?;
        if self.coins.cells().all(|(_, coin)| coin.is_none()) {
            return Err(SetupError::NoCoins);
        }
        Ok(Board::of_cells(&self.coins.map(|_, coin| coin.is_some()))?)
    }
}
