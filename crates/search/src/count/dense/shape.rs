//! How the bits of a place in the array choose a slab, a block in it, an octet in that, and a set.

/// An *octet* is the neighbouring sets that vector instructions handle together.
pub(super) const OCTET: usize = 8;
pub(super) const OCTET_BITS: u32 = OCTET.ilog2();
/// A *block* stays in L2 while it is filled.
const BLOCK_BITS: u32 = 14;
/// A *slab* fits in the smallest workspace. This and the size of a block are part of the store's format.
const SLAB_BITS: u32 = 19;
pub(super) const MAX_PIECES: u32 = u32::BITS;
/// There are at most n! orders of n moves, and 20! is the last that fits in 64 bits.
const SAFE_MOVES: u32 = 20;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub pieces: u32,
    pub block_bits: u32,
    pub slab_bits: u32,
    pub top_bits: u32,
    /// The array holds the bits of chances in floating point, in place of ways.
    pub holds_chances: bool,
}

impl Shape {
    pub fn of(pieces: u32) -> Option<Self> {
        let slab_bits = pieces.min(SLAB_BITS);
        let block_bits = pieces.min(BLOCK_BITS);
        let shape = Self {
            pieces,
            block_bits,
            slab_bits,
            top_bits: pieces - slab_bits,
            holds_chances: false,
        };
        (OCTET_BITS..=MAX_PIECES).contains(&pieces).then_some(shape)
    }

    pub fn everything(self) -> u32 {
        u32::MAX >> (u32::BITS - self.pieces)
    }

    pub fn slab_of(self, place: u32) -> u32 {
        place >> self.slab_bits
    }

    pub fn sets_per_slab(self) -> u64 {
        1 << self.slab_bits
    }

    pub fn blocks_per_slab(self) -> usize {
        1 << (self.slab_bits - self.block_bits)
    }

    #[inline(always)]
    pub fn octets_per_block(self) -> usize {
        1 << (self.block_bits - OCTET_BITS)
    }

    /// Says whether the octet that begins at this place is so many moves deep that it needs 128 bits.
    #[inline(always)]
    pub fn is_deep(self, first: u32) -> bool {
        !self.holds_chances && self.pieces - first.count_ones() > SAFE_MOVES
    }
}
