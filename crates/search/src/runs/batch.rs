//! Batches of records, and the parts into which a bucket is split if it is too large for its table.

use hiptrix_exec::Result;

use super::Value;

/// Records on their way from a run to a table. There are few enough to stay in L1.
pub(crate) struct Batch<V> {
    pub(super) remainders: [u64; CAPACITY],
    pub(super) values: [V; CAPACITY],
    pub(super) len: usize,
}

pub(super) const CAPACITY: usize = 256;

impl<V: Value> Batch<V> {
    pub fn new() -> Self {
        Self { remainders: [0; CAPACITY], values: [V::default(); CAPACITY], len: 0 }
    }

    /// The hashes of the keys, without their bucket.
    #[inline(always)]
    pub fn remainders(&self) -> &[u64] {
        &self.remainders[..self.len]
    }

    #[inline(always)]
    pub fn values(&self) -> &[V] {
        &self.values[..self.len]
    }

    #[inline(always)]
    pub(super) fn room(&self) -> usize {
        CAPACITY - self.len
    }
}

/// A fraction of a bucket: the keys whose second hash begins with `prefix`.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    prefix: u64,
    bits: u32,
}

impl Part {
    /// Drops the records of other parts.
    pub fn select<V: Value>(self, batch: &mut Batch<V>) {
        if self.bits == 0 {
            return;
        }
        let mut kept = 0;
        for index in 0..batch.len {
            let remainder = batch.remainders[index];
            batch.remainders[kept] = remainder;
            batch.values[kept] = batch.values[index];
            let second_hash = remainder.wrapping_mul(0xff51_afd7_ed55_8ccd);
            kept += usize::from(second_hash >> (64 - self.bits) == self.prefix);
        }
        batch.len = kept;
    }
}

/// Calls `attempt` on a whole bucket, and on both halves of any part for which it returns false.
#[inline(always)]
pub(crate) fn for_each_part(mut attempt: impl FnMut(Part) -> Result<bool>) -> Result<()> {
    let mut parts = vec![Part { prefix: 0, bits: 0 }];
    while let Some(Part { prefix, bits }) = parts.pop() {
        if !attempt(Part { prefix, bits })? {
            parts.extend([0, 1].map(|half| Part { prefix: 2 * prefix + half, bits: bits + 1 }));
        }
    }
    Ok(())
}
