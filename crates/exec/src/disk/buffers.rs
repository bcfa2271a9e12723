//! Bytes in a chain of aligned buffers. The buffers are reused, because fresh memory is slow.

use std::fs::File;
use std::io::{self, ErrorKind, IoSlice, IoSliceMut};

use hiptrix_platform::{read_at, write_at};
use parking_lot::Mutex;

use super::ALIGNMENT;
use crate::pages::{Buffer, touched};

static SPARE: Mutex<Vec<Buffer>> = Mutex::new(Vec::new());

/// Gives the memory of the spare buffers back to the system.
pub(super) fn free_the_spare() {
    SPARE.lock().clear();
}

#[derive(Default)]
pub struct Buffers {
    chain: Vec<Buffer>,
    length: usize,
}

impl Buffers {
    pub(crate) fn len(&self) -> usize {
        self.length
    }

    fn grow_to(&mut self, length: usize) -> io::Result<()> {
        let lacking = length.div_ceil(Buffer::SIZE) - self.chain.len();
        if lacking > 0 {
            let mut spare = SPARE.lock();
            while spare.len() < lacking {
                spare.extend(Buffer::many().map_err(io::Error::other)?);
            }
            let rest = spare.len() - lacking;
            self.chain.extend(spare.drain(rest..));
        }
        self.length = length;
        Ok(())
    }

    pub(super) fn append(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        let start = self.length;
        self.grow_to(start + bytes.len())?;
        for (index, part) in touched(Buffer::SIZE, start..self.length) {
            let head = bytes.split_off(..part.len()).expect("the parts add up");
            self.chain[index][part].copy_from_slice(head);
        }
        Ok(())
    }

    pub(super) fn copy(&self, offset: usize, mut buffer: &mut [u8]) -> io::Result<()> {
        if offset + buffer.len() > self.length {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        for (index, part) in touched(Buffer::SIZE, offset..offset + buffer.len()) {
            let head = buffer.split_off_mut(..part.len()).expect("the parts add up");
            head.copy_from_slice(&self.chain[index][part]);
        }
        Ok(())
    }

    /// Takes up to so many bytes, which must be whole buffers, if any are left.
    pub(crate) fn take_front(&mut self, most: usize) -> Option<Self> {
        let length = self.length.min(most);
        self.length -= length;
        let chain = self.chain.drain(..length.div_ceil(Buffer::SIZE)).collect();
        (length > 0).then(|| Self { chain, length })
    }

    /// Adds bytes of no meaning, up to a length that can bypass the cache.
    pub(crate) fn padded(mut self) -> Self {
        self.length = self.length.next_multiple_of(ALIGNMENT as usize);
        self
    }

    fn parts(&self) -> impl Iterator<Item = &[u8]> {
        touched(Buffer::SIZE, 0..self.length).map(|(index, part)| &self.chain[index][part])
    }

    /// Reads at least so many bytes, and up to the next alignment if the file has them.
    pub(super) fn read(file: &File, offset: u64, length: usize) -> io::Result<Self> {
        let aligned = length.next_multiple_of(ALIGNMENT as usize);
        let mut bytes = Self::default();
        bytes.grow_to(aligned)?;
        let parts = bytes.chain.iter_mut().zip(touched(Buffer::SIZE, 0..aligned));
        let mut parts =
            Vec::from_iter(parts.map(|(buffer, (_, part))| IoSliceMut::new(&mut buffer[part])));
        let mut unfilled = &mut parts[..];
        let mut done = 0;
        while done < length {
            let count = read_at(file, unfilled, offset + done as u64)?;
            done += count;
            // To read on from an end that is not aligned would give a misleading error.
            if done < length && (count == 0 || file.metadata()?.len() < offset + length as u64) {
                return Err(ErrorKind::UnexpectedEof.into());
            }
            IoSliceMut::advance_slices(&mut unfilled, count);
        }
        bytes.length = length;
        Ok(bytes)
    }

    pub fn write(&self, file: &File, mut offset: u64) -> io::Result<()> {
        let mut parts = Vec::from_iter(self.parts().map(IoSlice::new));
        let mut unwritten = &mut parts[..];
        while !unwritten.is_empty() {
            let count = write_at(file, unwritten, offset)?;
            if count == 0 {
                return Err(ErrorKind::WriteZero.into());
            }
            IoSlice::advance_slices(&mut unwritten, count);
            offset += count as u64;
        }
        Ok(())
    }
}

impl Drop for Buffers {
    fn drop(&mut self) {
        if !self.chain.is_empty() {
            SPARE.lock().append(&mut self.chain);
        }
    }
}
