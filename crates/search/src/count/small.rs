//! The forward sweep with one dedup table per layer: quickest while the layers fit in cache.

use std::iter::once;

use hiptrix_core::{Kernel, Key, Successors};

use super::{KeyGame, LayerTotals, whole_batch};
use crate::CountError;
use crate::runs::{DedupTable, Record, Value};

type Result<T> = std::result::Result<T, CountError>;

/// Moves collected for a layer before they are merged into its table.
const BATCH: usize = 256;

/// The layers from the start down, or `None` as soon as one outgrows a table of `table_bytes`.
/// The game's keys must have fewer than 64 bits.
pub fn layers(
    game: &dyn KeyGame,
    table_bytes: usize,
    kernel: Kernel,
) -> Result<Option<Vec<LayerTotals>>> {
    let start = game.start_key();
    match layers_from::<u64>(game, &[(start, 1)], table_bytes, kernel) {
        Err(CountError::Overflow) => layers_from::<u128>(game, &[(start, 1)], table_bytes, kernel),
        result => result,
    }
}

/// The same from any classes, each with the ways to reach it, counting in `V`.
pub(super) fn layers_from<V: Value>(
    game: &dyn KeyGame,
    first: &[(Key, V)],
    table_bytes: usize,
    kernel: Kernel,
) -> Result<Option<Vec<LayerTotals>>> {
    assert!(game.bits_in_a_key() < Key::BITS, "the table reserves the key with all bits set");
    let mut waiting: Vec<Waiting<V>> =
        (0..=Key::BITS).map(|_| Waiting::new(table_bytes, kernel)).collect();
    for &(key, ways) in first {
        waiting[usize::from(game.layer_of(key))]
            .extend(once(Record { remainder: key, value: ways }), ways)?;
    }
    let mut layers = Vec::new();
    let mut classes = Vec::new();
    let mut successors = Successors::default();
    while let Some(mut current) = waiting.pop() {
        if !current.merge()? {
            return Ok(None);
        }
        classes.resize(current.table.len(), Record::default());
        current.table.copy_out(|n, record| classes[n] = record);
        let mut layer = LayerTotals {
            pieces: waiting.len() as u8,
            positions: classes.len() as u64,
            ..LayerTotals::default()
        };
        // Fresh memory is slow, so the next layer takes over this one's, with room to be larger.
        if let Some(next) = waiting.last_mut().filter(|next| next.table.len() == 0) {
            current.table.clear_for(2 * classes.len());
            next.table = current.table;
        }
        for parents in classes.chunks(Successors::BATCH) {
            let keys = whole_batch(parents.iter().map(|parent| parent.remainder));
            game.expand_batch(kernel, &keys[..parents.len()], &mut successors);
            layer.moves += successors.keys().len() as u64;
            for end in successors.dead_ends(parents.len()) {
                layer.add_dead_end(parents[end].value.into(), game.is_goal(keys[end]))?;
            }
            if !pass_on(parents, &successors, &mut waiting)? {
                return Ok(None);
            }
        }
        layers.extend((layer.positions > 0).then_some(layer));
    }
    Ok(Some(layers))
}

/// Gives each successor its parent's ways. Returns false if a table is full.
fn pass_on<V: Value>(
    parents: &[Record<V>],
    successors: &Successors,
    waiting: &mut [Waiting<V>],
) -> Result<bool> {
    let largest = parents.iter().fold(V::default(), |all, parent| all | parent.value);
    let ways = whole_batch(parents.iter().map(|parent| parent.value));
    let mut first = 0;
    let pieces = successors.pieces();
    while let Some(&layer) = pieces.get(first) {
        let rest = &pieces[first..];
        // In most games all moves lead to one layer, and this test for that is quick.
        let count = if rest[1..] == rest[..rest.len() - 1] {
            rest.len()
        } else {
            rest.iter().take_while(|&&next| next == layer).count()
        };
        let moves = first..first + count;
        let records = successors.keys()[moves.clone()].iter().zip(&successors.parents()[moves]);
        let below = &mut waiting[usize::from(layer)];
        below.extend(
            records
                .map(|(&key, &parent)| Record { remainder: key, value: ways[usize::from(parent)] }),
            largest,
        )?;
        if below.batch.len() >= BATCH && !below.merge()? {
            return Ok(false);
        }
        first += count;
    }
    Ok(true)
}

struct Waiting<V> {
    table: DedupTable<V>,
    batch: Vec<Record<V>>,
    /// This bounds the ways into the layer. While it fits in `V`, so does each class's share.
    total: u128,
}

impl<V: Value> Waiting<V> {
    fn new(table_bytes: usize, kernel: Kernel) -> Self {
        let mut table = DedupTable::new(table_bytes, kernel);
        table.clear_for(0);
        Self { table, batch: Vec::new(), total: 0 }
    }

    /// No record's value may exceed `largest`.
    fn extend(
        &mut self,
        records: impl ExactSizeIterator<Item = Record<V>>,
        largest: V,
    ) -> Result<()> {
        // It may saturate, as 128-bit sums are checked one by one.
        self.total =
            self.total.saturating_add(largest.into().saturating_mul(records.len() as u128));
        if V::truncate(self.total).into() != self.total {
            return Err(CountError::Overflow);
        }
        self.batch.extend(records);
        Ok(())
    }

    /// Returns false if the table is full.
    fn merge(&mut self) -> Result<bool> {
        let fits = self.table.add(&mut self.batch)?;
        self.batch.clear();
        Ok(fits)
    }
}
