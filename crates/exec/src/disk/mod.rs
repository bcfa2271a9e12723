//! Moves bulk data between memory and files in the background, past the system's page cache.
//!
//! A count reads each byte once, so caching it gains nothing, and filling the cache's fresh pages can
//! cost more than the count itself. A file is written in whole *pieces* that bypass the cache, and
//! then a short tail that does not.

mod buffers;
mod threads;

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;

pub use buffers::Buffers;
use threads::{Transfer, Urgency};

/// So much is written at once.
pub const PIECE: usize = 512 << 10;
/// A read holds up to so much memory besides its own bytes.
pub const READ_OVERHEAD: usize = crate::pages::Buffer::SIZE;
/// A transfer that bypasses the cache must begin and end at a multiple of this.
const ALIGNMENT: u64 = 4096;
const PIECES_UNDER_WAY: usize = 3;

/// A range of a file, which is held in memory from when it arrives until this is dropped.
pub struct Reading {
    arrival: Option<Transfer<Buffers>>,
    bytes: Buffers,
    /// The bytes that were read before the range, for the sake of alignment.
    excess: usize,
}

impl Reading {
    /// Reads in the background `at_once`, or else when the bytes are first needed, which costs less
    /// for a few that are in the cache.
    pub fn new(
        open: impl FnOnce() -> io::Result<Arc<File>> + Send + 'static,
        range: Range<u64>,
        at_once: bool,
    ) -> Self {
        let start = range.start / ALIGNMENT * ALIGNMENT;
        let length = (range.end - start) as usize;
        let read = move || Buffers::read(&*open()?, start, length);
        let arrival = if at_once { threads::begin(Urgency::InTurn, read) } else { Box::new(read) };
        let excess = (range.start - start) as usize;
        Self { arrival: Some(arrival), bytes: Buffers::default(), excess }
    }

    /// Waits for the range, and fills `buffer` from so far into it.
    pub fn copy(&mut self, offset: usize, buffer: &mut [u8]) -> io::Result<()> {
        if let Some(wait) = self.arrival.take() {
            self.bytes = wait()?;
        }
        self.bytes.copy(self.excess + offset, buffer)
    }
}

/// Gathers bytes into pieces, and writes each in the background.
#[derive(Default)]
pub struct Writing {
    piece: Buffers,
    under_way: VecDeque<Transfer<()>>,
}

impl Writing {
    /// The bytes of the piece that is being gathered.
    pub fn gathered(&self) -> usize {
        self.piece.len()
    }

    /// Takes as many of the bytes as the piece has room for, and gives the rest.
    pub fn gather<'b>(&mut self, bytes: &'b [u8]) -> io::Result<&'b [u8]> {
        let (head, rest) = bytes.split_at(bytes.len().min(PIECE - self.gathered()));
        self.piece.append(head).map(|()| rest)
    }

    /// Begins to write a whole piece.
    pub fn send(&mut self, file: Arc<File>, offset: u64) -> io::Result<()> {
        if self.under_way.len() == PIECES_UNDER_WAY {
            self.under_way.pop_front().expect("there are some")()?;
        }
        let piece = std::mem::take(&mut self.piece);
        // A writer waits for this soon, whereas reads are asked for long before they are needed.
        self.under_way
            .push_back(threads::begin(Urgency::First, move || piece.write(&file, offset)));
        Ok(())
    }

    /// Waits for the pieces that were sent, and gives the tail.
    pub fn finish(&mut self) -> io::Result<Buffers> {
        let outcomes = Vec::from_iter(self.under_way.drain(..).map(|wait| wait()));
        outcomes.into_iter().collect::<io::Result<()>>()?;
        Ok(std::mem::take(&mut self.piece))
    }
}

/// A write that outlived this could land on space that has been given to another object.
impl Drop for Writing {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}
