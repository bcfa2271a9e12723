use std::ops::Range;

use hiptrix_core::Key;
use twox_hash::XxHash3_64;

use super::Run;

/// 2^64 over the golden ratio. It is odd, so multiplying by it permutes the n-bit numbers.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
const INVERSE: u64 = 0xf1de_83e1_9937_733d;
const _: () = assert!(MULTIPLIER.wrapping_mul(INVERSE) == 1);

/// A run of format 1 has a bucket for each value of so many bits, unless its keys are short.
const FORMAT_1_BITS: u32 = 10;
/// The codec needs a remainder to leave a byte of its word free.
const LONGEST_REMAINDER: u32 = 56;
/// A place among the hashes is given by so many top bits, whatever the buckets.
const PLACE_BITS: u32 = 32;

/// A range of places among the hashes.
pub(crate) type Span = Range<u64>;
pub(crate) const ALL_HASHES: Span = 0..1 << PLACE_BITS;

/// How one job's keys are spread over buckets.
///
/// The hash is a bijection, so it stands for the whole position and never collides. Its top bits
/// are the bucket, and a record holds only the rest. Each run has its own number of such bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BucketLayout {
    /// Ties every checksum to the job.
    pub job: u64,
    pub hash_bits: u32,
    pub remainder_bits: u32,
}

impl BucketLayout {
    /// Gives the layout of format 1.
    pub fn new(identity: &str, key_bits: u32) -> Self {
        let job = XxHash3_64::oneshot(identity.as_bytes());
        Self { job, hash_bits: key_bits.max(8), remainder_bits: 0 }.with_saved_bits(None)
    }

    /// Gives the layout with 2^`bits` buckets, or the nearest that these hashes allow.
    pub fn with_bits(self, bits: u32) -> Self {
        let bits = bits.clamp(self.hash_bits.saturating_sub(LONGEST_REMAINDER), self.hash_bits / 2);
        Self { remainder_bits: self.hash_bits - bits, ..self }
    }

    /// What was saved in format 1 does not give its bits.
    pub fn with_saved_bits(self, bits: Option<u32>) -> Self {
        self.with_bits(bits.unwrap_or((self.hash_bits / 3).min(FORMAT_1_BITS)))
    }

    pub fn of(self, run: &Run) -> Self {
        self.with_saved_bits(run.bucket_bits)
    }

    /// Gives the layout with the fewest buckets among those of some runs, if there are any.
    pub fn coarsest<'r>(self, runs: impl IntoIterator<Item = &'r Run>) -> Self {
        let bits = runs.into_iter().map(|run| self.of(run).bits()).min();
        self.with_saved_bits(bits)
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.hash_bits - self.remainder_bits
    }

    pub fn span_of_buckets(self, Range { start, end }: Range<usize>) -> Span {
        (start as u64) << (PLACE_BITS - self.bits())..(end as u64) << (PLACE_BITS - self.bits())
    }

    /// Gives the buckets of a span whose ends lie between buckets.
    pub fn buckets_in(self, span: &Span) -> Range<usize> {
        let bucket = |place: u64| (place >> (PLACE_BITS - self.bits())) as usize;
        bucket(span.start)..bucket(span.end)
    }

    pub fn span_of(self, run: &Run) -> Span {
        self.of(run).span_of_buckets(run.buckets.clone())
    }

    /// Estimates the share of a run's records that are in a span. It is zero only if none can be.
    pub fn share_in(self, run: &Run, span: &Span) -> f64 {
        let own = self.span_of(run);
        let common = own.end.min(span.end).saturating_sub(own.start.max(span.start));
        common as f64 / (own.end - own.start) as f64
    }

    #[inline(always)]
    pub fn buckets(self) -> usize {
        1 << self.bits()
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
