//! Foresees the size of each layer of a count, and from that its time and its room.

mod sample;

use hiptrix_core::Kernel;
use hiptrix_exec::Needs;

use super::{KeyGame, LayerTotals, Wanted};
use crate::runs::Chances;

const SECONDS_PER_MOVE: f64 = 15e-9;
const BACKWARD_SLOWDOWN: f64 = 3.5;
const CHANCE_SLOWDOWN: f64 = 2.0;
/// A sweep by length meets a class several times, and holds the moves of several layers at once.
pub(super) const LENGTH_SLOWDOWN: f64 = 2.5;
const LENGTH_GROWTH: f64 = 2.0;
/// A record does without about so many bits of its hash, which its bucket gives.
const BUCKET_BITS: f64 = 8.0;
/// The most ways of any class in a layer have about so many more bits than the mean.
const SPREAD_BITS: f64 = 8.0;

/// The estimated size of one layer.
#[derive(Clone, Debug, Default)]
pub struct LayerSize {
    pub classes: f64,
    /// The moves that remove one piece, those that remove two, and so on.
    pub moves: Vec<f64>,
}

#[derive(Clone, Debug, Default)]
pub struct Forecast {
    pub key_bits: u32,
    /// The index is the number of pieces, and the last has the start.
    pub layers: Vec<LayerSize>,
}

impl LayerSize {
    fn all_moves(&self) -> f64 {
        self.moves.iter().sum()
    }

    fn scale(&mut self, classes: f64, moves: f64) {
        self.classes *= classes;
        self.moves.iter_mut().for_each(|each| *each *= moves);
    }
}

impl Forecast {
    /// Foresees any game, by playing samples of its moves.
    pub fn sampled(game: &dyn KeyGame, kernel: Kernel) -> Self {
        Self { key_bits: game.bits_in_a_key(), layers: sample::layers(game, kernel) }
    }

    /// Puts the layers that have been counted in the place of their estimates. A sample errs alike in
    /// neighbouring layers, so the error in the last of them corrects those below, but only halfway:
    /// some of it is the chance of that one layer.
    pub(super) fn revised(&self, counted: &[LayerTotals]) -> Self {
        let mut revised = self.clone();
        let errors = |layer: &LayerTotals| {
            let foreseen = &self.layers[usize::from(layer.pieces)];
            let ratio = |real: u64, foreseen: f64| (1.0 + real as f64) / (1.0 + foreseen);
            (ratio(layer.positions, foreseen.classes), ratio(layer.moves, foreseen.all_moves()))
        };
        for layer in counted {
            let (classes, moves) = errors(layer);
            revised.layers[usize::from(layer.pieces)].scale(classes, moves);
        }
        if let Some(last) = counted.last() {
            let error = errors(last).1.sqrt();
            let below = &mut revised.layers[..usize::from(last.pieces)];
            below.iter_mut().for_each(|layer| layer.scale(error, error));
        }
        revised
    }

    pub(super) fn moves_by_layer(&self) -> Vec<f64> {
        self.layers.iter().map(LayerSize::all_moves).collect()
    }

    fn record_bytes(&self, value_bits: f64) -> f64 {
        ((f64::from(self.key_bits) - BUCKET_BITS + value_bits) / 8.0 + 0.5).max(2.0)
    }

    /// Gives the bytes of a record that carries ways, for each layer.
    fn bytes_of_ways(&self, wanted: Wanted) -> Vec<f64> {
        let mut ways = vec![0.0; self.layers.len()];
        let mut bytes = ways.clone();
        for (pieces, layer) in self.layers.iter().enumerate().rev() {
            let mean = (ways[pieces] / layer.classes.max(1.0)).max(1.0);
            let bits = (mean.log2() + SPREAD_BITS).min(u128::BITS.into());
            bytes[pieces] = self.record_bytes(bits) + chance_bytes(wanted);
            for (below, moves) in ways[..pieces].iter_mut().rev().zip(&layer.moves) {
                *below += mean * moves;
            }
        }
        bytes
    }

    /// Follows the forward sweep. For each layer, most pieces first, it gives the bytes that are read,
    /// that are written, and that wait for other layers meanwhile.
    fn traffic(&self, wanted: Wanted) -> Vec<[f64; 3]> {
        let mut waiting = vec![0.0; self.layers.len()];
        let layers = self.layers.iter().zip(self.bytes_of_ways(wanted)).rev();
        let traffic = layers.map(|(layer, bytes)| {
            let read = waiting.pop().expect("there is one for each layer");
            let traffic = [read, layer.all_moves() * bytes, waiting.iter().sum()];
            waiting
                .iter_mut()
                .rev()
                .zip(&layer.moves)
                .for_each(|(sum, moves)| *sum += moves * bytes);
            traffic
        });
        traffic.collect()
    }

    /// The most bytes of records that any layer is sent, among those with fewer pieces than `above`.
    pub(super) fn widest_below(&self, above: Option<u8>, wanted: Wanted) -> f64 {
        let layers =
            self.traffic(wanted).into_iter().rev().take(above.map_or(usize::MAX, usize::from));
        layers.map(|[read, ..]| read).fold(0.0, f64::max)
    }

    pub fn needs(&self, wanted: Wanted) -> Needs {
        let peak = |values: &mut dyn Iterator<Item = f64>| values.fold(0.0, f64::max);
        let traffic = self.traffic(wanted);
        let mut stored =
            peak(&mut traffic.iter().map(|[read, written, other]| read.max(*written) + other));
        // A lasting store has a stage's input until its end, and also the input of the stage before.
        let kept = |pair: &[[f64; 3]]| pair[0][0] + pair[1].iter().sum::<f64>();
        let mut lasting = peak(&mut traffic.windows(2).map(kept));
        // Midway through a layer, its classes and those of the next have a record each, and a slice needs room too.
        let merged = self
            .layers
            .iter()
            .zip(self.bytes_of_ways(wanted))
            .map(|(layer, bytes)| layer.classes * bytes);
        let merged = Vec::from_iter(merged);
        let mut least = peak(&mut merged.windows(2).map(|pair| 1.4 * (pair[0] + pair[1])));
        let mut slowdown = if wanted.backward_sweep { BACKWARD_SLOWDOWN } else { 1.0 };
        if wanted.chance {
            slowdown *= CHANCE_SLOWDOWN;
        }
        if wanted.length_sweep {
            slowdown += LENGTH_SLOWDOWN;
            [stored, lasting, least] = [stored, lasting, least].map(|bytes| bytes * LENGTH_GROWTH);
        }
        if wanted.backward_sweep {
            // Every class is kept, and a question is a record with a whole hash for its value.
            let classes: f64 = self.layers.iter().map(|layer| layer.classes).sum();
            let kept = classes * (self.record_bytes(SPREAD_BITS) + chance_bytes(wanted));
            let moves = peak(&mut self.moves_by_layer().into_iter());
            let questions = moves * self.record_bytes(self.key_bits.into());
            stored = stored.max(kept + questions);
            lasting = lasting.max(kept + 2.0 * questions);
            least += kept;
        }
        let moves: f64 = self.moves_by_layer().iter().sum();
        Needs {
            seconds: moves * SECONDS_PER_MOVE * slowdown,
            moves,
            memory: 0,
            stored: stored as u64,
            kept_to_resume: (lasting - stored) as u64,
            avoidable: (stored - least) as u64,
        }
    }
}

fn chance_bytes(wanted: Wanted) -> f64 {
    if wanted.chance { Chances::Short.bytes() as f64 } else { 0.0 }
}
