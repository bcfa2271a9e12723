//! The forward sweep with one dedup table per layer: quickest while the layers fit in cache.

use hiptrix_core::{Kernel, Key, Successors};

use super::{KeyGame, LayerTotals, Outcome, whole_batch};
use crate::CountError;
use crate::runs::{DedupTable, Value};

type Result<T> = std::result::Result<T, CountError>;

/// Moves collected for a layer before they are merged into its table.
const BATCH: usize = 256;

/// Gives `None` as soon as a layer outgrows a table of `table_bytes`.
/// The game's keys must have fewer than 64 bits.
pub fn count(game: &dyn KeyGame, table_bytes: usize, kernel: Kernel) -> Result<Option<Outcome>> {
    match sweep::<u64>(game, table_bytes, kernel) {
        Err(CountError::Overflow) => sweep::<u128>(game, table_bytes, kernel),
        result => result,
    }
}

/// Sweeps the layers, counting in `V`.
fn sweep<V: Value>(
    game: &dyn KeyGame,
    table_bytes: usize,
    kernel: Kernel,
) -> Result<Option<Outcome>> {
    assert!(game.bits_in_a_key() < Key::BITS, "the table reserves the key with all bits set");
    let mut waiting: Vec<Waiting<V>> =
        (0..=Key::BITS).map(|_| Waiting::new(table_bytes, kernel)).collect();
    let start = game.start_key();
    let one = V::from(1);
    waiting[usize::from(game.layer_of(start))].extend(&[start], [one].into_iter(), one)?;
    let mut layers = Vec::new();
    let mut classes = Vec::new();
    let mut ways = Vec::new();
    let mut successors = Successors::default();
    while let Some(mut current) = waiting.pop() {
        if !current.merge()? {
            return Ok(None);
        }
        classes.clear();
        ways.clear();
        current.table.copy_out(0, &mut classes, &mut ways);
        let (pieces, positions) = (waiting.len() as u8, classes.len() as u64);
        let mut layer = LayerTotals { pieces, positions, ..LayerTotals::default() };
        // Fresh memory is slow, so the next layer takes over this one's, with room to be larger.
        if let Some(next) = waiting.last_mut().filter(|next| next.table.len() == 0) {
            current.table.clear_for(2 * classes.len());
            next.table = current.table;
        }
        for (keys, ways) in classes.chunks(Successors::BATCH).zip(ways.chunks(Successors::BATCH)) {
            game.expand_batch(kernel, keys, &mut successors);
            layer.moves += successors.keys().len() as u64;
            for end in successors.dead_ends(keys.len()) {
                layer.add_dead_end(ways[end], game.is_goal(keys[end]))?;
            }
            if !pass_on(ways, &successors, &mut waiting)? {
                return Ok(None);
            }
        }
        layers.extend((layer.positions > 0).then_some(layer));
    }
    Outcome::of_layers(layers).map(Some)
}

/// Gives each successor its parent's ways. Returns false if a table is full.
fn pass_on<V: Value>(
    ways: &[V],
    successors: &Successors,
    waiting: &mut [Waiting<V>],
) -> Result<bool> {
    let largest = ways.iter().fold(V::default(), |all, &ways| all | ways);
    let ways = whole_batch(ways.iter().copied());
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
        let parents = successors.parents()[moves.clone()].iter();
        let values = parents.map(|&parent| ways[usize::from(parent)]);
        let below = &mut waiting[usize::from(layer)];
        below.extend(&successors.keys()[moves], values, largest)?;
        if below.keys.len() >= BATCH && !below.merge()? {
            return Ok(false);
        }
        first += count;
    }
    Ok(true)
}

struct Waiting<V: Value> {
    table: DedupTable<V>,
    keys: Vec<Key>,
    values: Vec<V>,
    /// This bounds the ways into the layer. While it fits in `V`, so does each class's share.
    total: u128,
}

impl<V: Value> Waiting<V> {
    fn new(table_bytes: usize, kernel: Kernel) -> Self {
        let table = DedupTable::new(table_bytes, kernel);
        Self { table, keys: Vec::new(), values: Vec::new(), total: 0 }
    }

    /// No value may exceed `largest`.
    fn extend(&mut self, keys: &[Key], values: impl Iterator<Item = V>, largest: V) -> Result<()> {
        // It may saturate, as 128-bit sums are checked one by one.
        self.total = self.total.saturating_add(largest.into().saturating_mul(keys.len() as u128));
        if V::truncate(self.total).into() != self.total {
            return Err(CountError::Overflow);
        }
        self.keys.extend(keys);
        self.values.extend(values);
        Ok(())
    }

    /// Returns false if the table is full.
    fn merge(&mut self) -> Result<bool> {
        let fits = self.table.add(&self.keys, &self.values)?;
        self.keys.clear();
        self.values.clear();
        Ok(fits)
    }
}
