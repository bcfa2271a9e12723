//! A line of `-` is a row of empty cells, unless the board marks those in some other way.

use super::Alphabet;
use super::file_letters::FileLetters;
use super::row::Row;
use crate::error::{Cause, Error, Problem, Quoted};

pub(super) fn remove(
    rows: &mut Vec<Row>,
    letters: Option<&FileLetters>,
    alphabet: &Alphabet,
) -> Result<(), Error> {
    let others = || rows.iter().filter(|row| !is_dashes(row));
    let marks: Vec<char> =
        others().flat_map(Row::written).filter_map(|entry| entry.symbol()).collect();
    let mut dashed = rows.chunk_by(|a, b| a.line == b.line).filter_map(|line| match line {
        [row] if is_dashes(row) => Some(row),
        _ => None,
    });
    let unclear =
        |row: &Row| Problem::Line(row.line, Quoted::new(row.text), Cause::UnclearRow).into();

    if marks.contains(&'-') || !(alphabet.is_numeric || (alphabet.marks_empties)(&marks)) {
        // Under a Markdown table's header, `|-|-|` may still be the rule.
        let is_under_header = |row: &&Row| {
            row.text.contains('|')
                && letters.is_some_and(|letters| letters.line.number + 1 == row.line)
        };
        return dashed.find(is_under_header).map(unclear).map_or(Ok(()), Err);
    }
    let width = others().map(|row| row.entries.len()).max();
    let mut lines = Vec::new();
    for row in dashed {
        let is_markdown_rule =
            row.text.contains('|') && rows.iter().take(2).any(|top| top.line == row.line);
        if Some(row.entries.len()) == width && !is_markdown_rule {
            return Err(unclear(row));
        }
        lines.push(row.line);
    }
    rows.retain(|row| lines.binary_search(&row.line).is_err());
    Ok(())
}

pub(super) fn is_dashes(row: &Row) -> bool {
    !row.is_blank() && row.written().all(|entry| entry.text == "-")
}
