//! Tells titles and comments from rows. A title has a word in it, and too few marks to be a row.

use super::Alphabet;
use super::row::is_gap;
use crate::fields::unquote;

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_gap(c) || c == '/').filter(|token| !token.is_empty())
}

/// A word has two different letters that are no marks. A board's size, as in `6x6` or `3 4`, is a title too.
pub(super) fn has_word(text: &str, alphabet: &Alphabet) -> bool {
    let is_word = |token: &str| {
        let mut foreign = token.chars().filter(|&c| c.is_alphabetic() && !alphabet.knows(c));
        foreign.next().is_some_and(|first| foreign.any(|c| c != first)) && !alphabet.knows(token)
    };
    let bare = Vec::from_iter(text.trim_matches(is_gap).chars());
    let is_size = matches!(bare[..], ['2'..='9', ' ' | 'x' | '×', '2'..='9']);
    tokens(text).any(is_word) || is_size && !bare.iter().all(|&c| c == ' ' || alphabet.knows(c))
}

/// Cuts off a comment. Where `#` is also a mark, it opens one only if words follow, and no marks first.
pub(super) fn without_comment<'a>(text: &'a str, alphabet: &Alphabet) -> &'a str {
    let Some((before, rest)) = text.rsplit_once("# ") else { return text };
    let is_marks = |token: &str| token.chars().all(|c| alphabet.knows(c));
    let is_prose = has_word(rest, alphabet) && !tokens(rest).next().is_some_and(is_marks);
    let stands_alone = unquote(before).is_empty() || before.ends_with(' ');
    if stands_alone && (is_prose || !alphabet.knows('#')) { before } else { text }
}

/// Says whether a title could be a row of `width` cells, with a note beside it or slips in it.
pub(super) fn may_be_row(title: &str, width: usize, is_mark: &dyn Fn(char) -> bool) -> bool {
    let length = |token: &str| token.chars().count();
    let cells_in = |token| match token {
        "null" | "ace" => 1,
        // A longer run, such as a date, is no part of a row.
        _ if length(token) <= width + 1 && token.chars().all(is_mark) => length(token),
        _ => 0,
    };
    let is_garbled_row =
        |token: &str| length(token) == width && 2 * token.matches(is_mark).count() >= width.max(3);
    let cells: usize = tokens(title).map(cells_in).sum();
    let is_spaced_row = tokens(title).count() == width && 2 * cells >= width.max(3);
    2 * cells > width.max(2) || is_spaced_row || tokens(title).any(is_garbled_row)
}
