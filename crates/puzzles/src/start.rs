use hiptrix_equation::RuleSet;
use hiptrix_notation::{Grid, Mark};

/// A position to play from, with the rules that it needs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    Hip(Grid<Mark>),
    Mathrix(Grid<Option<u8>>, RuleSet),
}

impl Start {
    /// As people write it.
    pub fn game_name(&self) -> &'static str {
        match self {
            Self::Hip(_) => "Hip Solitaire",
            Self::Mathrix(..) => "The Mathrix",
        }
    }

    /// Its rows, top rank first, joined by `/`.
    pub fn position(&self) -> String {
        match self {
            Self::Hip(grid) => grid.to_string(),
            Self::Mathrix(grid, _) => grid.to_string(),
        }
    }

    pub fn rules(&self) -> Option<RuleSet> {
        if let Self::Mathrix(_, rules) = self { Some(*rules) } else { None }
    }

    /// Equal for two starts exactly if one is a rotation or reflection of the other, whatever the rules.
    pub fn class(&self) -> String {
        match self {
            Self::Hip(grid) => grid.canonical().to_string(),
            Self::Mathrix(grid, _) => grid.canonical().to_string(),
        }
    }

    /// Whether a player who knew one of the others would recognise this.
    pub fn resembles_any<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> bool {
        let mut others = others.into_iter();
        match self {
            Self::Hip(ours) => {
                let images = ours.images().map(|image| pieces(&image));
                let alike =
                    |theirs: Vec<usize>| images.iter().any(|ours| share_most_pieces(ours, &theirs));
                others.any(|other| matches!(other, Self::Hip(theirs) if alike(pieces(theirs))))
            }
            Self::Mathrix(ours, _) => {
                let images = ours.images();
                let alike = |theirs| images.iter().any(|ours| share_most_coins(ours, theirs));
                others.any(|other| matches!(other, Self::Mathrix(theirs, _) if alike(theirs)))
            }
        }
    }
}

/// In rows of 16, so that the difference of two says how far apart they are.
fn pieces(grid: &Grid<Mark>) -> Vec<usize> {
    let pieces = grid.cells().filter(|&(_, mark)| mark == Mark::Piece);
    pieces.map(|(cell, _)| usize::from(cell.rank) * 16 + usize::from(cell.file)).collect()
}

/// After some shift: all, or all but one of seven or more, or all but two of ten or more.
fn share_most_pieces(ours: &[usize], theirs: &[usize]) -> bool {
    let (most, mut by_shift) = (ours.len().max(theirs.len()), [0u8; 256]);
    ours.iter().for_each(|a| theirs.iter().for_each(|b| by_shift[128 + a - b] += 1));
    usize::from(by_shift.into_iter().fold(0, u8::max))
        + usize::from(most >= 7)
        + usize::from(most >= 10)
        >= most
}

/// Three quarters of them.
fn share_most_coins(ours: &Grid<Option<u8>>, theirs: &Grid<Option<u8>>) -> bool {
    let mut changed = ours.cells().filter(|&(cell, coin)| theirs.get(cell) != Some(coin));
    ours.size() == theirs.size() && changed.nth(ours.size().cells() / 4).is_none()
}
