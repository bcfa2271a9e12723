//! A question about all of a deal's equations, answered by one look-up per rank and file.
//!
//! A string lies in one line, so what it contributes depends only on that line's six bits.

use hiptrix_core::transpose;

use crate::CoinString;
use crate::deal::SIDE;

const PATTERNS: usize = 1 << SIDE;

#[derive(Clone)]
pub(crate) struct LineTable {
    ranks: [[u64; PATTERNS]; SIDE],
    files: [[u64; PATTERNS]; SIDE],
}

impl LineTable {
    /// `rule(string, coins)` gives the cells that one equation contributes.
    pub fn new(equations: &[CoinString], rule: impl Fn(u64, u64) -> u64) -> Self {
        let mut table = Self { ranks: [[0; PATTERNS]; SIDE], files: [[0; PATTERNS]; SIDE] };
        for &CoinString { cells, .. } in equations {
            let first = cells.trailing_zeros() as usize;
            let along_rank = cells >> first & 2 != 0;
            let lines = if along_rank { &mut table.ranks } else { &mut table.files };
            let line = if along_rank { first / 8 } else { first % 8 };
            for (pattern, entry) in (0..).zip(&mut lines[line]) {
                let coins = pattern << (8 * line);
                *entry |= rule(cells, if along_rank { coins } else { transpose(coins) });
            }
        }
        table
    }

    /// Adds the cells of `within` that the table gives, until it gives no more.
    pub fn closure(&self, mut coins: u64, within: u64) -> u64 {
        loop {
            let more = self.of(coins) & within;
            if more == 0 {
                return coins;
            }
            coins |= more;
        }
    }

    #[inline(always)]
    pub fn of(&self, coins: u64) -> u64 {
        let look_up = |lines: &[[u64; PATTERNS]; SIDE], coins: u64| {
            lines
                .iter()
                .zip(coins.to_le_bytes())
                .fold(0, |cells, (line, pattern)| cells | line[usize::from(pattern) % PATTERNS])
        };
        look_up(&self.ranks, coins) | look_up(&self.files, transpose(coins))
    }
}
