//! What the marks mean in The Mathrix.

use std::fmt;

use crate::layout::{Alphabet, Slot, read_layout};
use crate::{Error, Grid};

const REMOVED: &str = ".-_·";

const COINS: Alphabet = Alphabet {
    is_mark: |c| coin(c).is_some() || REMOVED.contains(c),
    marks_empties: |used| used.iter().any(|&c| REMOVED.contains(c)),
    hint: "write 0 to 5 for a coin, or n and a for null and ace, and . for a removed coin",
    example: "101455/043233/225251/441030",
    max_side: 6,
    is_numeric: true,
    full_size: Some((4, 6)),
    names: &["null", "ace", "zero", "one", "two", "three", "four", "five"],
};

/// Reads a deal of The Mathrix. `None` is a removed coin.
pub fn read_deal(text: &str) -> Result<Grid<Option<u8>>, Error> {
    let slots = read_layout(text, &COINS)?;
    Ok(Grid::from_fn(slots.rows(), slots.columns(), |cell| match slots.get(cell) {
        Some(Slot::Marked(c)) => coin(c),
        _ => None,
    }))
}

fn coin(c: char) -> Option<u8> {
    match c {
        'n' | 'N' => Some(0),
        'a' | 'A' => Some(1),
        '0'..='5' => Some(c as u8 - b'0'),
        _ => None,
    }
}

/// A cell of a deal, in the clean form.
pub fn coin_symbol(coin: Option<u8>) -> char {
    coin.map_or('.', |value| char::from_digit(value.into(), 10).unwrap_or('?'))
}

/// The clean form: rows from the top, joined by `/`.
impl fmt::Display for Grid<Option<u8>> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_rows(f, coin_symbol)
    }
}
