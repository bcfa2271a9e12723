//! Foresees the layers of a Mathrix count, by sampling subsets of the coins.

use hiptrix_core::{Dice, Game, ones};
use hiptrix_mathrix::{Mathrix, Regrowth};
use hiptrix_search::count::forecast::{Forecast, LayerSize};

const SAMPLES_PER_LAYER: u64 = 500;

pub(super) fn of_full_count(deal: &Mathrix) -> Forecast {
    sampled(deal.start(), deal, deal.symmetries(), |coins| deal.is_reachable(coins))
}

pub(super) fn of_solutions(deal: &Mathrix) -> Forecast {
    let backward = Regrowth::new(deal);
    sampled(deal.start(), &backward, 1, |coins| backward.is_reachable(coins))
}

fn sampled(
    all: u64,
    game: &impl Game<Position = u64>,
    symmetries: usize,
    is_reachable: impl Fn(u64) -> bool,
) -> Forecast {
    let mut coins: Vec<usize> = ones(all).collect();
    let top = usize::from(game.pieces(game.start()));
    let mut layers = vec![LayerSize { classes: 0.0, moves: vec![0.0] }; top + 1];
    for sample in 0..SAMPLES_PER_LAYER {
        Dice::new(0, sample).shuffle(&mut coins);
        let mut set = 0;
        // So many classes of sets of this size have one sample to stand for them.
        let mut weight = 1.0 / SAMPLES_PER_LAYER as f64 / symmetries as f64;
        for (size, coin) in (1..).zip(&coins) {
            set |= 1 << coin;
            weight *= (coins.len() + 1 - size) as f64 / size as f64;
            if is_reachable(set) {
                let layer = &mut layers[usize::from(game.pieces(set))];
                layer.classes += weight;
                layer.moves[0] += game.legal(set).len() as f64 * weight;
            }
        }
    }
    Forecast { key_bits: game.key_bits(), layers }
}
