//! What the marks mean in The Mathrix.

use std::fmt;

use crate::board::{Alphabet, BoardKind, FAINT, read_board};
use crate::{Error, Grid};

const HINT: &str = "write 0 to 5 for a coin, or n and a for null and ace, and . for a removed coin";

/// Reads a deal of The Mathrix. `None` is a removed coin.
pub fn read_deal(text: &str) -> Result<Grid<Option<u8>>, Error> {
    let usual = |mark| match mark {
        'n' | 'N' => Some('0'),
        'a' | 'A' => Some('1'),
        _ => (('0'..='5').contains(&mark) || FAINT.contains(mark)).then_some(mark),
    };
    let advise = |complaint: String| (complaint + HINT).into();
    let marks =
        read_board(text, &Alphabet { kind: BoardKind::Mathrix, usual, named: None, advise })?;
    let dashes = Vec::from_iter(marks.cells().filter(|&(_, mark)| mark == '-'));
    if dashes.len() == usize::from(marks.size().columns.max(2))
        && dashes.iter().all(|(cell, _)| cell.rank == dashes[0].0.rank)
    {
        let complaint = "the row of dashes could be removed coins or an underline; ";
        return Err(Error::new(advise(complaint.to_owned())));
    }
    Ok(marks.map(|_, mark| mark.to_digit(10).map(|value| value as u8)))
}

/// A cell of a deal, in the clean form.
pub fn coin_symbol(coin: Option<u8>) -> char {
    coin.map_or('.', |value| char::from_digit(value.into(), 10).unwrap_or('?'))
}

/// The clean form: rows from the top, joined by `/`.
impl fmt::Display for Grid<Option<u8>> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.map(|_, coin| coin_symbol(coin)).fmt(f)
    }
}
