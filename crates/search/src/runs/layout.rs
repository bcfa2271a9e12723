use hiptrix_core::Key;
use twox_hash::XxHash3_64;

/// 2^64 over the golden ratio. It is odd, so multiplying by it permutes the n-bit numbers.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
const INVERSE: u64 = 0xf1de_83e1_9937_733d;
const _: () = assert!(MULTIPLIER.wrapping_mul(INVERSE) == 1);

/// Few enough that writing to all at once stays in cache, and enough that one's table fits in L2.
const MAX_BUCKET_BITS: u32 = 10;
pub(super) const MAX_BUCKETS: usize = 1 << MAX_BUCKET_BITS;
/// With longer keys, a layer may have hundreds of millions of classes, and then needs every bucket.
const MOST_BITS_FOR_HALF: u32 = 36;

/// How one job's keys are spread over buckets.
///
/// The hash is a bijection, so it stands for the whole position and never collides. Its top bits
/// are the bucket, and a record holds only the rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BucketLayout {
    /// Ties every checksum to the job.
    pub job: u64,
    pub hash_bits: u32,
    pub remainder_bits: u32,
}

impl BucketLayout {
    pub fn new(identity: &str, key_bits: u32) -> Self {
        let hash_bits = key_bits.max(8);
        let remainder_bits = hash_bits - (hash_bits / 3).min(MAX_BUCKET_BITS);
        Self { job: XxHash3_64::oneshot(identity.as_bytes()), hash_bits, remainder_bits }
    }

    /// Gives the quickest layout, for runs that need not be in the store's format. Half the buckets
    /// are quicker to write to, as long as the table for one is still small.
    pub fn unstored(self) -> Self {
        let can_halve = self.buckets() == MAX_BUCKETS && self.hash_bits <= MOST_BITS_FOR_HALF;
        Self { remainder_bits: self.remainder_bits + u32::from(can_halve), ..self }
    }

    #[inline(always)]
    pub fn buckets(self) -> usize {
        1 << (self.hash_bits - self.remainder_bits)
    }

    #[inline(always)]
    pub fn hash(self, key: Key) -> u64 {
        key.wrapping_mul(MULTIPLIER) & low_bits(self.hash_bits)
    }

    #[inline(always)]
    pub fn key(self, hash: u64) -> Key {
        hash.wrapping_mul(INVERSE) & low_bits(self.hash_bits)
    }

    #[inline(always)]
    pub fn split(self, hash: u64) -> (usize, u64) {
        ((hash >> self.remainder_bits) as usize, hash & low_bits(self.remainder_bits))
    }

    #[inline(always)]
    pub fn join(self, bucket: usize, remainder: u64) -> u64 {
        (bucket as u64) << self.remainder_bits | remainder
    }
}

/// `count` is from 1 to 64.
#[inline(always)]
pub(super) fn low_bits(count: u32) -> u64 {
    u64::MAX >> (64 - count)
}
