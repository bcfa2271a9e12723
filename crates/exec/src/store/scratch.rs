//! A store that lasts as long as its process: a fixed amount of memory, then a temporary file.
//!
//! Objects are chains of equal blocks. A block is reused as soon as its bytes are released, so a
//! layer's output grows into the space that its input leaves.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::Arc;

use bytesize::ByteSize;
use parking_lot::{Mutex, RwLock};
use rustc_hash::FxHashMap;

use super::{Store, Upload};
use crate::{Error, Result, Watcher};

const BLOCK: usize = 64 << 10;

enum Medium<'m> {
    Memory(&'m mut [u8]),
    Disk { offset: u64 },
}

struct Block<'m> {
    /// `None` once released.
    medium: Option<Medium<'m>>,
    unreleased: usize,
}

pub struct Scratch<'m> {
    objects: RwLock<FxHashMap<String, Arc<[Mutex<Block<'m>>]>>>,
    /// A stack, so that pages never needed are never touched.
    free_memory: Mutex<Vec<&'m mut [u8]>>,
    spill: Mutex<Spill>,
    watcher: &'m dyn Watcher,
}

#[derive(Default)]
struct Spill {
    /// Has no name, so it vanishes however the process ends.
    file: Option<Arc<File>>,
    length: u64,
    free: Vec<u64>,
}

impl<'m> Scratch<'m> {
    pub fn new(memory: &'m mut [u8], watcher: &'m dyn Watcher) -> Self {
        let free_memory = Mutex::new(memory.chunks_exact_mut(BLOCK).rev().collect());
        Self { objects: RwLock::default(), free_memory, spill: Mutex::default(), watcher }
    }

    fn allocate(&self) -> Medium<'m> {
        if let Some(memory) = self.free_memory.lock().pop() {
            return Medium::Memory(memory);
        }
        let mut spill = self.spill.lock();
        let offset = spill.free.pop().unwrap_or(spill.length);
        spill.length = spill.length.max(offset + BLOCK as u64);
        Medium::Disk { offset }
    }

    fn free(&self, block: &mut Block<'m>) {
        match block.medium.take() {
            Some(Medium::Memory(memory)) => self.free_memory.lock().push(memory),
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
        attempt().map_err(|cause| {
            let directory = std::env::temp_dir();
            let advice = "raise --memory, or point TMPDIR or --store at a larger disk";
            Error::io(format!("spill to {} ({advice})", directory.display()), cause)
        })
    }

    fn start_spilling(&self) -> io::Result<File> {
        let directory = std::env::temp_dir();
        let free = ByteSize(fs4::available_space(&directory)?);
        let place = directory.display();
        self.watcher
            .notice(&format!("past the memory cap: spilling to {place}, which has {free} free"));
        tempfile::tempfile_in(directory)
    }
}

/// Each block that `range` touches, with the part of it touched.
fn blocks_touched(range: Range<u64>) -> impl Iterator<Item = (usize, Range<usize>)> {
    let start = range.start as usize;
    let end = range.end as usize;
    (start / BLOCK..end.div_ceil(BLOCK)).map(move |block| {
        let base = block * BLOCK;
        (block, start.max(base) - base..end.min(base + BLOCK) - base)
    })
}

impl Store for Scratch<'_> {
    fn create(&self, name: &str) -> Result<Box<dyn Upload + '_>> {
        Ok(Box::new(Chain { store: self, name: name.to_owned(), blocks: Vec::new() }))
    }

    fn read(&self, name: &str, offset: u64, mut buffer: &mut [u8]) -> Result<()> {
        let missing = || Error::damaged(name, "it is missing");
        let blocks = self.objects.read().get(name).cloned().ok_or_else(missing)?;
        for (index, part) in blocks_touched(offset..offset + buffer.len() as u64) {
            let (head, tail) = buffer.split_at_mut(part.len());
            let block = blocks.get(index).ok_or_else(missing)?.lock();
            match block.medium.as_ref().ok_or_else(missing)? {
                Medium::Memory(memory) => head.copy_from_slice(&memory[part]),
                Medium::Disk { offset } => {
                    self.on_disk(|file| file.read_exact_at(head, offset + part.start as u64))?;
                }
            }
            buffer = tail;
        }
        Ok(())
    }

    fn list(&self) -> Result<Vec<String>> {
        Ok(self.objects.read().keys().cloned().collect())
    }

    fn delete(&self, name: &str) -> Result<()> {
        if let Some(blocks) = self.objects.write().remove(name) {
            blocks.iter().for_each(|block| self.free(&mut block.lock()));
        }
        Ok(())
    }

    fn disk_space(&self) -> Option<u64> {
        self.spill.lock().file.as_ref().and_then(|_| super::free_space(&std::env::temp_dir()))
    }

    fn efficient_read(&self) -> usize {
        0
    }

    fn release(&self, name: &str, range: Range<u64>) {
        let Some(blocks) = self.objects.read().get(name).cloned() else { return };
        for (index, part) in blocks_touched(range) {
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
    blocks: Vec<Block<'m>>,
}

impl Upload for Chain<'_, '_> {
    fn write(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            let mut block = match self.blocks.pop() {
                Some(block) if block.unreleased < BLOCK => block,
                full => {
                    self.blocks.extend(full);
                    Block { medium: Some(self.store.allocate()), unreleased: 0 }
                }
            };
            let used = block.unreleased;
            let (head, tail) = bytes.split_at(bytes.len().min(BLOCK - used));
            match block.medium.as_mut().expect("an unfinished object is never released") {
                Medium::Memory(memory) => memory[used..][..head.len()].copy_from_slice(head),
                Medium::Disk { offset } => {
                    self.store.on_disk(|file| file.write_all_at(head, *offset + used as u64))?;
                }
            }
            block.unreleased += head.len();
            self.blocks.push(block);
            bytes = tail;
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<()> {
        let blocks = self.blocks.into_iter().map(Mutex::new).collect();
        self.store.objects.write().insert(self.name, blocks);
        Ok(())
    }
}
