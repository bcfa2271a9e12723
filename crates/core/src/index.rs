//! Numbers the positions of each layer up to symmetry, so that a table needs no keys.
//!
//! The cells are split into a *head* of whole orbits, at most 16 cells, and a *tail*. A table takes
//! the head to its class and to the symmetry that gets there; that symmetry is applied to the tail,
//! which is then ranked among the sets of its size. Where a head is itself symmetric, a class has
//! several entries. On 6×6 that wastes 2%, and the head's table stays in cache.
//!
//! The numbering is part of the solved table's format.

use std::cmp::Reverse;
use std::ops::Range;

use crate::Board;
use crate::bits::{next_with_as_many_bits, ones};
use crate::symmetry::{images, symmetries};

const HEAD_BITS: usize = 16;
const SYMMETRY_BITS: u32 = 3;

/// Moves the bits of a word, by one look-up for each byte.
struct Permutation(Vec<[u64; 256]>);

impl Permutation {
    fn new(bytes: usize, image: impl Fn(usize) -> u64) -> Self {
        let table = |byte: usize| {
            let images: [u64; 8] = std::array::from_fn(|bit| image(8 * byte + bit));
            std::array::from_fn(|bits| ones(bits as u64).map(|bit| images[bit]).sum())
        };
        Self((0..bytes).map(table).collect())
    }

    #[inline(always)]
    fn of(&self, mut word: u64) -> u64 {
        self.0.iter().fold(0, |image, table| {
            let byte = word as u8;
            word >>= 8;
            image | table[usize::from(byte)]
        })
    }
}

pub struct ClassIndex {
    tail_bits: usize,
    /// For each symmetry, the identity first: from a bitboard to its image's tail, then head.
    pack: Vec<Permutation>,
    unpack_head: Permutation,
    unpack_tail: Permutation,
    /// By head: its class's place among those with as many pieces, then the symmetry to its class.
    places: Vec<u16>,
    /// By number of pieces: the least head of each class.
    heads: Vec<Vec<u64>>,
    /// By layer and by the pieces in the head: the first entry, and the tails for each head.
    sections: Vec<[(u64, u64); HEAD_BITS + 2]>,
    /// By the byte of a tail, the pieces in its lower bytes, and its bits: their share of the rank.
    ranks: Vec<Vec<[u64; 256]>>,
}

pub fn choose(from: usize, take: usize) -> u64 {
    let step =
        |ways: u128, taken: usize| ways * from.saturating_sub(taken) as u128 / (taken as u128 + 1);
    (0..take).fold(1, step) as u64
}

impl ClassIndex {
    pub fn new(board: &Board) -> Self {
        let symmetries = symmetries_of(board);
        let (tail, head) = split(board, &symmetries);
        let order = [&tail[..], &head[..]].concat();
        let pack = |&symmetry: &usize| {
            Permutation::new(board.rows.into(), |cell| {
                let image = images(board, board.cells & 1 << cell)[symmetry];
                order.iter().position(|&cell| 1 << cell == image).map_or(0, |place| 1 << place)
            })
        };
        let unpack = |cells: &[usize]| {
            Permutation::new(cells.len().div_ceil(8), |bit| {
                cells.get(bit).map_or(0, |cell| 1 << cell)
            })
        };
        let mut index = Self {
            tail_bits: tail.len(),
            pack: symmetries.iter().map(pack).collect(),
            unpack_head: unpack(&head),
            unpack_tail: unpack(&tail),
            places: Vec::new(),
            heads: vec![Vec::new(); HEAD_BITS + 1],
            sections: Vec::new(),
            ranks: (0..tail.len().div_ceil(8)).map(rank_shares).collect(),
        };
        (0..1 << head.len()).for_each(|head| index.enter(head));
        index.sections = (0..=order.len()).map(|pieces| index.sections_of(pieces)).collect();
        index
    }

    /// Heads must come in rising order.
    fn enter(&mut self, head: u64) {
        let cells = self.unpack_head.of(head);
        let images = self.pack.iter().map(|pack| pack.of(cells) >> self.tail_bits);
        let (least, symmetry) = images.zip(0..).min().expect("the identity is a symmetry");
        let peers = &mut self.heads[head.count_ones() as usize];
        let place = if least == head {
            peers.push(head);
            peers.len() as u16 - 1
        } else {
            self.places[least as usize] >> SYMMETRY_BITS
        };
        self.places.push(place << SYMMETRY_BITS | symmetry);
    }

    fn sections_of(&self, pieces: usize) -> [(u64, u64); HEAD_BITS + 2] {
        let mut first = 0;
        std::array::from_fn(|in_head| {
            let tails = pieces.checked_sub(in_head).map_or(0, |rest| choose(self.tail_bits, rest));
            let section = (first, tails);
            first += tails * self.heads.get(in_head).map_or(0, Vec::len) as u64;
            section
        })
    }

    /// A little more than the layer's classes.
    pub fn entries(&self, pieces: u8) -> u64 {
        self.sections[usize::from(pieces)][HEAD_BITS + 1].0
    }

