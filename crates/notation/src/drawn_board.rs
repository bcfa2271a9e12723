//! A solution as printed for reading holds diagrams, and each move twice.

use crate::error::{Cause, Error};
use crate::lines::Line;

/// A better reason to give for refusing a move list, if the list has a diagram in it.
pub(crate) fn error(lines: &[Line]) -> Option<Error> {
    lines.iter().find(|line| is_file_letters(&line.text)).map(|line| line.error(Cause::DrawnBoard))
}

/// `a b c`, once for each of the diagrams that stand side by side.
fn is_file_letters(text: &str) -> bool {
    let letters: Option<Vec<char>> =
        text.split_whitespace().map(|word| word.parse().ok()).collect();
    letters.is_some_and(|letters| {
        letters.first() == Some(&'a')
            && letters.windows(2).all(|pair| pair[1] == 'a' || pair[1] as u32 == pair[0] as u32 + 1)
    })
}
