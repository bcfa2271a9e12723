//! Counts the solutions of one listed position, for a search whose filters did not.

use std::sync::Arc;

use hiptrix_core::{Game, Kernel, Key};
use hiptrix_hip::{FEWEST_PIECES, Hip};
use hiptrix_search::CountError;
use hiptrix_search::count::{LayeredCount, Wanted, small};

use crate::census::hip::Space;

/// Hip's moves fill the tables of about so many layers at once.
const LAYERS_AT_ONCE: usize = 4;

pub(super) fn game_from(space: &Space, position: u64) -> Hip {
    Hip::new(&space.game.board().grid(position), FEWEST_PIECES).expect("the board is a game's")
}

/// Gives `None` if the count does not fit in `bytes`.
pub(super) fn in_memory(
    game: &Hip,
    bytes: usize,
    kernel: Kernel,
) -> Result<Option<u128>, CountError> {
    if game.key_bits() == Key::BITS {
        return Ok(None);
    }
    Ok(small::count(&game, bytes / LAYERS_AT_ONCE, kernel)?.map(|outcome| outcome.solutions))
}

/// Makes the count whose stages become those of the search with this identity.
pub(super) fn layered(game: Hip, search: &str, kernel: Kernel) -> LayeredCount<'static> {
    let identity = format!("{search}, position {}", game.start());
    LayeredCount::new(Arc::new(game), identity, Wanted::default(), kernel)
}
