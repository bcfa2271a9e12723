//! Refuses a count that cannot fit, before it starts.

use bytesize::ByteSize;
use hiptrix_games::Game;
use hiptrix_games::mathrix::{Mathrix, Regrowth};
use hiptrix_search::store::free_space;
use hiptrix_storage::Location;

use crate::error::bad_input;
use crate::variant::moves_from;
use crate::{CountOptions, Error};

const SAMPLES_PER_LAYER: usize = 500;
/// What is left of a hash, and a count of about 60 bits.
const BYTES_PER_MOVE: f64 = 12.0;

pub(super) fn check(needed: u64, options: &CountOptions, advice: &str) -> Result<(), Error> {
    let directory = options.store.clone().unwrap_or_else(std::env::temp_dir);
    let in_memory = if options.store.is_some() { 0 } else { options.memory };
    let available = in_memory.saturating_add(free_space(&directory).unwrap_or(u64::MAX));
    // A store that is being resumed already holds part of what it needs.
    let resuming =
        options.store.as_ref().is_some_and(|store| hiptrix_search::local::holds_a_job(store));
    let is_remote = matches!(Location::new(&directory), Ok(Location::S3 { .. }));
    if resuming || is_remote || needed <= available {
        return Ok(());
    }
    Err(bad_input(format!(
        "this count needs about {} at its widest layer, but memory and the disk under {} have {}{advice}",
        ByteSize(needed),
        directory.display(),
        ByteSize(available),
    )))
}

pub(super) fn estimate(deal: &Mathrix, solutions_only: bool) -> u64 {
    if solutions_only {
        let backward = Regrowth::new(deal);
        return peak_bytes(deal.start(), &backward, |coins| backward.is_reachable(coins));
    }
    peak_bytes(deal.start(), deal, |coins| deal.is_reachable(coins)) / deal.symmetries() as u64
}

/// A layer's moves are held until the next layer's are written. Both are estimated by sampling.
fn peak_bytes(
    all: u64,
    game: &impl Game<Position = u64>,
    is_reachable: impl Fn(u64) -> bool,
) -> u64 {
    let mut coins: Vec<u64> =
        (0..u64::BITS).map(|index| all & 1 << index).filter(|&coin| coin != 0).collect();
    let (mut random, mut moves) = (fastrand::Rng::with_seed(0), vec![0.0; coins.len() + 1]);
    for _ in 0..SAMPLES_PER_LAYER {
        random.shuffle(&mut coins);
        let (mut set, mut sets_of_this_size) = (0, 1.0);
        for (size, coin) in (1..).zip(&coins) {
            set |= coin;
            sets_of_this_size *= (coins.len() + 1 - size) as f64 / size as f64;
            if is_reachable(set) {
                moves[size] += moves_from(game, set).len() as f64 * sets_of_this_size
                    / SAMPLES_PER_LAYER as f64;
            }
        }
    }
    (moves.windows(2).map(|pair| pair[0] + pair[1]).fold(0.0, f64::max) * BYTES_PER_MOVE) as u64
}
