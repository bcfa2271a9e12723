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
    pub endings: bool,
}

impl Question {
    /// What the layered count must do to answer it.
    pub(super) fn wanted(self) -> Wanted {
        match self {
            Self::SolutionsOnly => Wanted::default(),
            Self::Full(Extras { winning, by_move, endings }) => {
                Wanted { backward_sweep: winning || by_move, endings }
            }
        }
    }
}
