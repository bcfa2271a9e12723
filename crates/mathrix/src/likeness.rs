//! Telling a near copy of a deal from a new one.

use hiptrix_notation::Grid;

type Coins = Grid<Option<u8>>;

/// Whether a player who knew one of `others` would recognise `deal`, however it is turned.
pub fn resembles_any<'a>(deal: &Coins, others: impl IntoIterator<Item = &'a Coins>) -> bool {
    let images = deal.images();
    others.into_iter().any(|theirs| images.iter().any(|ours| share_most_coins(ours, theirs)))
}

/// Whether two deals have the same shape, and agree on three quarters of their cells.
fn share_most_coins(ours: &Coins, theirs: &Coins) -> bool {
    let mut changed = ours.cells().filter(|&(cell, coin)| theirs.get(cell) != Some(coin));
    ours.size() == theirs.size() && changed.nth(ours.size().cells() / 4).is_none()
}
