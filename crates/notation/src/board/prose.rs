//! A title has a word, a date or a size in it, and too few marks to be a mistyped row.

use super::Alphabet;
use crate::fields::{DELIMITERS, delimiter, fields, starts_with_sheet_error, unquote};

const COIN_NAMES: [&str; 8] = ["null", "ace", "zero", "one", "two", "three", "four", "five"];

pub(super) fn is_prose(text: &str, alphabet: &Alphabet) -> bool {
    let is_mark = |c| alphabet.knows(c);
    // Beside other rows, `1x9` is as likely a row with a slip in it.
    let is_date_or_size = |word: &str| {
        (is_date(word) || is_size(word) && !word.contains(['0', '1'])) && !word.chars().all(is_mark)
    };
    let is_sheet_row = !is_comment(text, alphabet) && cells_in_fields(text, &is_mark) > 1;
    let is_sure_comment = is_comment(text, alphabet) && !is_mark('#');
    is_sure_comment
        || !is_sheet_row && (has_word(text, alphabet) || words(text).any(is_date_or_size))
}

/// A word has two different letters that are no marks.
fn has_word(text: &str, alphabet: &Alphabet) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|letters| {
        let mut foreign = letters.chars().filter(|&c| !alphabet.knows(c));
        foreign.next().is_some_and(|first| foreign.any(|c| c != first))
    })
}

/// Whether prose could yet be a row of `width` cells, with a note beside it or several slips.
pub(super) fn may_be_row(
    text: &str,
    width: usize,
    is_mark: &dyn Fn(char) -> bool,
    alphabet: &Alphabet,
) -> bool {
    let words = Vec::from_iter(words(without_decoration(text)).filter(|word| !is_date(word)));
    let letters = words.concat();
    let length = letters.chars().count();
    let marks = letters.matches(is_mark).count();
    let is_cell = |word: &str| {
        word.parse().is_ok_and(is_mark)
            || alphabet.has_values && COIN_NAMES.contains(&&*word.to_lowercase())
    };
    // Digits and common letters are marks in a deal, so `Deal 12` is mostly marks.
    let is_long_word = |word: &&str| {
        word.chars().all(char::is_alphabetic) && word.matches(|c| !is_mark(c)).count() > 2
    };

    let holds_row = words
        .split(|word| !word.chars().all(is_mark))
        .any(|run| run.concat().chars().count() >= width.max(2));
    let is_mostly_marks = has_word(text, alphabet)
        && 2 * marks >= length
        && !(alphabet.has_values && words.iter().any(is_long_word));
    let is_garbled_row = words.len() == 1 && length == width && 3 * marks >= width;
    let cells = words.iter().filter(|word| is_cell(word)).count();
    let has_cells = cells > 0 && cells == words.len()
        || width > 2 && words.len() >= width && 2 * cells >= width;
    !is_comment(text, alphabet)
        && (holds_row
            || is_mostly_marks
            || is_garbled_row
            || has_cells
            || cells_in_fields(text, is_mark) > 0)
}

/// Whether prose starts as a comment does, and not as a row with cells off the board does.
pub(super) fn is_comment(text: &str, alphabet: &Alphabet) -> bool {
    let text = unquote(text);
    let starts_with_word = |rest: &str| {
        rest.trim_start().chars().take(2).any(|c| c.is_alphabetic() && !alphabet.knows(c))
    };
    text.starts_with("//")
        || text.strip_prefix('#').is_some_and(starts_with_word) && !starts_with_sheet_error(text)
}

/// Gives the row in `x.x. # note`.
pub(super) fn before_comment<'a>(text: &'a str, alphabet: &Alphabet) -> &'a str {
    let (row, note) = text.split_at(text.rfind(" #").unwrap_or(0));
    let has_row = !row.trim_matches([' ', '#']).is_empty();
    if has_row && is_comment(note, alphabet) && is_prose(note, alphabet) { row } else { text }
}

/// Gives the title in `## Title` or `--- Title ---`.
fn without_decoration(text: &str) -> &str {
    let text = unquote(text);
    let Some((left, rest)) = text.split_once(' ') else { return text };
    let is_decoration =
        left.chars().all(|c| c == '#' || "-_*+•".contains(c) && rest.ends_with(left));
    if is_decoration { rest.strip_suffix(left).unwrap_or(rest) } else { text }
}

fn cells_in_fields(text: &str, is_mark: &dyn Fn(char) -> bool) -> usize {
    let fields = delimiter(text).map_or_else(Vec::new, |found| fields(text, Some(found)));
    fields.iter().filter(|field| field.parse().is_ok_and(is_mark)).count()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || DELIMITERS.contains(&c) || "/\":".contains(c);
    text.split(is_gap).filter(|word| !word.is_empty())
}

fn is_date(word: &str) -> bool {
    let parts = Vec::from_iter(word.split(['-', '.']).map(|part| part.parse::<u16>().ok()));
    parts.len() == 3
        && !parts.contains(&None)
        && parts.iter().flatten().any(|part| part / 100 == 20)
}

/// Such as `6x6` or `10 × 10`.
pub(super) fn is_size(text: &str) -> bool {
    let is_side =
        |side| matches!(unquote(side).as_bytes(), [b'1'..=b'9'] | [b'1'..=b'9', b'0'..=b'9']);
    text.split_once(['x', 'X', '×'])
        .is_some_and(|(rows, columns)| is_side(rows) && is_side(columns))
}
