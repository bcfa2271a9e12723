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
