//! A store that lasts as long as its process: a fixed amount of memory, then a temporary file.
//!
//! Objects are chains of equal blocks, which share their memory with the [`Shelf`]. A block is reused
//! as soon as its bytes are released, so a layer's output grows into the space that its input leaves.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use bytesize::ByteSize;
use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashMap;

use super::{Sending, Shelf, Store, Upload};
use crate::{Error, Event, Monitor, Page, Pool, Result};

const BLOCK: usize = 64 << 10;

enum Medium {
    Memory(Vec<Page>),
    Disk { offset: u64 },
}

struct Block {
    /// `None` once released.
    medium: Option<Medium>,
    unreleased: usize,
}

pub struct Scratch<'m> {
    objects: RwLock<FxHashMap<String, Arc<[Mutex<Block>]>>>,
    shelf: Shelf,
    spill: Mutex<Spill>,
    monitor: &'m Monitor,
}

#[derive(Default)]
struct Spill {
    /// Has no name, so it vanishes however the process ends.
    file: Option<Arc<File>>,
    length: u64,
    free: Vec<u64>,
}

impl<'m> Scratch<'m> {
    /// It keeps up to so many of the pool's pages.
    pub fn new(pool: Arc<Pool>, pages: usize, monitor: &'m Monitor) -> Self {
        let shelf = Shelf::new(pool, pages);
        Self { objects: RwLock::default(), shelf, spill: Mutex::default(), monitor }
    }

    fn allocate(&self) -> Medium {
        if let Some(pages) = self.shelf.allocate(BLOCK / Page::SIZE) {
            return Medium::Memory(pages);
        }
        let mut spill = self.spill.lock();
        let offset = spill.free.pop().unwrap_or(spill.length);
        spill.length = spill.length.max(offset + BLOCK as u64);
        Medium::Disk { offset }
    }

    fn free(&self, block: &mut Block) {
        match block.medium.take() {
            Some(Medium::Memory(pages)) => self.shelf.release(pages),
            Some(Medium::Disk { offset }) => self.spill.lock().free.push(offset),
            None => {}
        }
    }

    fn on_disk(&self, access: impl FnOnce(&File) -> io::Result<()>) -> Result<()> {
        let attempt = || {
            let file = match &mut self.spill.lock().file {
                Some(file) => file.clone(),
                none => none.insert(Arc::new(self.start_spilling()?)).clone(),
            };
            access(&file)
        };
        attempt().map_err(|cause| Error::Spill { directory: std::env::temp_dir(), cause })
    }

    fn start_spilling(&self) -> io::Result<File> {
        let directory = std::env::temp_dir();
        let free = ByteSize(fs4::available_space(&directory)?);
        let place = directory.display();
        self.monitor.tell(Event::Notice(format!(
            "past the memory cap: spilling to {place}, which has {free} free"
        )));
        tempfile::tempfile_in(directory)
    }
}

/// Each block or page of `SIZE` bytes that `range` touches, with the part of it touched.
fn touched<const SIZE: usize>(range: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
    let Range { start, end } = range;
    (start / SIZE..end.div_ceil(SIZE)).map(move |unit| {
        let base = unit * SIZE;
        (unit, start.max(base) - base..end.min(base + SIZE) - base)
    })
}

/// The pages go back, so that the pool can be unmapped.
impl Drop for Scratch<'_> {
    fn drop(&mut self) {
        let _ = self.list().and_then(|names| self.delete(&names));
    }
}

impl Store for Scratch<'_> {
    fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>> {
        Ok(Box::new(Chain { store: self, name: name.to_owned(), blocks: Vec::new() }))
    }

    fn read(&self, name: &str, offset: u64, mut buffer: &mut [u8]) -> Result<()> {
        let missing = || Error::damaged(name, "it is missing");
        let blocks = self.objects.read().get(name).cloned().ok_or_else(missing)?;
        for (index, part) in touched::<BLOCK>(offset as usize..offset as usize + buffer.len()) {
            let (head, tail) = buffer.split_at_mut(part.len());
            let block = blocks.get(index).ok_or_else(missing)?.lock();
            match block.medium.as_ref().ok_or_else(missing)? {
                Medium::Memory(pages) => {
                    let mut copied = 0;
                    for (page, part) in touched::<{ Page::SIZE }>(part) {
                        pages.get(page + 1).inspect(|next| next.prefetch(Page::SIZE));
                        head[copied..][..part.len()]
                            .copy_from_slice(&pages[page].bytes()[part.clone()]);
                        copied += part.len();
                    }
                }
                Medium::Disk { offset } => {
                    self.on_disk(|file| file.read_exact_at(head, offset + part.start as u64))?;
                }
            }
            buffer = tail;
        }
        Ok(())
    }

    fn list(&self) -> Result<Vec<String>> {
        Ok(self.objects.read().keys().cloned().chain(self.shelf.names()).collect())
    }

    fn delete(&self, names: &[String]) -> Result<()> {
        for name in names {
            self.shelf.delete(name);
            if let Some(blocks) = self.objects.write().remove(name) {
                blocks.iter().for_each(|block| self.free(&mut block.lock()));
            }
        }
        Ok(())
    }

    fn shelf(&self) -> Option<&Shelf> {
        Some(&self.shelf)
    }

    fn disk_space(&self) -> Option<u64> {
        self.spill.lock().file.as_ref().and_then(|_| super::free_space(&std::env::temp_dir()))
    }

    fn efficient_read(&self) -> usize {
        16 << 10
    }

    fn release(&self, name: &str, range: Range<u64>) {
        let Some(blocks) = self.objects.read().get(name).cloned() else { return };
        for (index, part) in touched::<BLOCK>(range.start as usize..range.end as usize) {
            let mut block = blocks[index].lock();
            block.unreleased -= part.len();
            if block.unreleased == 0 {
                self.free(&mut block);
            }
        }
    }
}

struct Chain<'s, 'm> {
    store: &'s Scratch<'m>,
    name: String,
    blocks: Vec<Block>,
}

impl Upload for Chain<'_, '_> {
    fn write(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            if self.blocks.last().is_none_or(|block| block.unreleased == BLOCK) {
                self.blocks.push(Block { medium: Some(self.store.allocate()), unreleased: 0 });
            }
            let block = self.blocks.last_mut().expect("there is a block");
            let used = block.unreleased;
            let (head, tail) = bytes.split_at(bytes.len().min(BLOCK - used));
            match block.medium.as_mut().expect("an unfinished object is never released") {
                Medium::Memory(pages) => {
                    let mut copied = 0;
                    for (page, part) in touched::<{ Page::SIZE }>(used..used + head.len()) {
                        pages[page].bytes_mut()[part.clone()]
                            .copy_from_slice(&head[copied..][..part.len()]);
                        copied += part.len();
                    }
                }
                Medium::Disk { offset } => {
                    self.store.on_disk(|file| file.write_all_at(head, *offset + used as u64))?;
                }
            }
            block.unreleased += head.len();
            bytes = tail;
        }
        Ok(())
    }

    fn send(mut self: Box<Self>) -> Result<Sending> {
        let blocks = self.blocks.drain(..).map(Mutex::new).collect();
        self.store.objects.write().insert(std::mem::take(&mut self.name), blocks);
        Ok(Box::new(|| Ok(())))
    }
}

/// An object that was never finished gives its blocks back.
impl Drop for Chain<'_, '_> {
    fn drop(&mut self) {
        self.blocks.iter_mut().for_each(|block| self.store.free(block));
    }
}
