//! The forward sweep with one dedup table per layer: quickest while the layers fit in cache.

use hiptrix_games::{Game, Key};

use super::Layer;
use crate::runs::{Record, Table, Value};
use crate::{Error, Result};

/// Moves collected for a layer before they are merged into its table.
const BATCH: usize = 256;

/// The layers from the start down, or `None` as soon as one outgrows a table of `table_bytes`.
/// The game's keys must have fewer than 64 bits.
pub fn layers<G: Game>(game: &G, table_bytes: usize) -> Result<Option<Vec<Layer>>> {
    let start = game.key(game.start());
    match layers_from::<G, u64>(game, &[(start, 1)], table_bytes) {
        Err(Error::Overflow) => layers_from::<G, u128>(game, &[(start, 1)], table_bytes),
        result => result,
    }
}

/// The same from any classes, each with the ways to reach it, counting in `V`.
pub(super) fn layers_from<G: Game, V: Value>(
    game: &G,
    first: &[(Key, V)],
    table_bytes: usize,
) -> Result<Option<Vec<Layer>>> {
    assert!(game.key_bits() < Key::BITS, "the table reserves the key with all bits set");
    let mut waiting: Vec<Waiting<V>> = (0..=Key::BITS).map(|_| Waiting::new(table_bytes)).collect();
    for &(key, ways) in first {
        waiting[usize::from(game.pieces(game.position(key)))]
            .batch
            .push(Record { remainder: key, value: ways });
    }
    let (mut layers, mut classes, mut moves) = (Vec::new(), Vec::new(), Vec::new());
    while let Some(mut current) = waiting.pop() {
        if !current.merge()? {
            return Ok(None);
        }
        classes.resize(current.table.len(), Record::default());
        current.table.copy_out(|n, record| classes[n] = record);
        let mut layer = Layer {
            pieces: waiting.len() as u8,
            positions: classes.len() as u64,
            ..Layer::default()
        };
        // Fresh memory is slow, so the next layer takes over this one's.
        if let Some(next) = waiting.last_mut().filter(|next| next.table.len() == 0) {
            current.table.clear_for(classes.len());
            next.table = current.table;
        }
        for &Record { remainder: key, value: ways } in &classes {
            let position = game.position(key);
            game.moves(position, &mut moves);
            layer.moves += moves.len() as u64;
            if moves.is_empty() {
                layer.add_dead_end(ways.into(), game.meets_goal(position))?;
            }
            for (_, after) in moves.drain(..) {
                let below = &mut waiting[usize::from(game.pieces(after))];
                below.batch.push(Record { remainder: game.key(after), value: ways });
                if below.batch.len() >= BATCH && !below.merge()? {
                    return Ok(None);
                }
            }
        }
        layers.extend((layer.positions > 0).then_some(layer));
    }
    Ok(Some(layers))
}

struct Waiting<V> {
    table: Table<V>,
    batch: Vec<Record<V>>,
    /// All the ways into the layer. While this fits in `V`, so does each class's share.
    total: u128,
}

impl<V: Value> Waiting<V> {
    fn new(table_bytes: usize) -> Self {
        let mut table = Table::new(table_bytes);
        table.clear_for(0);
        Self { table, batch: Vec::new(), total: 0 }
    }

    /// Returns false if the table is full.
    fn merge(&mut self) -> Result<bool> {
        let total = self
            .batch
            .iter()
            .try_fold(self.total, |total, record| total.checked_add(record.value.into()));
        self.total =
            total.filter(|&total| V::truncate(total).into() == total).ok_or(Error::Overflow)?;
        let fits = self.table.add(&mut self.batch)?;
        self.batch.clear();
        Ok(fits)
    }
}
