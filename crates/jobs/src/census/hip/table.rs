//! The solved table as a file, format 1. Numbers are little-endian.
//!
//! | part | contents |
//! |---|---|
//! | header, one page | `hiptrix table\n\0\0`; words for the format, rows, columns and most pieces; a word for each layer's length |
//! | layers | from three pieces up, as in `layer.rs`, padded together to a whole page |
//! | checksums | a word for each page above: its XXH3, seeded with its number |
//!
//! A page is checked when it is first read, so a question touches only the pages that answer it.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use hiptrix_core::Game;
use hiptrix_hip::FEWEST_PIECES;
use hiptrix_notation::Size;
use memmap2::Mmap;
use twox_hash::XxHash3_64;

use super::layer::{self, BLOCK_ENTRIES, GROUP_ENTRIES, SolvedLayer, word_at};
use super::space::Space;
use crate::Error;

const MAGIC: &[u8; 16] = b"hiptrix table\n\0\0";
const FORMAT: u64 = 1;
const PAGE: usize = 4096;

/// Why a solved table cannot be used. Its text follows the name of the file.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("is not a solved table")]
    NotATable,
    #[error("has format {0}, and this Hiptrix reads up to {FORMAT}: upgrade to use it")]
    Newer(u64),
    #[error("is damaged: {0}")]
    Damaged(&'static str),
    #[error("is for {solved}, but this board is {board}")]
    OtherBoard { solved: Size, board: Size },
    #[error("stops at {most} pieces, and this search needs it up to {needed}")]
    TooShort { most: u8, needed: u8 },
}

impl TableError {
    pub fn of_file(self, path: &Path) -> Error {
        Error::Table { path: path.to_owned(), cause: self }
    }
}

pub fn write(size: Size, layers: &[Arc<SolvedLayer>], out: &mut dyn Write) -> io::Result<()> {
    let most_pieces = u64::from(FEWEST_PIECES) + layers.len() as u64 - 1;
    let words = [FORMAT, size.rows.into(), size.columns.into(), most_pieces];
    let lengths = layers.iter().map(|layer| layer.bytes.len() as u64);
    let mut header = MAGIC.to_vec();
    header.extend(words.into_iter().chain(lengths).flat_map(u64::to_le_bytes));
    header.resize(PAGE, 0);

    let length: usize = layers.iter().map(|layer| layer.bytes.len()).sum();
    let padding = vec![0; length.next_multiple_of(PAGE) - length];
    let parts = [&header[..]].into_iter().chain(layers.iter().map(|layer| &layer.bytes[..]));
    let mut page = Vec::with_capacity(PAGE);
    let mut checksums = Vec::new();
    for mut part in parts.chain([&padding[..]]) {
        out.write_all(part)?;
        while !part.is_empty() {
            let (now, later) = part.split_at(part.len().min(PAGE - page.len()));
            page.extend(now);
            if page.len() == PAGE {
                checksums.push(checksum(checksums.len(), &page).to_le_bytes());
                page.clear();
            }
            part = later;
        }
    }
    out.write_all(checksums.as_flattened())
}

fn checksum(number: usize, page: &[u8]) -> u64 {
    XxHash3_64::oneshot_with_seed(number as u64, page)
}

pub struct SolvedTable {
    space: Space,
    pages: Pages,
    /// The offset of each layer, from three pieces up.
    layers: Vec<u64>,
}

struct Pages {
    map: Mmap,
    checked: Vec<AtomicBool>,
    /// Once set, every answer is void.
    damaged: AtomicBool,
}

impl Pages {
    /// Zero if the page is damaged.
    #[inline(always)]
    fn word(&self, offset: u64) -> u64 {
        let number = offset as usize / PAGE;
        let is_checked = self.checked.get(number).is_some_and(|checked| checked.load(Relaxed));
        if is_checked || self.check(number) { word_at(&self.map, offset) } else { 0 }
    }

    /// Says whether a page is sound, and remembers it.
    #[cold]
    fn check(&self, number: usize) -> bool {
        let pages = self.checked.len();
        let is_sound = number < pages
            && checksum(number, &self.map[number * PAGE..][..PAGE])
                == word_at(&self.map, (pages * PAGE + number * 8) as u64);
        if is_sound { &self.checked[number] } else { &self.damaged }.store(true, Relaxed);
        is_sound
    }

