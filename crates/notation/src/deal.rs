//! What the marks mean in The Mathrix.

use std::fmt;

use crate::board::{Alphabet, read_board};
use crate::{Error, Grid};

const COINS: Alphabet = Alphabet {
    clean: |mark, _| match mark {
        'n' | 'N' => Some('0'),
        'a' | 'A' => Some('1'),
        '0'..='5' => Some(mark),
        _ => ".-_·".contains(mark).then_some('.'),
    },
    hint: "write 0 to 5 for a coin, or n and a for null and ace, and . for a removed coin",
    example: "101455/043233/225251/441030",
    max_side: 6,
    has_values: true,
    has_outside: false,
};

/// Reads a deal of The Mathrix. `None` is a removed coin.
pub fn read_deal(text: &str) -> Result<Grid<Option<u8>>, Error> {
    let coin = |mark| (COINS.clean)(mark, "")?.to_digit(10).map(|value| value as u8);
    Ok(read_board(text, &COINS)?.map(|_, mark| coin(mark)))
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
