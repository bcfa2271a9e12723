//! Foresees the size of a count, as an ecologist counts fish: by capture and recapture.
//!
//! Two samples descend through the layers independently. The larger a layer, the fewer classes the
//! two have in common there.

use hiptrix_core::{Dice, Kernel, Key, Successors};
use hiptrix_exec::Needs;

use super::{KeyGame, Wanted};

/// The classes that a sample keeps in each layer.
const QUICK_SAMPLE: usize = 1 << 11;
/// The same, for when quick samples have too few in common.
const THOROUGH_SAMPLE: usize = 1 << 15;
/// A sample stops expanding a layer once it holds so many keys, which keeps it within the least memory cap.
const MOST_KEYS: usize = 1 << 19;
const FEWEST_IN_COMMON: usize = 3;
/// Samples favour the classes that many games pass through, and so meet more often than by chance.
const CROWDING: f64 = 4.0;
/// A count of more bytes than this fits on no one machine, so a slower sample would only delay its refusal.
const VAST: u64 = 1 << 42;
const SECONDS_PER_MOVE: f64 = 35e-9;
const BACKWARD_SLOWDOWN: f64 = 3.0;
/// A backward sweep needs this many times the room, as it keeps positions and replies.
const BACKWARD_GROWTH: f64 = 2.0;
/// A sweep by length meets a class several times, and holds the moves of several layers at once.
pub(super) const LENGTH_SLOWDOWN: f64 = 2.5;
const LENGTH_GROWTH: f64 = 2.0;

/// Estimates needs from each layer's moves, which are held until the next layer's are written.
pub fn needs_of_moves(moves: &[f64], bytes_per_move: f64, wanted: Wanted) -> Needs {
    let widest = moves.windows(2).map(|pair| pair[0] + pair[1]).fold(0.0, f64::max);
    let (slowdown, growth) =
        if wanted.backward_sweep { (BACKWARD_SLOWDOWN, BACKWARD_GROWTH) } else { (1.0, 1.0) };
    let (slowdown, growth) = match wanted.length_sweep {
        true => (slowdown + LENGTH_SLOWDOWN, growth.max(LENGTH_GROWTH)),
        false => (slowdown, growth),
    };
    Needs {
        seconds: moves.iter().sum::<f64>() * SECONDS_PER_MOVE * slowdown,
        memory: 0,
        stored: (widest * bytes_per_move * growth) as u64,
    }
}

/// Foresees a layered count. A vast one is underestimated, as its samples never meet.
pub fn needs(game: impl KeyGame, wanted: Wanted, kernel: Kernel) -> Needs {
    // A record is what its bucket leaves of a key, and a count that doubles every piece or so.
    let bits = f64::from(game.bits_in_a_key()) - 10.0 + f64::from(game.layer_of(game.start_key()));
    let needs = |moves: &[f64]| needs_of_moves(moves, (bits / 8.0).max(2.0), wanted);
    needs(&moves_by_layer(&game, kernel, &|moves| needs(moves).stored > VAST))
}

/// Estimates the moves from each layer, most pieces first. A quick sample that is unsure is followed by
/// a thorough one, unless it `is_enough`.
pub(super) fn moves_by_layer(
    game: &dyn KeyGame,
    kernel: Kernel,
    is_enough: &dyn Fn(&[f64]) -> bool,
) -> Vec<f64> {
    let (moves, is_sure) = sample(game, QUICK_SAMPLE, kernel);
    if is_sure || is_enough(&moves) { moves } else { sample(game, THOROUGH_SAMPLE, kernel).0 }
}

/// Gives the moves from each layer, and whether the two samples had enough in common in all of them.
fn sample(game: &dyn KeyGame, size: usize, kernel: Kernel) -> (Vec<f64>, bool) {
    let top = usize::from(game.layer_of(game.start_key()));
    let mut samples = [(); 2].map(|()| vec![Vec::<Key>::new(); top + 1]);
    samples.iter_mut().for_each(|layers| layers[top].push(game.start_key()));
    let mut dice = Dice::new(0, 0);
    let mut successors = Successors::default();
    let mut moves = Vec::new();
    let mut is_sure = true;
    for pieces in (0..=top).rev() {
        let [first, second] = samples.each_mut().map(|layers| {
            let mut keys = std::mem::take(&mut layers[pieces]);
            keys.sort_unstable();
            keys.dedup();
            keys
        });
        let common = first.iter().filter(|key| second.binary_search(key).is_ok()).count();
        is_sure &= common >= FEWEST_IN_COMMON || first.len() <= size;
        let crowding = if first == second { 1.0 } else { CROWDING };
        let classes = crowding * first.len() as f64 * second.len() as f64 / common.max(1) as f64;
        let mut parents = 0;
        let mut children = 0;
        for (layers, mut keys) in samples.iter_mut().zip([first, second]) {
            let all = keys.len() as u64;
            keys.retain(|_| dice.below(all) < size as u64);
            keys.shrink_to_fit();
            dice.shuffle(&mut keys);
            for batch in keys.chunks(Successors::BATCH) {
                game.expand_batch(kernel, batch, &mut successors);
                for (&key, &pieces) in successors.keys().iter().zip(successors.pieces()) {
                    layers[usize::from(pieces)].push(key);
                }
                parents += batch.len();
                children += successors.keys().len();
                if layers.iter().map(Vec::len).sum::<usize>() > MOST_KEYS {
                    break;
                }
            }
        }
        moves.push(classes * children as f64 / parents.max(1) as f64);
    }
    (moves, is_sure)
}
