//! The classes of goal position, in order. There may be millions, so most wait in a nameless file.

use std::cmp::Reverse;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex};

use hiptrix_core::Key;
use hiptrix_exec::{Error, Result};
use itertools::Itertools;

/// A class's key, and the high and low halves of the games that end in it.
type Record = [u64; 3];

/// So many records are sorted in memory and then written, as one chunk.
const CHUNK: usize = if cfg!(test) { 2 * BLOCK } else { 1 << 15 };
/// The chunks are merged by reading so many records of each at a time.
const BLOCK: usize = 64;

#[derive(Debug, Default)]
pub struct Endings {
    latest: Vec<Record>,
    file: Option<Arc<Mutex<File>>>,
    chunks: usize,
}

fn order(&[key, high, low]: &Record) -> impl Ord + use<> {
    (Reverse((high, low)), key)
}

impl Endings {
    pub(crate) fn add(&mut self, key: Key, games: u128) -> Result<()> {
        self.latest.push([key, (games >> 64) as u64, games as u64]);
        if self.latest.len() == CHUNK {
            self.write_chunk()
                .map_err(|cause| Error::io("write the endings to a temporary file", cause))?;
        }
        Ok(())
    }

    fn write_chunk(&mut self) -> io::Result<()> {
        let file = match &self.file {
            Some(file) => file,
            None => self.file.insert(Arc::new(tempfile::tempfile()?.into())),
        };
        self.latest.sort_unstable_by_key(order);
        file.lock().expect("not poisoned").write_all(bytemuck::cast_slice(&self.latest))?;
        self.latest.clear();
        self.chunks += 1;
        Ok(())
    }

    /// Gives each class with its games, most games first, and then by key.
    pub fn sorted(&self) -> impl Iterator<Item = io::Result<(Key, u128)>> + use<> {
        type Source = Box<dyn Iterator<Item = io::Result<Record>>>;
        let latest = self.latest.iter().copied().sorted_unstable_by_key(order);
        let mut sources: Vec<Source> = vec![Box::new(latest.map(Ok))];
        for (chunk, file) in (0..self.chunks).zip(self.file.iter().cycle().cloned()) {
            let starts = (chunk * CHUNK..(chunk + 1) * CHUNK).step_by(BLOCK);
            sources.push(Box::new(starts.map(move |start| read_block(&file, start)).flatten_ok()));
        }
        // An error sorts first, so that it is reported at once.
        let rank = |record: &io::Result<Record>| record.as_ref().ok().map(order);
        let merged = sources.into_iter().kmerge_by(move |a, b| rank(a) < rank(b));
        merged.map_ok(|[key, high, low]| (key, u128::from(high) << 64 | u128::from(low)))
    }
}

fn read_block(file: &Mutex<File>, start: usize) -> io::Result<[Record; BLOCK]> {
    let mut block = [Record::default(); BLOCK];
    let mut file = file.lock().expect("not poisoned");
    file.seek(SeekFrom::Start((start * size_of::<Record>()) as u64))?;
    file.read_exact(bytemuck::cast_slice_mut(&mut block)).map(|()| block)
}

#[cfg(test)]
mod tests {
    use hiptrix_core::Dice;

    use super::*;

    #[test]
    fn merged_chunks_come_as_one_sort_would_give_them() {
        for length in [0, 1, CHUNK - 1, CHUNK, 5 * CHUNK + 7] {
            let mut dice = Dice::new(1, length as u64);
            let games = |key| (key, u128::from(dice.below(9)) << (dice.below(3) * 40));
            let mut all = Vec::from_iter((0..length as Key).rev().map(games));
            let mut endings = Endings::default();
            all.iter().for_each(|&(key, games)| endings.add(key, games).unwrap());
            all.sort_by_key(|&(key, games)| (Reverse(games), key));
            assert_eq!(Vec::from_iter(endings.sorted().map(io::Result::unwrap)), all);
        }
    }
}
