//! Telling a near copy of a deal from a new one.

use hiptrix_equation::RuleSet;
use hiptrix_notation::Grid;

type Coins = Grid<Option<u8>>;

/// Whether a player who knew one of `others` would recognise `deal`, however it is turned.
pub fn resembles_any<'a>(
    deal: &Coins,
    rules: RuleSet,
    others: impl IntoIterator<Item = &'a Coins>,
) -> bool {
    // So few deals can be won under `sums` that each has many that look like it.
    let cells_per_change = if rules == RuleSet::Sums { 8 } else { 4 };
    let most_changes = deal.size().cells() / cells_per_change;
    let images = deal.images();
    let is_alike = |ours: &Coins, theirs: &Coins| {
        let mut changed = ours.cells().filter(|&(cell, coin)| theirs.get(cell) != Some(coin));
        ours.size() == theirs.size() && changed.nth(most_changes).is_none()
    };
    others.into_iter().any(|theirs| images.iter().any(|ours| is_alike(ours, theirs)))
}
