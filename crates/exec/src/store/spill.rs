//! The temporary files of a [`super::Scratch`], whose space is lent in blocks and used again.

use std::fs::File;
use std::io;
use std::sync::Arc;

use bytesize::ByteSize;
use fs4::fs_std::FileExt;
use hiptrix_platform::bypass_cache;
use parking_lot::Mutex;

use crate::disk::PIECE;
use crate::{Error, Event, Monitor, Result, Room};

pub(super) const SMALL_BLOCK: usize = 64 << 10;
/// A file grows by a sixteenth at a time, and by no more than this.
const MOST_GROWTH: u64 = 128 << 20;

/// A block of one of the files.
pub(super) struct Extent {
    pub file: Arc<File>,
    pub offset: u64,
    /// It is a [`PIECE`] if this is set, and otherwise a [`SMALL_BLOCK`].
    pub is_piece: bool,
}

/// A file, and the blocks of one size that are free.
#[derive(Default)]
struct Area {
    /// Has no name, so it vanishes however the process ends.
    file: Option<Arc<File>>,
    length: u64,
    free: Vec<Extent>,
}

pub(super) struct Spill<'m> {
    /// The small blocks, and then the pieces, whose file bypasses the page cache.
    areas: Mutex<[Area; 2]>,
    /// The files never grow longer than this together.
    cap: u64,
    monitor: &'m Monitor,
}

pub(super) fn failed(cause: io::Error) -> Error {
    Error::Spill { directory: std::env::temp_dir(), cause }
}

impl<'m> Spill<'m> {
    pub fn new(cap: u64, monitor: &'m Monitor) -> Self {
        Self { areas: Mutex::default(), cap, monitor }
    }

    pub fn is_used(&self) -> bool {
        self.areas.lock().iter().any(|area| area.file.is_some())
    }

    /// Gives `None` at the cap, where small blocks may still be free.
    pub fn piece(&self) -> Result<Option<Extent>> {
        self.reuse_or_grow(&mut self.areas.lock(), true)
    }

    /// At the cap, it cuts up a free piece, so that no space is lost to the wrong size.
    pub fn small_block(&self) -> Result<Extent> {
        let areas = &mut *self.areas.lock();
        if let Some(block) = self.reuse_or_grow(areas, false)? {
            return Ok(block);
        }
        let [small, pieces] = areas;
        if let Some(Extent { file, offset, .. }) = pieces.free.pop() {
            let offsets = (offset..offset + PIECE as u64).step_by(SMALL_BLOCK);
            small.free.extend(offsets.map(|offset| Extent {
                file: file.clone(),
                offset,
                is_piece: false,
            }));
        }
        small.free.pop().ok_or_else(|| Room::lasting(self.cap, None).too_small(self.cap, 0.0))
    }

    pub fn free(&self, extent: Extent) {
        self.areas.lock()[usize::from(extent.is_piece)].free.push(extent);
    }

    fn reuse_or_grow(&self, areas: &mut [Area; 2], is_piece: bool) -> Result<Option<Extent>> {
        let length: u64 = areas.iter().map(|area| area.length).sum();
        let area = &mut areas[usize::from(is_piece)];
        let bytes = if is_piece { PIECE } else { SMALL_BLOCK } as u64;
        if !area.free.is_empty() || length + bytes > self.cap {
            return Ok(area.free.pop());
        }
        let file = match &mut area.file {
            Some(file) => file,
            none => none.insert(Arc::new(self.create(is_piece, length == 0).map_err(failed)?)),
        };
        let growth = (area.length / 16).min(MOST_GROWTH).min(self.cap - length);
        let end = area.length + (growth / bytes).max(1) * bytes;
        // Writes that lengthen a file must take turns. If this fails, they do, or else say why they cannot.
        let _ = FileExt::allocate(&**file, end);
        let offsets = (area.length / bytes..end / bytes).rev().map(|block| block * bytes);
        area.free.extend(offsets.map(|offset| Extent { file: file.clone(), offset, is_piece }));
        area.length = end;
        Ok(area.free.pop())
    }

    fn create(&self, is_for_pieces: bool, is_first: bool) -> io::Result<File> {
        let directory = std::env::temp_dir();
        if is_first {
            let free = ByteSize(fs4::available_space(&directory)?);
            let place = directory.display();
            self.monitor.tell(Event::Notice(format!(
                "past the memory cap: spilling to {place}, which has {free} free"
            )));
        }
        let file = tempfile::tempfile_in(directory)?;
        bypass_cache(&file, is_for_pieces);
        Ok(file)
    }
}
