//! One solved layer: four bits for each entry, where zero means that it can be won.
//!
//! Nearly every position with many parts can, so a *block* of 128 entries is stored only if it is
//! not all zero. That shrinks the 6×6 table tenfold. Each *group* of 64 blocks has a record of two
//! little-endian words: which of its blocks are stored, and how many are stored before it.
//! The records come first, then the blocks.

use hiptrix_exec::store::Store;
use hiptrix_exec::{Error, Result, huge_pages};
use memmap2::MmapMut;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

pub(super) const BLOCK_BYTES: usize = 64;
pub(super) const RECORD_BYTES: usize = 16;
pub(super) const BLOCK_ENTRIES: u64 = 2 * BLOCK_BYTES as u64;
pub(super) const GROUP_ENTRIES: u64 = 64 * BLOCK_ENTRIES;
const WORD: usize = size_of::<u64>();

pub(super) fn groups(entries: u64) -> u64 {
    entries.div_ceil(GROUP_ENTRIES)
}

pub(super) fn bytes(groups: u64, blocks: u64) -> u64 {
    groups * RECORD_BYTES as u64 + blocks * BLOCK_BYTES as u64
}

/// An entry's code. `word` reads the eight bytes at an offset in the layer.
#[inline(always)]
pub(super) fn code(groups: u64, entry: u64, word: impl Fn(u64) -> u64) -> u8 {
    let record = bytes(entry / GROUP_ENTRIES, 0);
    let block = entry / BLOCK_ENTRIES % 64;
    let stored = word(record);
    if stored >> block & 1 == 0 {
        return 0;
    }
    let before =
        word(record + WORD as u64) + u64::from((stored & !(u64::MAX << block)).count_ones());
    let codes = word(bytes(groups, before) + entry % BLOCK_ENTRIES / 16 * WORD as u64);
    (codes >> (entry % 16 * 4)) as u8 % 16
}

#[inline(always)]
pub(super) fn word_at(bytes: &[u8], offset: u64) -> u64 {
    u64::from_le_bytes(*bytes[offset as usize..].first_chunk().expect("a whole word"))
}

/// One task's run of groups, in the store: its blocks, then for each group which blocks those are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LayerPart {
    pub object: String,
    pub groups: u64,
    pub blocks: u64,
    pub checksum: u64,
}

/// Collects a part, one group at a time.
#[derive(Default)]
pub(super) struct PartWriter {
    blocks: Vec<u8>,
    presence: Vec<u8>,
}

impl PartWriter {
    pub fn push(&mut self, group: &[[u8; BLOCK_BYTES]; 64]) {
        let mut stored = 0u64;
        for (number, block) in
            group.iter().enumerate().filter(|(_, block)| **block != [0; BLOCK_BYTES])
        {
            stored |= 1 << number;
            self.blocks.extend(block);
        }
        self.presence.extend(stored.to_le_bytes());
    }

    pub fn finish(self, store: &dyn Store, object: String) -> Result<LayerPart> {
        let mut upload = store.create(&object)?;
        upload.write(&self.blocks)?;
        upload.write(&self.presence)?;
        upload.finish()?;
        Ok(LayerPart {
            object,
            groups: (self.presence.len() / WORD) as u64,
            blocks: (self.blocks.len() / BLOCK_BYTES) as u64,
            checksum: checksum(&self.blocks, &self.presence),
        })
    }
}

fn checksum(blocks: &[u8], presence: &[u8]) -> u64 {
    XxHash3_64::oneshot_with_seed(XxHash3_64::oneshot(presence), blocks)
}

/// The bytes that the layer made of these parts takes.
pub(super) fn size_of_parts(parts: &[LayerPart]) -> u64 {
    parts.iter().map(|part| bytes(part.groups, part.blocks)).sum()
}

pub struct SolvedLayer {
    groups: u64,
    pub(super) bytes: MmapMut,
}

impl SolvedLayer {
    pub(super) fn load(store: &dyn Store, parts: &[LayerPart]) -> Result<Self> {
        let groups = parts.iter().map(|part| part.groups).sum();
        let mut memory = huge_pages(size_of_parts(parts) as usize)?;
        let (records, mut rest) = memory.split_at_mut(bytes(groups, 0) as usize);
        let mut records = records.as_chunks_mut::<RECORD_BYTES>().0.iter_mut();
        let mut before = 0u64;
        for LayerPart { object, groups, blocks, checksum: expected } in parts {
            let blocks = rest.split_off_mut(..bytes(0, *blocks) as usize).expect("room was made");
            let mut presence = vec![0; *groups as usize * WORD];
            if !blocks.is_empty() {
                store.read(object, 0, blocks)?;
            }
            store.read(object, blocks.len() as u64, &mut presence)?;
            if checksum(blocks, &presence) != *expected {
                return Err(Error::damaged(object, "its checksum does not match"));
            }
            store.release(object, 0..(blocks.len() + presence.len()) as u64);
            for (&stored, record) in presence.as_chunks().0.iter().zip(&mut records) {
                record.copy_from_slice([stored, before.to_le_bytes()].as_flattened());
                before += u64::from(u64::from_le_bytes(stored).count_ones());
            }
        }
        Ok(Self { groups, bytes: memory })
    }

    #[inline(always)]
    pub(crate) fn code(&self, entry: u64) -> u8 {
        let bytes = &self.bytes[..];
        code(
            self.groups,
            entry,
            #[inline(always)]
            |offset| word_at(bytes, offset),
        )
    }
}
