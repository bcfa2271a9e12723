//! A store that lasts as long as its process: a fixed amount of memory, then temporary files.
//!
//! Objects are chains of blocks, which share their memory with the [`Shelf`]. A block is reused as
//! soon as its bytes are released, so a layer's output grows into the space that its input leaves.

use std::ops::Range;
use std::sync::Arc;

use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashMap;

use super::spill::{Extent, SMALL_BLOCK, Spill, failed};
use super::{Request, Sending, Shelf, Store, Upload};
use crate::disk::{PIECE, Reading, Writing};
use crate::pages::touched;
use crate::{Error, Monitor, Page, Pool, Result};

enum Medium {
    Memory(Vec<Page>),
    Disk(Extent),
}

struct Block {
    /// Its place in its object.
    bytes: Range<usize>,
    /// With the number of its bytes that have not been released. It is `None` once they all have.
    medium: Mutex<Option<(Medium, usize)>>,
}

pub struct Scratch<'m> {
    objects: RwLock<FxHashMap<String, Arc<[Block]>>>,
    shelf: Shelf,
    spill: Spill<'m>,
}

impl<'m> Scratch<'m> {
    /// It keeps up to so many of the pool's pages, and so many bytes on disk.
    pub fn new(pool: Arc<Pool>, pages: usize, disk: u64, monitor: &'m Monitor) -> Self {
        let (shelf, spill) = (Shelf::new(pool, pages), Spill::new(disk, monitor));
        Self { objects: RwLock::default(), shelf, spill }
    }

    fn free(&self, block: &Block) {
        match block.medium.lock().take() {
            Some((Medium::Memory(pages), _)) => self.shelf.release(pages),
            Some((Medium::Disk(extent), _)) => self.spill.free(extent),
            None => {}
        }
    }
}

/// Each block that `range` touches, by its index, with the part of the object that is touched there.
fn blocks_in(
    blocks: &[Block],
    Range { start, end }: Range<usize>,
) -> impl Iterator<Item = (usize, Range<usize>)> {
    let first = blocks.partition_point(|block| block.bytes.end <= start);
    let touched = (first..).zip(&blocks[first..]).take_while(move |(_, at)| at.bytes.start < end);
    touched
        .map(move |(index, block)| (index, start.max(block.bytes.start)..end.min(block.bytes.end)))
}

impl Block {
    /// Asks for a part of the object that is in this block, if the block is on disk.
    fn request(&self, part: Range<usize>) -> Option<Reading> {
        let Some((Medium::Disk(extent), _)) = &*self.medium.lock() else { return None };
        let [start, end] =
            [part.start, part.end].map(|at| extent.offset + (at - self.bytes.start) as u64);
        let file = extent.file.clone();
        Some(Reading::new(|| Ok(file), start..end, extent.is_piece))
    }

    /// Copies a part of the object, if this block is in memory.
    fn copy(&self, start: usize, mut buffer: &mut [u8]) -> Option<()> {
        let Some((Medium::Memory(pages), _)) = &*self.medium.lock() else { return None };
        let start = start - self.bytes.start;
        for (page, part) in touched(Page::SIZE, start..start + buffer.len()) {
            pages.get(page + 1).inspect(|next| next.prefetch(Page::SIZE));
            buffer.split_off_mut(..part.len())?.copy_from_slice(&pages[page].bytes()[part]);
        }
        Some(())
    }
}

/// The pages go back, so that the pool can be unmapped.
impl Drop for Scratch<'_> {
    fn drop(&mut self) {
        let _ = self.list().and_then(|names| self.delete(&names));
    }
}

