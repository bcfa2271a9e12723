//! Tells titles and comments from rows. A title has a word in it, and too few marks to be a row.

use super::Alphabet;
use super::row::is_gap;
use crate::fields::unquote;

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|token| !token.is_empty())
}

/// A word has two different letters that are no marks.
fn is_word(letters: &str, alphabet: &Alphabet) -> bool {
    let mut foreign = letters.chars().filter(|&c| c.is_alphabetic() && !alphabet.knows_char(c));
    foreign.next().is_some_and(|first| foreign.any(|c| c != first)) && !alphabet.knows(letters)
}

fn is_date(token: &str) -> bool {
    let parts = Vec::from_iter(token.split(['-', '.', '/']).map(|part| part.parse::<u16>().ok()));
    parts.len() == 3
        && !parts.contains(&None)
        && parts.iter().flatten().any(|part| part / 100 == 20)
}

/// A date or a board's size, as in `6x6` or `3 4`, serves as a word unless it is all marks.
pub(super) fn has_word(text: &str, alphabet: &Alphabet) -> bool {
    let bare = text.trim_matches(is_gap);
    let is_size =
        matches!(Vec::from_iter(bare.chars())[..], ['2'..='9', ' ' | 'x' | '×', '2'..='9']);
    let is_all_marks = bare.chars().all(|c| " /".contains(c) || alphabet.knows_char(c));
    let is_numeric_title = (is_size || is_date(bare) && !bare.contains('/')) && !is_all_marks;
    is_numeric_title
        || tokens(text).any(|token| token.split('/').any(|part| is_word(part, alphabet)))
}

/// Cuts off a comment. Where `#` is also a mark, it opens one only if words follow, and no marks first.
pub(super) fn without_comment<'a>(text: &'a str, alphabet: &Alphabet) -> &'a str {
    let Some((before, rest)) = text.rsplit_once("# ") else { return text };
    let is_marks = |token: &str| token.chars().all(|c| alphabet.knows_char(c));
    let is_prose = has_word(rest, alphabet) && !tokens(rest).next().is_some_and(is_marks);
    let stands_alone = unquote(before).is_empty() || before.ends_with(' ');
    if stands_alone && (is_prose || !alphabet.knows_char('#')) { before } else { text }
}

/// Says whether a title could be a row of `width` cells, with a note beside it or slips in it.
pub(super) fn may_be_row(
    title: &str,
    width: usize,
    is_mark: &dyn Fn(char) -> bool,
    alphabet: &Alphabet,
) -> bool {
    let all = Vec::from_iter(tokens(title).filter(|token| !is_date(token)));
    // A row with a note leaves its marks in one run once the words are gone, and a long row may lack one.
    let chars = Vec::from_iter(all.join(" ").chars());
    let parts =
        chars.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()).map(String::from_iter);
    let rest = String::from_iter(
        parts.map(|part| if is_word(&part, alphabet) { "\n".into() } else { part }),
    );
    let longest_run =
        rest.replace(' ', "").split(|c| !is_mark(c)).map(|run| run.chars().count()).max();
    // A row with slips has a character or a word for each cell, and at least half of them are marks.
    let is_half_marks = |cells: &[&str]| {
        let is_cell =
            |cell: &&&str| cell.parse().is_ok_and(is_mark) || ["null", "ace"].contains(cell);
        cells.len() == width && 2 * cells.iter().filter(is_cell).count() >= width.max(3)
    };
    longest_run >= Some(if width > 4 { width - 1 } else { width.max(2) })
        || is_half_marks(&all)
        || all.iter().any(|token| is_half_marks(&Vec::from_iter(token.split_inclusive(|_| true))))
}
