//! The numbered lines of a text, without those that are only decoration.

use crate::characters::{is_binary, plain};
use crate::error::quoted;
use crate::{Cause, Error, MAX_INPUT_BYTES, Place};

const MOST_LINES: usize = 10_000;
const BREAKS: [char; 7] = ['\n', '\r', '\x0B', '\x0C', '\u{85}', '\u{2028}', '\u{2029}'];

/// A line of input that holds something.
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub written: &'a str,
    /// The same in plain characters.
    pub text: String,
}

impl Line<'_> {
    pub(crate) fn error(&self, cause: impl Into<Cause>) -> Error {
        let place = Place::Line { number: self.number, quoted: quoted(self.written) };
        Error { place, ..Error::new(cause) }
    }
}

/// Goes through the lines of a text of any length.
pub fn each_line(text: &str) -> impl Iterator<Item = Line<'_>> {
    let simplified = |text: &str| text.replace('…', "...").chars().filter_map(plain).collect();
    let lines = text.split("\r\n").flat_map(|part| part.split(BREAKS)).zip(1..);
    let lines =
        lines.map(move |(written, number)| Line { number, written, text: simplified(written) });
    lines.filter(|line| !is_filler(&line.text))
}

pub(crate) fn lines(text: &str) -> Result<Vec<Line<'_>>, Error> {
    let lines = Vec::from_iter(each_line(text).take(MOST_LINES + 1));
    // Characters, not bytes, because decoding can lengthen a file that was within the limit.
    if text.chars().nth(MAX_INPUT_BYTES).is_some() || lines.len() > MOST_LINES {
        return Err(Error::new("the input is larger than the limit of 1 MiB or 10,000 lines"));
    }
    let cause = "it holds a control character; remove that, or if the file is binary, save it as CSV or plain text";
    let binary = lines.iter().find(|line| is_binary(line.written)).map(|line| line.error(cause));
    binary.map_or(Ok(lines), Err)
}

/// Recognises a blank line, a code fence, Excel's `sep=;` and a rule that cannot be a row of marks.
pub fn is_filler(text: &str) -> bool {
    let bare = text.trim_matches([' ', '"', ',', ';', '|', '\t']).to_ascii_lowercase();
    let is_box = |c| ('\u{2500}'..='\u{257F}').contains(&c);
    let has_long_dashes = |field: &str| field.contains("--") || field.contains(":-");
    let is_markdown = bare.contains('|') && bare.split('|').all(has_long_dashes);
    let is_rule = bare.chars().all(|c| "-=+|: ".contains(c) || is_box(c))
        && (bare.contains("===") || bare.contains(is_box) || is_markdown);
    let fillers = ["sep=", "```", "```text", "```txt", "```csv"];
    // Tabs alone are not blank, as they are a row of a spreadsheet.
    text.trim_matches(' ').is_empty() || fillers.contains(&&*bare) || is_rule
}
