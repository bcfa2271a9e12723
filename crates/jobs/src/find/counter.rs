//! Counts all the solutions of many positions, and remembers those of every class with fewer pieces.

use std::sync::atomic::{AtomicU64, Ordering};

use hiptrix_core::{Game, Kernel};
use hiptrix_hip::FEWEST_PIECES;
use hiptrix_search::CountError;

use crate::census::hip::Space;

/// A count below 2^127 that threads share. Two may work it out at once, and write the same value.
#[derive(Default)]
struct Slot {
    low: AtomicU64,
    /// This is written last, with [`Slot::KNOWN`] set.
    high: AtomicU64,
}

impl Slot {
    const KNOWN: u64 = 1 << 63;

    #[inline(always)]
    fn get(&self) -> Option<u128> {
        let high = self.high.load(Ordering::Acquire).checked_sub(Self::KNOWN)?;
        Some(u128::from(high) << 64 | u128::from(self.low.load(Ordering::Relaxed)))
    }

    fn set(&self, count: u128) -> Result<u128, CountError> {
        let high = ((count >> 64) as u64).checked_add(Self::KNOWN).ok_or(CountError::Overflow)?;
        self.low.store(count as u64, Ordering::Relaxed);
        self.high.store(high, Ordering::Release);
        Ok(count)
    }
}

pub(super) struct Counter {
    /// Each layer from three pieces up has a slot for each entry.
    layers: Vec<Vec<Slot>>,
    kernel: Kernel,
}

impl Counter {
    /// Counts the entries that a counter for positions of so many pieces remembers.
    pub fn entries(space: &Space, pieces: u8) -> u64 {
        (FEWEST_PIECES..pieces).map(|fewer| space.index.entries(fewer)).fold(0, u64::saturating_add)
    }

    pub fn bytes(space: &Space, pieces: u8) -> u64 {
        Self::entries(space, pieces).saturating_mul(size_of::<Slot>() as u64)
    }

    pub fn new(space: &Space, pieces: u8, kernel: Kernel) -> Self {
        let layer = |fewer| (0..space.index.entries(fewer)).map(|_| Slot::default()).collect();
        Self { layers: (FEWEST_PIECES..pieces).map(layer).collect(), kernel }
    }

    pub fn solutions(&self, space: &Space, position: u64) -> Result<u128, CountError> {
        let mut total = Ok(space.game.meets_goal(position).into());
        self.kernel.run(
            #[inline(always)]
            || {
                space.game.find_move(
                    position,
                    #[inline(always)]
                    |_, after| {
                        total = total.clone().and_then(|total| self.add(space, total, after));
                        total.is_err()
                    },
                )
            },
        );
        total
    }

    /// Adds the solutions of a position with fewer pieces to `total`.
    #[inline(always)]
    fn add(&self, space: &Space, total: u128, position: u64) -> Result<u128, CountError> {
        let layer = &self.layers[usize::from(space.game.pieces(position) - FEWEST_PIECES)];
        let slot = &layer[space.index.entry(position) as usize];
        let solutions = match slot.get() {
            Some(known) => known,
            None => slot.set(self.solutions(space, position)?)?,
        };
        total.checked_add(solutions).ok_or(CountError::Overflow)
    }
}
