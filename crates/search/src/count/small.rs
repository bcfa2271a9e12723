//! The forward sweep with a hash map per layer: quickest while the layers fit in cache.

use hiptrix_games::{Game, Key};
use rustc_hash::FxHashMap;

use super::Layer;
use crate::{Error, Result};

/// The layers from the start down, or `None` as soon as one has more than `max_positions`.
pub fn layers<G: Game>(game: &G, max_positions: usize) -> Result<Option<Vec<Layer>>> {
    layers_from(game, [(game.key(game.start()), 1)], max_positions)
}

/// The same from any classes, each with the ways to reach it.
pub(super) fn layers_from<G: Game>(
    game: &G,
    classes: impl IntoIterator<Item = (Key, u128)>,
    max_positions: usize,
) -> Result<Option<Vec<Layer>>> {
    let mut waiting = vec![FxHashMap::<Key, u128>::default(); 65];
    for (key, ways) in classes {
        waiting[usize::from(game.pieces(game.position(key)))].insert(key, ways);
    }
    let (mut layers, mut moves) = (Vec::new(), Vec::new());
    while let Some(classes) = waiting.pop() {
        let mut layer = Layer {
            pieces: waiting.len() as u8,
            positions: classes.len() as u64,
            ..Layer::default()
        };
        if let Some(next) = waiting.last_mut() {
            next.reserve(classes.len() + classes.len() / 4);
        }
        for (key, ways) in classes {
            let position = game.position(key);
            game.moves(position, &mut moves);
            layer.moves += moves.len() as u64;
            if moves.is_empty() {
                layer.add_dead_end(ways, game.meets_goal(position))?;
            }
            for (_, after) in moves.drain(..) {
                let below = &mut waiting[usize::from(game.pieces(after))];
                let total = below.entry(game.key(after)).or_default();
                let Some(more) = total.checked_add(ways) else { return Err(Error::Overflow) };
                *total = more;
                if below.len() > max_positions {
                    return Ok(None);
                }
            }
        }
        layers.extend((layer.positions > 0).then_some(layer));
    }
    Ok(Some(layers))
}
