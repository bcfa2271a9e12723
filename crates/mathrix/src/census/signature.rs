//! A deal's *signature*: one bit for each of its strings, set if that string is an equation.

use super::SIDE;
use crate::VALUES;

/// A 6×6 board has 180 strings.
pub(super) const WORDS: usize = 3;

/// No line straddles two words.
#[derive(Clone, Copy)]
pub(super) struct SignatureLayout {
    /// The first bit of each row's strings, and then of each column's.
    pub lines: [usize; 2 * SIDE],
    pub words: usize,
}

impl SignatureLayout {
    pub const fn new(rows: usize, columns: usize) -> Self {
        let mut layout = Self { lines: [0; 2 * SIDE], words: 0 };
        let mut line = 0;
        let mut bit = 0_usize;
        while line < rows + columns {
            let strings = Self::string(0, if line < rows { columns } else { rows });
            if bit % 64 + strings > 64 {
                bit = bit.next_multiple_of(64);
            }
            layout.lines[line] = bit;
            line = line + 1;
            bit = bit + strings;
        }
        layout.words = bit.div_ceil(64);
        layout
    }

    /// The bit, within its line, of the string from one cell to a later one.
    #[inline(always)]
    pub const fn string(first: usize, last: usize) -> usize {
        last * (last - 1) / 2 + first
    }
}

/// A line's coins as the digits of a number, the first coin highest.
#[inline(always)]
pub(super) fn code(coins: impl IntoIterator<Item = u8>) -> usize {
    coins.into_iter().fold(0, |code, coin| code * VALUES + usize::from(coin))
}

pub(super) fn coins(code: usize, length: usize) -> [u8; SIDE] {
    let digit = |place| (code / VALUES.pow((length - 1 - place) as u32) % VALUES) as u8;
    std::array::from_fn(|place| if place < length { digit(place) } else { 0 })
}

/// For the code of each line of this length, its bits of a signature.
pub(super) fn line_table(length: usize, is_equation: &dyn Fn(&[u8]) -> bool) -> Vec<u16> {
    let strings = || (1..length).flat_map(|last| (0..last).map(move |first| (first, last)));
    let bits = |code| {
        let coins = coins(code, length);
        let equations = strings().filter(|&(first, last)| is_equation(&coins[first..=last]));
        equations.map(|(first, last)| 1 << SignatureLayout::string(first, last)).sum()
    };
    (0..VALUES.pow(length as u32)).map(bits).collect()
}
