//! Sorts lines into one board's rows, its file labels, and the titles around them.

use super::labels::Files;
use super::prose::{has_word, may_be_row, without_comment};
use super::row::{Row, entries, is_gap};
use super::{Alphabet, BoardKind};
use crate::fields::unquote;
use crate::lines::Line;
use crate::{Error, Flaw};

/// Neither a line nor the rows together may be longer, so that a wrong file takes little memory.
const MOST_MARKS: usize = 10_000;

/// The lines of a drawn board, sorted by what they are.
#[derive(Default)]
pub(super) struct Sketch<'a> {
    /// At least one is not blank.
    pub rows: Vec<Row<'a>>,
    pub files: Vec<Files<'a>>,
    titles: Vec<&'a Line<'a>>,
    /// Some line holds several rows, so they are not drawn one above another.
    pub has_slashes: bool,
    /// These lines end with a slash, so the board goes on after them.
    open_lines: Vec<usize>,
}

impl<'a> Sketch<'a> {
    pub fn read(lines: &'a [Line], alphabet: &Alphabet) -> Result<Self, Error> {
        let mut sketch = Self::default();
        let is_barred = |line: &&Line| line.text.contains('|') && !has_word(&line.text, alphabet);
        let has_bars = lines.iter().filter(is_barred).count() > 1;
        let mut marks = 0;
        for line in lines {
            if line.text.trim().len() > MOST_MARKS || marks > MOST_MARKS {
                return Err(line
                    .error("this is far more than a board; give one position, of at most 8x8 cells")
                    .being(Flaw::TooLarge));
            }
            let text = without_comment(&line.text, alphabet);
            let row = Row::split(text, line.number, alphabet);
            let has_cell =
                row.fields.is_some() && row.entries.iter().any(|entry| alphabet.knows(&entry.text));
            // Dashes are marks too, so they are a border only if they lack the bars that the rows have.
            let is_border = has_bars && text.trim().chars().all(|c| "-+".contains(c));
            let follows_header = sketch.rows.len() + sketch.files.len() == 1 && text.contains('|');
            if follows_header && text.contains('-') && text.chars().all(|c| "-|: ".contains(c)) {
                return Err(line.error("this could be a row of empty cells or a table's rule; write . in each empty cell, or --- in each column of a rule"));
            }
            if is_border || row.is_blank() && text.len() < line.text.len() {
                continue;
            } else if let Some(files) = Files::read(line, row, alphabet) {
                sketch.files.push(files);
                sketch.rows.drain(..sketch.rows.iter().take_while(|row| row.is_blank()).count());
            } else if has_word(text, alphabet) && !has_cell {
                sketch.titles.push(line);
            } else {
                // In a sheet of several lines, a slash is part of a cell, such as `n/a`.
                let is_one_row = has_cell && lines.len() > 1;
                let mut parts = Vec::from_iter(text.split(|c| c == '/' && !is_one_row));
                marks += text.trim_matches(is_gap).len();
                sketch.has_slashes |= parts.len() > 1;
                let is_open = parts.pop_if(|last| text.contains('/') && unquote(last).is_empty());
                sketch.open_lines.extend(is_open.map(|_| line.number));
                sketch
                    .rows
                    .extend(parts.iter().map(|part| Row::split(part, line.number, alphabet)));
            }
        }
        sketch.rows.iter_mut().zip(1..).for_each(|(row, number)| row.number = number);
        match sketch.titles.first() {
            _ if !sketch.rows.iter().all(Row::is_blank) => Ok(sketch),
            Some(line) => Err(line
                .error((alphabet.advise)("this is not a row of a board; ".into()))
                .being(Flaw::StrayMark)),
            None => {
                Err(Error::new("the position is empty; write its rows, joined by /")
                    .being(Flaw::Empty))
            }
        }
    }

    /// Drops a sheet's blank rows if they cannot be ranks, and refuses whatever may part two boards.
    pub fn keep_one_board(&mut self, has_ranks: bool, alphabet: &Alphabet) -> Result<(), Error> {
        let is_padding = |row: &Row| !has_ranks && row.is_blank() && row.fields.is_some();
        if alphabet.marks_every_cell(&self.rows) || self.rows.iter().any(|row| row.fields.is_none())
        {
            self.rows.retain(|row| !is_padding(row));
        }
        let (first, last) = (self.rows[0].line, self.rows[self.rows.len() - 1].line);
        let is_outer =
            |row: &Row| alphabet.kind == BoardKind::Mathrix || [first, last].contains(&row.line);
        if let Some(row) = self.rows.iter().find(|row| is_padding(row) && is_outer(row)) {
            return Err(row.error("this could be a row of empty cells or padding; write . in each empty cell, or remove the line"));
        }
        // Markdown puts a rule under a table's first row, which is no wider space.
        let space = |pair: &[Row]| pair[1].line - pair[0].line;
        let is_markdown =
            |pair: &[Row]| pair[0].line == first && pair[0].text.contains('|') && space(pair) == 2;
        // Rows may be evenly apart, unless a blank line could be a rank of blank cells.
        let may_be_apart = self.rows[0].text.contains('|') || alphabet.marks_every_cell(&self.rows);
        let spaces = self.rows.windows(2).map(space).filter(|&space| space > 0 && may_be_apart);
        let least = spaces.min().unwrap_or(1);
        let others = Vec::from_iter(
            self.titles.iter().copied().chain(self.files.iter().map(|files| files.line)),
        );
        let parts_boards = |pair: &&[Row]| {
            space(pair) > least && !is_markdown(pair) && !has_ranks
                || space(pair) > 1
                    && others.iter().any(|line| (pair[0].line..pair[1].line).contains(&line.number))
                || space(pair) > 0 && self.has_slashes && !self.open_lines.contains(&pair[0].line)
        };
        let second = "a second position starts here; give only one, with nothing between its rows";
        self.rows.windows(2).find(parts_boards).map_or(Ok(()), |pair| Err(pair[1].error(second)))
    }

    pub fn refuse_rows_among_titles(&self, width: usize, alphabet: &Alphabet) -> Result<(), Error> {
        let used = String::from_iter(entries(&self.rows).map(|entry| &*entry.text));
        // The other rows may well lack a coin, a piece or an empty cell that this one has.
        let is_mark = &|c| {
            used.contains(c)
                || alphabet.knows_char(c)
                    && (alphabet.kind == BoardKind::Mathrix || "x.".contains(c))
        };
        let is_doubtful = |line: &&&Line| {
            may_be_row(without_comment(&line.text, alphabet), width, is_mark, alphabet)
        };
        let cause = "this could be a row or a title; remove the words, or the whole line";
        self.titles.iter().find(is_doubtful).map_or(Ok(()), |line| Err(line.error(cause)))
    }
}
