//! Sorts lines into one board's rows, its file labels and the prose around it.

use std::collections::BTreeSet;

use super::Alphabet;
use super::labels::Files;
use super::prose::{before_comment, is_comment, is_prose, is_size, may_be_row};
use super::row::{Row, marks};
use crate::Error;
use crate::fields::unquote;
use crate::lines::Line;

pub(super) const UNCLEAR_ROW: &str = "this could be a row of empty cells or decoration; write . in each empty cell, or remove the line";

#[derive(Default)]
pub(super) struct Page<'a> {
    /// At least one is not blank.
    pub rows: Vec<Row<'a>>,
    pub files: Vec<Files<'a>>,
    pub prose: Vec<&'a Line<'a>>,
    /// The first line whose slashes make it a whole board.
    closing_line: Option<usize>,
}

impl<'a> Page<'a> {
    pub fn read(lines: &'a [Line], alphabet: &Alphabet) -> Result<Self, Error> {
        let Alphabet { hint, example, .. } = alphabet;
        let mut page = Self::default();
        let sheet_width = |text| {
            let row = Row::split(text, 0, alphabet);
            row.fields
                .clone()
                .filter(|_| !row.is_blank() && !is_prose(text, alphabet))
                .map(|fields| fields.len())
        };
        let without_slashes =
            lines.iter().map(|line| &*line.text).filter(|text| !text.contains('/'));
        let sheet_widths = BTreeSet::from_iter(without_slashes.filter_map(sheet_width));
        for line in lines {
            let text = before_comment(&line.text, alphabet);
            if lines.len() == 1 && is_size(text) {
                return Err(line.error(format!("this looks like a board size, not a position; give the rows, joined by /, and {hint}")));
            } else if let Some(files) = Files::read(line, page.rows.last(), alphabet) {
                page.files.push(files);
            } else if is_prose(text, alphabet) {
                page.prose.push(line);
            } else {
                let mut parts = between_slashes(text);
                // In a row as wide as the sheet's others, such as `n/a,0,1`, a slash is part of a cell.
                if parts.len() > 1
                    && sheet_width(text).is_some_and(|width| sheet_widths.contains(&width))
                {
                    parts = vec![text];
                }
                if parts.len() > 1 && !unquote(text).ends_with('/') {
                    page.closing_line.get_or_insert(line.number);
                }
                page.rows.extend(parts.iter().map(|part| Row::split(part, line.number, alphabet)));
            }
        }
        page.remove_drawn_lines(alphabet)?;
        match page.prose.first() {
            _ if page.rows.iter().any(|row| !row.is_blank()) => page.remove_margins(alphabet),
            Some(line) => Err(line.error(format!("this is not a row of a board; {hint}"))),
            None => Err(Error(format!(
                "the position is empty; write its rows, top rank first, such as {example}"
            ))),
        }
    }

    /// A line of `-` and `+` is an underline or a border, unless the board needs those marks.
    fn remove_drawn_lines(&mut self, alphabet: &Alphabet) -> Result<(), Error> {
        let is_drawn = |row: &Row| matches!(&*marks([row]), "-" | "+-");
        let is_whole_line = |line: &&[Row]| line.len() == 1 && is_drawn(&line[0]);
        let drawn = self.rows.chunk_by(|a, b| a.line == b.line).filter(is_whole_line);
        let others = Vec::from_iter(self.rows.iter().filter(|row| !is_drawn(row)));
        let used = marks(others.iter().copied());
        let width = others
            .iter()
            .map(|row| row.fields.as_ref().map_or(row.entries.len(), |fields| fields.len()))
            .max();
        let needs_dashes =
            used.contains('-') || !(alphabet.has_values || alphabet.marks_empty_cells(&used));
        let mut lines = Vec::new();
        for row in drawn.flatten() {
            let is_markdown =
                row.text.contains('|') && self.rows.iter().take(2).any(|top| top.line == row.line);
            let is_under_header = is_markdown
                && self.files.first().is_some_and(|files| files.line.number + 1 == row.line);
            if row.text.contains('+') {
                lines.extend((!used.is_empty() && !used.contains('+')).then_some(row.line));
            } else if is_under_header
                || !needs_dashes && (is_markdown || width != Some(row.entries.len()))
            {
                lines.push(row.line);
            } else if !needs_dashes {
                return Err(Error::at(format_args!("line {}", row.line), row.text, UNCLEAR_ROW));
            }
        }
        self.rows.retain(|row| lines.binary_search(&row.line).is_err());
        Ok(())
    }

    /// Titles and file labels bound the board, so any row beyond them must be blank.
    fn remove_margins(mut self, alphabet: &Alphabet) -> Result<Self, Error> {
        let written = || self.rows.iter().filter(|row| !row.is_blank()).map(|row| row.line);
        let board = written().min().unwrap_or(0)..=written().max().unwrap_or(0);
        let titles = self.prose.iter().copied().filter(|line| !is_comment(&line.text, alphabet));
        let mut inside = 0..usize::MAX;
        for line in titles.chain(self.files.iter().map(|files| files.line)) {
            match line.number {
                number if number < *board.start() => inside.start = inside.start.max(number),
                number if number > *board.end() => inside.end = inside.end.min(number),
                _ => return Err(line.error(
                    "the board goes on after this line; give one position, with any title above it",
                )),
            }
        }
        self.rows.retain(|row| inside.contains(&row.line));
        self.rows.iter_mut().zip(1..).for_each(|(row, number)| row.number = number);
        Ok(self)
    }

    /// Refuses a title that may be a mistyped row, and a second board.
    pub fn check_is_one_board(
        &self,
        width: usize,
        is_mark: &dyn Fn(char) -> bool,
        alphabet: &Alphabet,
    ) -> Result<(), Error> {
        if let Some(line) =
            self.prose.iter().find(|line| may_be_row(&line.text, width, is_mark, alphabet))
        {
            return Err(
                line.error("this could be a row or a title; remove the words, or the whole line")
            );
        }
        let written = Vec::from_iter(self.rows.iter().filter(|row| !row.is_blank()));
        let has_heading = self.prose.first().is_some_and(|first| first.number < written[0].line);
        let is_single_spaced = written.windows(2).any(|pair| pair[0].line + 1 == pair[1].line);
        let starts_board = |pair: &&[&Row]| {
            let between = pair[0].line..pair[1].line;
            let comment = self.prose.iter().find(|line| between.contains(&line.number));
            let is_set_apart = comment.is_some_and(|comment| comment.number > between.start + 1);
            self.closing_line.is_some_and(|line| between.contains(&line))
                || has_heading && is_single_spaced && is_set_apart
        };
        let second = written.windows(2).find(starts_board);
        second.map_or(Ok(()), |pair| {
            Err(pair[1].error("this starts a second position; give only one"))
        })
    }
}

/// A slash at either end of the line starts no row.
fn between_slashes(text: &str) -> Vec<&str> {
    let mut parts = Vec::from_iter(text.split('/'));
    if parts.len() > 1 {
        parts.pop_if(|last| unquote(last).is_empty());
        parts.drain(..usize::from(unquote(parts[0]).is_empty()));
    }
    parts
}
