//! Tells a title from a mistyped row. In doubt a line is a row, so that it is reported.

use super::Alphabet;
use crate::fields::{DELIMITERS, delimiter, fields, starts_with_sheet_error, unquote};

/// Whether the line has a word, a year or a size in it, and is not mostly marks.
pub(super) fn is_prose(text: &str, alphabet: &Alphabet) -> bool {
    if is_comment(text, alphabet) {
        if !(alphabet.is_mark)('#') {
            return true;
        }
    } else if cells_in_fields(text, alphabet) > 1 || is_spelt_row(text, alphabet) {
        return false;
    }
    let text = without_decoration(text);
    let length: usize = words(text).map(|word| word.chars().count()).sum();
    let marks = text.chars().filter(|&c| (alphabet.is_mark)(c)).count();
    let has_word = text.split(|c: char| !c.is_alphabetic()).any(|letters| {
        let mut foreign = letters.chars().filter(|&c| !(alphabet.is_mark)(c));
        foreign.next().is_some_and(|first| foreign.any(|c| c != first))
    });
    // Digits and common letters are marks in a deal, so `Deal 12` is mostly marks.
    let has_long_word = alphabet.is_numeric
        && words(text).any(|word| {
            word.chars().all(char::is_alphabetic)
                && word.matches(|c| !(alphabet.is_mark)(c)).count() > 2
        });
    (has_word && (has_long_word || 2 * marks < length))
        || words(text).any(|word| is_date_or_size(word, alphabet))
}

/// As in `null 3 ace`.
fn is_spelt_row(text: &str, alphabet: &Alphabet) -> bool {
    words(text).all(|word| {
        word.chars().all(alphabet.is_mark)
            || alphabet.names.iter().any(|name| word.eq_ignore_ascii_case(name))
    })
}

/// Whether prose could yet be a row of `width` cells, with a note beside it or several slips.
pub(super) fn may_be_row(text: &str, width: usize, alphabet: &Alphabet) -> bool {
    if is_comment(text, alphabet) {
        return false;
    }
    let text = without_decoration(text);
    let is_marks = |word: &str| word.chars().all(alphabet.is_mark) && !is_date(word);
    let words: Vec<_> = words(text).collect();
    let holds_row = words
        .split(|word| !is_marks(word))
        .any(|run| run.iter().map(|word| word.chars().count()).sum::<usize>() >= width.max(2));
    let is_garbled = matches!(words[..], [word] if word.chars().count() == width && 3 * word.matches(alphabet.is_mark).count() >= width);
    let is_sheet_row = cells_in_fields(text, alphabet) > 0;
    // As in `1 0 oops 4 5 5`.
    let has_word_for_cell = width > 2
        && words.len() >= width
        && 2 * words.iter().filter(|word| word.parse().is_ok_and(alphabet.is_mark)).count()
            >= width.max(3);
    holds_row || is_garbled || has_word_for_cell || is_sheet_row
}

/// Whether prose starts as a comment does, and not as a row with cells off the board does.
pub(super) fn is_comment(text: &str, alphabet: &Alphabet) -> bool {
    let text = unquote(text);
    if starts_with_sheet_error(text) {
        return false;
    }
    let starts_with_word = |rest: &str| {
        rest.trim_start().chars().take(2).any(|c| c.is_alphabetic() && !(alphabet.is_mark)(c))
    };
    text.starts_with("//") || text.strip_prefix('#').is_some_and(starts_with_word)
}

/// The row in `x.x. # note`.
pub(super) fn before_comment<'a>(text: &'a str, alphabet: &Alphabet) -> &'a str {
    match text.rfind(" #").map(|start| text.split_at(start)) {
        Some((row, note))
            if is_comment(note, alphabet)
                && is_prose(note, alphabet)
                && !row.trim_matches([' ', '#']).is_empty() =>
        {
            row
        }
        _ => text,
    }
}

/// The title in `## Title` or `--- Title ---`.
fn without_decoration(text: &str) -> &str {
    let text = unquote(text);
    match (text.split_once(' '), text.rsplit_once(' ')) {
        (Some((left, rest)), Some((_, right)))
            if left == right && left.chars().all(|c| "#-_".contains(c)) =>
        {
            rest.strip_suffix(right).unwrap_or(rest)
        }
        (Some((left, rest)), _) if left.chars().all(|c| c == '#') => rest,
        _ => text,
    }
}

fn cells_in_fields(text: &str, alphabet: &Alphabet) -> usize {
    let fields = delimiter(text).map_or_else(Vec::new, |delimiter| fields(text, delimiter));
    fields.iter().filter(|field| field.parse().is_ok_and(alphabet.is_mark)).count()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || DELIMITERS.contains(&c) || "/\":".contains(c))
        .filter(|word| !word.is_empty())
}

/// `6x6` or `2026-01-31`, unless it could be cells.
fn is_date_or_size(word: &str, alphabet: &Alphabet) -> bool {
    // Beside other rows, `1x9` is as likely a row with a slip in it.
    let is_size = is_size(word) && !word.contains(['0', '1']);
    (is_size || is_date(word)) && !word.chars().all(alphabet.is_mark)
}

fn is_date(word: &str) -> bool {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    let parts: Vec<_> = word.split(['-', '.']).collect();
    parts.len() == 3
        && parts.iter().all(|part| is_number(part))
        && parts.iter().any(|part| part.len() == 4 && part.starts_with("20"))
}

/// `6x6` or `10 × 10`.
pub(super) fn is_size(text: &str) -> bool {
    let is_side =
        |side| matches!(unquote(side).as_bytes(), [b'1'..=b'9'] | [b'1'..=b'9', b'0'..=b'9']);
    text.split_once(['x', 'X', '×'])
        .is_some_and(|(rows, columns)| is_side(rows) && is_side(columns))
}
