use hiptrix_core::Game;
use hiptrix_search::count::Wanted;

/// What a count is asked to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    SolutionsOnly,
    /// The positions, moves, games and solutions, layer by layer.
    Full(Extras),
}

/// What a full count can find besides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    pub winning: bool,
    pub by_move: bool,
    pub by_length: bool,
    pub endings: bool,
}

impl Question {
    /// What the layered count must do to answer it.
    pub(super) fn wanted(self, game: &impl Game) -> Wanted {
        match self {
            Self::SolutionsOnly => Wanted::default(),
            Self::Full(Extras { winning, by_move, by_length, endings }) => Wanted {
                backward_sweep: winning || by_move,
                length_sweep: by_length && !game.removes_one_piece_a_move(),
                endings,
            },
        }
    }
}