    fn vouch(&self) -> Result<(), TableError> {
        let is_sound = !self.damaged.load(Relaxed);
        if is_sound { Ok(()) } else { Err(TableError::Damaged("a checksum does not match")) }
    }
}

impl SolvedTable {
    pub fn open(path: &Path) -> Result<Self, TableError> {
        let file = File::open(path)?;
        if !file.metadata()?.is_file() {
            return Err(TableError::NotATable);
        }
        // SAFETY: the map is sound unless the file changes under it. Hiptrix never changes a table,
        // but only replaces it by renaming.
        #[allow(unsafe_code)]
        let map = unsafe { Mmap::map(&file)? };
        let format =
            map.strip_prefix(MAGIC).and_then(<[u8]>::first_chunk).ok_or(TableError::NotATable)?;
        let format = u64::from_le_bytes(*format);
        if format > FORMAT {
            return Err(TableError::Newer(format));
        }
        let wrong_length = TableError::Damaged("it is not as long as it should be");
        if !map.len().is_multiple_of(PAGE + 8) {
            return Err(wrong_length);
        }
        let checked = (0..map.len() / (PAGE + 8)).map(|_| AtomicBool::new(false)).collect();
        let pages = Pages { map, checked, damaged: AtomicBool::new(false) };
        let mut header = (MAGIC.len() as u64 + 8..).step_by(8).map(|offset| pages.word(offset));
        let [rows, columns, most_pieces] = [(); 3].map(|()| header.next().unwrap_or(0) as u8);
        let mut layers = Vec::new();
        let mut end = PAGE as u64;
        for (_, length) in (FEWEST_PIECES..=most_pieces).zip(header) {
            layers.push(end);
            end = end.saturating_add(length);
        }
        pages.vouch()?;
        if end.div_ceil(PAGE as u64) != pages.checked.len() as u64 {
            return Err(wrong_length);
        }
        let space = Space::new(Size { rows, columns }).map_err(|_| TableError::NotATable)?;
        Ok(Self { space, pages, layers })
    }

    /// Opens a table that must be of this board. Its errors name the file.
    pub(crate) fn open_for(board: Size, path: &Path) -> Result<Self, Error> {
        let table = Self::open(path).map_err(|error| error.of_file(path))?;
        let solved = table.space.game.board().outline();
        if solved != board {
            return Err(TableError::OtherBoard { solved, board }.of_file(path));
        }
        Ok(table)
    }

    pub fn space(&self) -> &Space {
        &self.space
    }

    pub fn most_pieces(&self) -> u8 {
        FEWEST_PIECES + self.layers.len() as u8 - 1
    }

    /// Fails if any page that has been read was damaged, which voids the codes given so far.
    pub(crate) fn vouch(&self) -> Result<(), TableError> {
        self.pages.vouch()
    }

    /// Gives an entry's stored code, which is zero if it can be won.
    #[inline(always)]
    pub(crate) fn code(&self, pieces: u8, entry: u64) -> u8 {
        let start = self.layers[usize::from(pieces - FEWEST_PIECES)];
        let groups = layer::groups(self.space.index.entries(pieces));
        layer::code(
            groups,
            entry,
            #[inline(always)]
            |offset| self.pages.word(start + offset),
        )
    }

    /// The fewest pieces that a position of up to [`Self::most_pieces`] can be reduced to.
    pub fn best(&self, position: u64) -> Result<u8, TableError> {
        let best = match self.space.game.pieces(position) {
            few @ ..FEWEST_PIECES => few,
            _ => self.space.best(position, &|pieces, entry| self.code(pieces, entry)),
        };
        self.vouch().map(|()| best)
    }

    /// The entries of a layer that cannot be won, each with its stored code.
    pub fn losers(&self, pieces: u8) -> impl Iterator<Item = (u64, u8)> {
        let start = self.layers[usize::from(pieces - FEWEST_PIECES)];
        let blocks = (0..layer::groups(self.space.index.entries(pieces))).flat_map(move |group| {
            let stored = hiptrix_core::ones(self.pages.word(start + layer::bytes(group, 0)));
            stored.map(move |block| group * GROUP_ENTRIES + block as u64 * BLOCK_ENTRIES)
        });
        let entries = blocks.flat_map(|first| first..first + BLOCK_ENTRIES);
        entries.map(move |entry| (entry, self.code(pieces, entry))).filter(|&(_, code)| code != 0)
    }
}
