use hiptrix_equation::RuleSet;
use hiptrix_hip::FEWEST_PIECES;
use hiptrix_mathrix::Deal;
use hiptrix_notation::{Grid, Mark};

use crate::GameKind;

/// A daily game's position to play from, with the rules that it needs. It is what an id stands for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    Hip(Grid<Mark>),
    Mathrix(Grid<Option<u8>>, RuleSet),
}

impl From<Deal> for Start {
    fn from(deal: Deal) -> Self {
        Self::Mathrix(deal.coins, deal.rules)
    }
}

impl Start {
    pub fn game(&self) -> GameKind {
        match self {
            Self::Hip(_) => GameKind::Hip,
            Self::Mathrix(..) => GameKind::Mathrix,
        }
    }

    /// Its rows, top rank first, joined by `/`.
    pub fn position(&self) -> String {
        match self {
            Self::Hip(grid) => grid.to_string(),
            Self::Mathrix(grid, _) => grid.to_string(),
        }
    }

    /// Says how many moves a solution can take. A step of Hip may capture several pieces, but need not.
    pub fn most_moves(&self) -> usize {
        let (pieces, goal) = match self {
            Self::Hip(grid) => {
                (grid.cells().filter(|&(_, mark)| mark == Mark::Piece).count(), FEWEST_PIECES)
            }
            Self::Mathrix(grid, _) => (grid.cells().filter(|(_, coin)| coin.is_some()).count(), 1),
        };
        pieces.saturating_sub(goal.into())
    }

    pub fn rules(&self) -> Option<RuleSet> {
        match self {
            Self::Hip(_) => None,
            Self::Mathrix(_, rules) => Some(*rules),
        }
    }

    /// A class is equal for two starts exactly if one is a rotation or reflection of the other, whatever the rules.
    pub fn class(&self) -> String {
        match self {
            Self::Hip(grid) => grid.canonical().to_string(),
            Self::Mathrix(grid, _) => grid.canonical().to_string(),
        }
    }

    /// Whether a player who knew one of the others would recognise this.
    pub fn resembles_any<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> bool {
        let mut hip_starts = Vec::new();
        let mut deals = Vec::new();
        for other in others {
            match other {
                Self::Hip(pieces) => hip_starts.push(pieces),
                Self::Mathrix(coins, _) => deals.push(coins),
            }
        }
        match self {
            Self::Hip(pieces) => hiptrix_hip::resembles_any(pieces, hip_starts),
            Self::Mathrix(coins, rules) => hiptrix_mathrix::resembles_any(coins, *rules, deals),
        }
    }
}