impl Store for Scratch<'_> {
    fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>> {
        let (blocks, writing) = Default::default();
        Ok(Box::new(Chain { store: self, name: name.to_owned(), blocks, writing }))
    }

    fn request<'a>(&'a self, name: &'a str, range: Range<u64>) -> Request<'a> {
        let missing = move || Error::damaged(name, "it is missing");
        let blocks = self.objects.read().get(name).cloned().unwrap_or_default();
        let range = range.start as usize..range.end as usize;
        let parts = blocks_in(&blocks, range.clone());
        let mut parts = Vec::from_iter(
            parts.map(|(index, part)| (index, part.start, blocks[index].request(part))),
        );
        Box::new(move |offset, mut buffer| {
            let start = range.start + offset;
            for (index, wanted) in blocks_in(&blocks, start..start + buffer.len()) {
                let head = buffer.split_off_mut(..wanted.len()).expect("the parts add up");
                let place = index - parts[0].0;
                match &mut parts[place] {
                    (_, first, Some(reading)) => {
                        reading.copy(wanted.start - *first, head).map_err(failed)?
                    }
                    _ => blocks[index].copy(wanted.start, head).ok_or_else(missing)?,
                }
            }
            if buffer.is_empty() { Ok(()) } else { Err(missing()) }
        })
    }

    fn list(&self) -> Result<Vec<String>> {
        Ok(self.objects.read().keys().cloned().chain(self.shelf.names()).collect())
    }

    fn delete(&self, names: &[String]) -> Result<()> {
        for name in names {
            self.shelf.delete(name);
            if let Some(blocks) = self.objects.write().remove(name) {
                blocks.iter().for_each(|block| self.free(block));
            }
        }
        Ok(())
    }

    fn shelf(&self) -> Option<&Shelf> {
        Some(&self.shelf)
    }

    fn disk_space(&self) -> Option<u64> {
        self.spill.is_used().then(|| super::free_space(&std::env::temp_dir()))?
    }

    fn efficient_read(&self) -> usize {
        PIECE
    }

    fn release(&self, name: &str, range: Range<u64>) {
        let Some(blocks) = self.objects.read().get(name).cloned() else { return };
        for (index, part) in blocks_in(&blocks, range.start as usize..range.end as usize) {
            let is_spent = blocks[index].medium.lock().as_mut().is_some_and(|(_, unreleased)| {
                *unreleased -= part.len();
                *unreleased == 0
            });
            if is_spent {
                self.free(&blocks[index]);
            }
        }
    }
}

struct Chain<'s, 'm> {
    store: &'s Scratch<'m>,
    name: String,
    blocks: Vec<Block>,
    /// It gathers the bytes that come after the blocks, while memory has no room for them.
    writing: Writing,
}

impl Chain<'_, '_> {
    fn push(&mut self, medium: Medium, length: usize) {
        let start = self.blocks.last().map_or(0, |last| last.bytes.end);
        let medium = Mutex::new(Some((medium, length)));
        self.blocks.push(Block { bytes: start..start + length, medium });
    }

    /// Writes what has been gathered, and waits for all that is under way.
    fn write_in_small_blocks(&mut self) -> Result<()> {
        let mut rest = self.writing.finish().map_err(failed)?;
        while let Some(block) = rest.take_front(SMALL_BLOCK) {
            let extent = self.store.spill.small_block()?;
            let (file, offset) = (extent.file.clone(), extent.offset);
            self.push(Medium::Disk(extent), block.len());
            block.padded().write(&file, offset).map_err(failed)?;
        }
        Ok(())
    }

    /// Puts as many of the bytes as fit into the last block, if that is in memory. Gives the rest.
    fn fill_memory<'b>(&mut self, mut bytes: &'b [u8]) -> &'b [u8] {
        if let Some(block) = self.blocks.last_mut()
            && let Some((Medium::Memory(pages), used)) = block.medium.get_mut()
        {
            let length = bytes.len().min(SMALL_BLOCK - *used);
            for (page, part) in touched(Page::SIZE, *used..*used + length) {
                let head = bytes.split_off(..part.len()).expect("the parts add up");
                pages[page].bytes_mut()[part].copy_from_slice(head);
            }
            *used += length;
            block.bytes.end += length;
        }
        bytes
    }
}

impl Upload for Chain<'_, '_> {
    fn write(&mut self, mut bytes: &[u8]) -> Result<()> {
        loop {
            bytes = self.fill_memory(bytes);
            if bytes.is_empty() {
                return Ok(());
            }
            if self.writing.gathered() == 0
                && let Some(pages) = self.store.shelf.allocate(SMALL_BLOCK / Page::SIZE)
            {
                self.push(Medium::Memory(pages), 0);
                continue;
            }
            bytes = self.writing.gather(bytes).map_err(failed)?;
            if self.writing.gathered() == PIECE {
                let Some(extent) = self.store.spill.piece()? else {
                    self.write_in_small_blocks()?;
                    continue;
                };
                let (file, offset) = (extent.file.clone(), extent.offset);
                self.push(Medium::Disk(extent), PIECE);
                self.writing.send(file, offset).map_err(failed)?;
            }
        }
    }

    fn send(mut self: Box<Self>) -> Result<Sending> {
        self.write_in_small_blocks()?;
        let blocks = self.blocks.drain(..).collect();
        self.store.objects.write().insert(std::mem::take(&mut self.name), blocks);
        Ok(Box::new(|| Ok(())))
    }
}

/// An object that was never finished gives its blocks back, once nothing is being written to them.
impl Drop for Chain<'_, '_> {
    fn drop(&mut self) {
        let _ = self.writing.finish();
        self.blocks.iter().for_each(|block| self.store.free(block));
    }
}