    /// The entry, in its layer, of some member of the position's class.
    #[inline(always)]
    pub fn entry(&self, position: u64) -> u64 {
        let head = self.pack[0].of(position) >> self.tail_bits;
        let place = self.places[head as usize];
        let image = self.pack[usize::from(place % (1 << SYMMETRY_BITS))].of(position);
        let (first, tails) =
            self.sections[position.count_ones() as usize][head.count_ones() as usize];
        let mut entry = first + u64::from(place >> SYMMETRY_BITS) * tails;
        let mut tail = image & !(u64::MAX << self.tail_bits);
        let mut below = 0;
        for shares in &self.ranks {
            entry += shares[below][usize::from(tail as u8)];
            below += (tail as u8).count_ones() as usize;
            tail >>= 8;
        }
        entry
    }

    pub fn position(&self, pieces: u8, entry: u64) -> u64 {
        let mut found = 0;
        self.walk(pieces, entry..entry + 1, |position, _| found = position);
        found
    }

    /// Visits each entry's position in order, and says whether it is its class's first entry.
    #[inline(always)]
    pub fn walk(&self, pieces: u8, mut entries: Range<u64>, mut visit: impl FnMut(u64, bool)) {
        let sections = &self.sections[usize::from(pieces)];
        while !entries.is_empty() {
            let in_head = sections.partition_point(|&(first, _)| first <= entries.start) - 1;
            let (first, tails) = sections[in_head];
            let place = (entries.start - first) / tails;
            let rank = (entries.start - first) % tails;
            let head = self.unpack_head.of(self.heads[in_head][place as usize]);
            let keeps_head = |pack: &&Permutation| pack.of(head) == self.pack[0].of(head);
            let twins: Vec<&Permutation> = self.pack[1..].iter().filter(keeps_head).collect();
            let mut tail = self.tail_of_rank(usize::from(pieces) - in_head, rank);
            let run = (tails - rank).min(entries.end - entries.start);
            for _ in 0..run {
                let cells = self.unpack_tail.of(tail);
                visit(head | cells, twins.iter().all(|twin| twin.of(cells) >= tail));
                tail = next_with_as_many_bits(tail);
            }
            entries.start += run;
        }
    }

    fn tail_of_rank(&self, mut pieces: usize, mut rank: u64) -> u64 {
        let mut tail = 0;
        for bit in (0..self.tail_bits).rev() {
            if pieces > 0 && choose(bit, pieces) <= rank {
                rank -= choose(bit, pieces);
                tail |= 1 << bit;
                pieces -= 1;
            }
        }
        tail
    }
}

/// Lists the board's symmetries, as places among the [`images`].
fn symmetries_of(board: &Board) -> Vec<usize> {
    (0..8).filter(|&n| symmetries(board, &[])[n]).collect()
}

/// The tail's cells and the head's. The tail starts at the corners: they change fastest in a walk,
/// and matter least to play, so that neighbouring entries tend to share their moves.
fn split(board: &Board, symmetries: &[usize]) -> (Vec<usize>, Vec<usize>) {
    let orbit = |cell: usize| {
        symmetries.iter().fold(0, |orbit, &symmetry| orbit | images(board, 1 << cell)[symmetry])
    };
    let remoteness = |orbit: u64| {
        let cell = orbit.trailing_zeros() as u8;
        let off_centre = |place: u8, side: u8| u32::from((2 * place + 1).abs_diff(side)).pow(2);
        off_centre(cell % 8, board.columns) + off_centre(cell / 8, board.rows)
    };
    let mut orbits: Vec<u64> = ones(board.cells).map(orbit).collect();
    orbits.sort_by_key(|&orbit| (Reverse(orbit.count_ones()), remoteness(orbit), orbit));
    orbits.dedup();
    let mut head = Vec::new();
    orbits.retain(|&orbit| {
        let fits = head.len() + orbit.count_ones() as usize <= HEAD_BITS;
        head.extend(ones(orbit).filter(|_| fits));
        !fits
    });
    orbits.sort_by_key(|&orbit| Reverse(remoteness(orbit)));
    (orbits.into_iter().flat_map(ones).collect(), head)
}

/// In the combinatorial number system, the `n`th lowest bit, at place `p`, adds `choose(p, n)`.
fn rank_shares(byte: usize) -> Vec<[u64; 256]> {
    let shares = |below: usize| {
        let share = |(bit, nth)| choose(8 * byte + bit, nth);
        std::array::from_fn(|bits| ones(bits as u64).zip(below + 1..).map(share).sum())
    };
    (0..=8 * byte).map(shares).collect()
}

/// The number of classes of each size, by Burnside's lemma: the mean, over the symmetries, of the
/// positions that each leaves unchanged. Those are the unions of its cycles.
pub fn classes_by_burnside(board: &Board) -> Vec<u64> {
    let symmetries = symmetries_of(board);
    let mut fixed = vec![0u128; board.size() as usize + 1];
    for &symmetry in &symmetries {
        let mut unions = vec![0; fixed.len()];
        unions[0] = 1;
        let mut rest = board.cells;
        while rest != 0 {
            let first = 1 << rest.trailing_zeros();
            let cycle = (0..4).fold(first, |cycle, _| cycle | images(board, cycle)[symmetry]);
            let length = cycle.count_ones() as usize;
            (length..unions.len()).rev().for_each(|size| unions[size] += unions[size - length]);
            rest ^= cycle;
        }
        fixed.iter_mut().zip(unions).for_each(|(sum, unions)| *sum += unions);
    }
    fixed.into_iter().map(|sum| (sum / symmetries.len() as u128) as u64).collect()
}
