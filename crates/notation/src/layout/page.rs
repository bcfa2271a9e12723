//! Sorts lines into the board's rows, its file letters and the prose around it.

use super::file_letters::FileLetters;
use super::prose::{before_comment, is_comment, is_prose};
use super::row::Row;
use super::{Alphabet, underlines};
use crate::error::{Cause, Error, Problem};
use crate::fields::{delimiter, fields, is_table_rule, starts_with_sheet_error, unquote};
use crate::lines::Line;

pub(super) struct Page<'a> {
    /// Never empty.
    pub rows: Vec<Row<'a>>,
    pub letters: Vec<FileLetters<'a>>,
    pub prose: Vec<&'a Line>,
}

impl<'a> Page<'a> {
    pub fn sort(lines: &'a [Line], alphabet: &Alphabet) -> Result<Self, Error> {
        let mut page = Self { rows: Vec::new(), letters: Vec::new(), prose: Vec::new() };
        let mut is_finished = false;
        for line in lines.iter().filter(|line| !is_table_rule(&line.text)) {
            let text = before_comment(&line.text, alphabet);
            if let Some(letters) = FileLetters::read(line, page.rows.last(), alphabet) {
                page.letters.push(letters);
            } else if is_prose(text, alphabet) {
                page.prose.push(line);
            } else if text.contains('/') && !has_missing_value(text) {
                let rows = joined_rows(text, line.number, alphabet);
                if is_finished {
                    return Err(line.error(Cause::SecondBoard));
                }
                // The slash in a value such as `yes/no` ends no board; that is reported as a bad mark.
                let is_clean =
                    !text.contains(|c: char| c.is_alphabetic() && !(alphabet.is_mark)(c));
                is_finished = is_clean && rows.len() > 1 && !unquote(text).ends_with('/');
                page.rows.extend(rows);
            } else {
                let row = Row::split(text, line.number, alphabet);
                if is_finished && !row.is_blank() && !underlines::is_dashes(&row) {
                    return Err(line.error(Cause::SecondBoard));
                }
                page.rows.push(row);
            }
        }
        underlines::remove(&mut page.rows, page.letters.first(), alphabet)?;
        page.keep_one_board(alphabet)?;
        if let Some(heading) = page.second_heading(lines) {
            return Err(heading.error(Cause::SecondBoard));
        }
        if page.rows.is_empty() {
            return Err(match page.prose.first() {
                Some(line) => line.error(Cause::NotARow(alphabet.hint)),
                None => Problem::NoBoard(alphabet.example).into(),
            });
        }
        Ok(page)
    }

    /// In a board that has a heading, a comment among the rows that is set apart by a blank line.
    fn second_heading(&self, lines: &[Line]) -> Option<&'a Line> {
        let first = self.rows.first()?.line;
        let last = self.rows.last()?.line;
        self.prose.first().filter(|heading| heading.number < first)?;
        let follows_blank = |line: &Line| {
            lines.binary_search_by_key(&(line.number - 1), |line| line.number).is_err()
        };
        // Double spacing sets nothing apart.
        self.rows.windows(2).find(|pair| pair[0].line + 1 == pair[1].line)?;
        self.prose
            .iter()
            .copied()
            .find(|line| (first..last).contains(&line.number) && follows_blank(line))
    }

    /// Titles and file letters bound the board, so any row beyond them must be blank padding.
    fn keep_one_board(&mut self, alphabet: &Alphabet) -> Result<(), Error> {
        let mut written = self.rows.iter().filter(|row| !row.is_blank()).map(|row| row.line);
        let Some(first) = written.next() else {
            self.rows.clear();
            return Ok(());
        };
        let last = written.next_back().unwrap_or(first);
        let titles = self.prose.iter().copied().filter(|line| !is_comment(&line.text, alphabet));
        let mut above = 0;
        let mut below = usize::MAX;
        for line in titles.chain(self.letters.iter().map(|letters| letters.line)) {
            match line.number {
                number if number < first => above = above.max(number),
                number if number > last => below = below.min(number),
                _ => return Err(line.error(Cause::InsideBoard)),
            }
        }
        self.rows.retain(|row| above < row.line && row.line < below);
        self.rows.iter_mut().zip(1..).for_each(|(row, number)| row.number = number);
        Ok(())
    }
}

/// A sheet's `N/A` is one bad cell, not a null and an ace in two rows.
fn has_missing_value(text: &str) -> bool {
    let is_missing = |field: &&str| *field == "N/A" || starts_with_sheet_error(field);
    delimiter(text).is_some_and(|delimiter| fields(text, delimiter).iter().any(is_missing))
}

fn joined_rows<'a>(text: &'a str, line: usize, alphabet: &Alphabet) -> Vec<Row<'a>> {
    let mut parts: Vec<&str> = text.split('/').collect();
    parts.pop_if(|last| unquote(last).is_empty());
    let leading = usize::from(parts.first().is_some_and(|first| unquote(first).is_empty()));
    parts[leading..].iter().map(|part| Row::split(part, line, alphabet)).collect()
}
