//! Counts the classes of each layer as an ecologist counts fish: by capture and recapture.
//!
//! Four samples descend through the layers independently. The larger a layer, the fewer classes two
//! of them have in common there. But samples favour the classes that many games pass through, and so
//! meet up to 60 times more often than by chance. How often *three* of them meet shows how uneven the
//! chances are, and corrects for that.

use hiptrix_core::{Dice, Kernel, Key, Successors};
use itertools::Itertools;

use super::LayerSize;
use crate::count::KeyGame;

const SAMPLES: usize = 4;
/// Each sample plays 2^ so many moves from each layer: at first, and at most. The largest stays within
/// the least cap on memory.
const QUICK_BITS: u32 = 13;
const THOROUGH_BITS: u32 = 17;
/// A count of so many times a sample's moves is worth that sample.
const MOVES_FOR_EACH_SAMPLED: f64 = 20_000.0;
/// A count of more moves than this fits on no cluster, so a slower sample would only delay its refusal.
const VAST: f64 = 1e14;
/// A layer in which three samples meet more often than this tells no more about the others.
const ENOUGH_MEETINGS: f64 = 50.0;

/// What the samples caught in one layer.
#[derive(Default)]
struct Catch {
    /// The classes that were in exactly none of the samples, one, two, and so on. The first is unknown.
    classes_by_samples: [f64; SAMPLES + 1],
    /// A class's mean number of moves that remove one piece, two, and so on.
    moves: Vec<f64>,
}

impl Catch {
    /// The mean number of classes that so many of the samples have in common.
    fn common_to(&self, samples: usize) -> f64 {
        let groups = |among: usize| hiptrix_core::choose(among, samples) as f64;
        let meetings =
            (0..).zip(self.classes_by_samples).map(|(among, classes)| groups(among) * classes);
        meetings.sum::<f64>() / groups(SAMPLES)
    }

    /// How many times larger than a sample the layer would be, if all its classes had one chance. If no
    /// two samples met, it takes one of the six pairs to have done so once.
    fn sparsity(&self) -> f64 {
        (self.common_to(1) / self.common_to(2).max(1.0 / 6.0)).max(1.0)
    }
}

pub(super) fn layers(game: &dyn KeyGame, kernel: Kernel) -> Vec<LayerSize> {
    let estimate = |bits: u32| sizes(&descend(game, kernel, 1 << bits), bits);
    let quick = estimate(QUICK_BITS);
    let moves: f64 = quick.iter().map(LayerSize::all_moves).sum();
    let bits = ((moves / MOVES_FOR_EACH_SAMPLED).log2() as u32).min(THOROUGH_BITS);
    if bits <= QUICK_BITS + 1 || moves > VAST { quick } else { estimate(bits) }
}

/// Three samples meet more often than pairs would suggest, by about a power of the layer's sparsity.
/// That power is fitted to all the layers at once, because in the widest they seldom meet at all.
fn unevenness(catches: &[Catch]) -> f64 {
    let (mut products, mut squares) = (0.0, 0.0);
    for catch in catches.iter().filter(|catch| catch.common_to(3) > 0.0) {
        let excess = catch.common_to(3) / catch.common_to(2) * catch.sparsity();
        let meetings = catch.common_to(3) * hiptrix_core::choose(SAMPLES, 3) as f64;
        let weight = 1.0 / (1.0 / meetings + 1.0 / ENOUGH_MEETINGS);
        products += weight * catch.sparsity().ln() * excess.ln();
        squares += weight * catch.sparsity().ln().powi(2);
    }
    if squares > 0.0 { (products / squares).max(0.0) } else { 0.0 }
}

fn sizes(catches: &[Catch], sample_bits: u32) -> Vec<LayerSize> {
    // If the logarithms of the chances were normally distributed, this would be 1. They have a long
    // tail of rare classes instead, and these figures fit exact counts of Hip and of peg.
    let tail = 1.7 + f64::from(sample_bits - QUICK_BITS) / 8.0;
    let power = 1.0 + tail * unevenness(catches);
    let size = |catch: &Catch| {
        let seen: f64 = catch.classes_by_samples.iter().sum();
        let classes = seen.max(catch.common_to(1) * catch.sparsity().powf(power));
        LayerSize { classes, moves: catch.moves.iter().map(|moves| moves * classes).collect() }
    };
    catches.iter().map(size).collect()
}

/// Follows the samples through the layers. Each plays about so many moves from each layer.
fn descend(game: &dyn KeyGame, kernel: Kernel, most_moves: usize) -> Vec<Catch> {
    let top = usize::from(game.layer_of(game.start_key()));
    let mut samples = vec![vec![Vec::<Key>::new(); top + 1]; SAMPLES];
    samples.iter_mut().for_each(|layers| layers[top].push(game.start_key()));
    let mut catches = Vec::new();
    let mut dice = Dice::new(0, 0);
    let mut successors = Successors::default();
    for pieces in (0..=top).rev() {
        let mut catch = Catch::default();
        let caught = samples.iter_mut().map(|layers| layers.pop().expect("one for each layer"));
        let mut caught = Vec::from_iter(caught);
        for keys in &mut caught {
            keys.sort_unstable();
            keys.dedup();
        }
        for (among, _) in caught.iter().kmerge().dedup_with_count() {
            catch.classes_by_samples[among] += 1.0;
        }
        let mut parents = 0;
        for (layers, mut keys) in samples.iter_mut().zip(caught) {
            let mut played = 0;
            while played < most_moves && !keys.is_empty() {
                let length = keys.len().min(Successors::BATCH);
                let draw = |_| keys.swap_remove(dice.below(keys.len() as u64) as usize);
                let batch = Vec::from_iter((0..length).map(draw));
                game.expand_batch(kernel, &batch, &mut successors);
                for (&key, &left) in successors.keys().iter().zip(successors.pieces()) {
                    layers[usize::from(left)].push(key);
                    let removed = pieces - usize::from(left);
                    catch.moves.resize(catch.moves.len().max(removed), 0.0);
                    catch.moves[removed - 1] += 1.0;
                }
                parents += length;
                played += successors.keys().len();
            }
        }
        catch.moves.iter_mut().for_each(|moves| *moves /= parents as f64);
        catches.push(catch);
    }
    catches.reverse();
    catches
}
