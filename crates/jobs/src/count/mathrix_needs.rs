//! Foresees the size of a Mathrix count, by sampling subsets of the coins.

use hiptrix_core::{Dice, Game, ones};
use hiptrix_exec::Needs;
use hiptrix_mathrix::{Mathrix, Regrowth};
use hiptrix_search::count::Wanted;
use hiptrix_search::count::forecast::needs_of_moves;

const SAMPLES_PER_LAYER: u64 = 500;
/// What is left of a hash, and a count of about 60 bits.
const BYTES_PER_MOVE: f64 = 12.0;

pub(super) fn of_full_count(deal: &Mathrix, wanted: Wanted) -> Needs {
    let mut moves = moves_by_layer(deal.start(), deal, |coins| deal.is_reachable(coins));
    moves.iter_mut().for_each(|moves| *moves /= deal.symmetries() as f64);
    needs_of_moves(&moves, BYTES_PER_MOVE, wanted)
}

pub(super) fn of_solutions(deal: &Mathrix) -> Needs {
    let backward = Regrowth::new(deal);
    let moves = moves_by_layer(deal.start(), &backward, |coins| backward.is_reachable(coins));
    needs_of_moves(&moves, BYTES_PER_MOVE, Wanted::default())
}

fn moves_by_layer(
    all: u64,
    game: &impl Game<Position = u64>,
    is_reachable: impl Fn(u64) -> bool,
) -> Vec<f64> {
    let mut coins: Vec<usize> = ones(all).collect();
    let mut moves = vec![0.0; coins.len() + 1];
    for sample in 0..SAMPLES_PER_LAYER {
        Dice::new(0, sample).shuffle(&mut coins);
        let mut set = 0;
        let mut sets_of_this_size = 1.0;
        for (size, coin) in (1..).zip(&coins) {
            set |= 1 << coin;
            sets_of_this_size *= (coins.len() + 1 - size) as f64 / size as f64;
            if is_reachable(set) {
                moves[size] +=
                    game.legal(set).len() as f64 * sets_of_this_size / SAMPLES_PER_LAYER as f64;
            }
        }
    }
    moves
}
