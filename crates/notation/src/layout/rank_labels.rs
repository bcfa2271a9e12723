use super::file_letters::FileLetters;
use super::row::{Entry, Row};
use super::{Alphabet, Direction, numeric_labels};
use crate::error::{Cause, Error};

#[derive(Clone, Copy)]
pub(super) enum Side {
    Left,
    Right,
}

impl Side {
    /// The outermost entry that is not blank.
    pub fn entry<'a>(self, row: &Row<'a>) -> Option<Entry<'a>> {
        match self {
            Self::Left => row.written().next().copied(),
            Self::Right => row.written().next_back().copied(),
        }
    }

    fn remove_label(self, row: &mut Row) {
        if let Some(label) = self.entry(row) {
            row.entries.retain(|entry| match self {
                Self::Left => entry.column > label.column,
                Self::Right => entry.column < label.column,
            });
        }
    }
}

/// Takes the rank labels off both sides, and says which way they ran, if there were any.
pub(super) fn remove(
    rows: &mut Vec<Row>,
    letters: Option<&FileLetters>,
    alphabet: &Alphabet,
) -> Result<Option<Direction>, Error> {
    let mut found = None;
    for side in [Side::Left, Side::Right] {
        let is_labelled = if alphabet.is_numeric {
            numeric_labels::has_labels(rows, side, letters, alphabet)?
        } else {
            has_labels(rows, side, letters, alphabet)
        };
        if !is_labelled {
            continue;
        }
        if found.is_none() {
            // Every rank has a label, so a row without even that is padding.
            rows.retain(|row| !row.is_blank());
        }
        let height = rows.len();
        let starts_at_one = rows.first().and_then(|row| side.entry(row)?.number()) == Some(1);
        let direction = *found.get_or_insert(if starts_at_one {
            Direction::Ascending
        } else {
            Direction::Descending
        });
        for (index, row) in rows.iter_mut().enumerate() {
            let rank = match direction {
                Direction::Ascending => index + 1,
                Direction::Descending => height - index,
            };
            if side.entry(row).and_then(|entry| entry.number()) != Some(rank) {
                return Err(row.error(Cause::RankLabel(rank)));
            }
            side.remove_label(row);
        }
    }
    Ok(found)
}

fn has_labels(
    rows: &[Row],
    side: Side,
    letters: Option<&FileLetters>,
    alphabet: &Alphabet,
) -> bool {
    let edge: Vec<_> = rows.iter().filter_map(|row| Some((row, side.entry(row)?))).collect();
    match edge[..] {
        [(row, entry)] => entry.number() == Some(1) && is_lone_label(row, letters),
        [(_, top), (_, bottom)] if matches!((top.text, bottom.text), ("2", "1") | ("1", "2")) => {
            true
        }
        // One stray digit is more likely a slip than a label.
        _ => {
            edge.iter()
                .filter(|(_, entry)| entry.number().is_some() && !entry.is_mark(alphabet))
                .count()
                > 1
        }
    }
}

/// On a board of one rank, `1` is a label if the file letters or the other marks leave it over.
fn is_lone_label(row: &Row, letters: Option<&FileLetters>) -> bool {
    match letters {
        Some(letters) => row.entries.len() > letters.count,
        None => {
            let is_spaced = row.is_delimited || row.text.trim().contains(' ');
            is_spaced && row.written().any(|entry| entry.text.eq_ignore_ascii_case("x"))
        }
    }
}
