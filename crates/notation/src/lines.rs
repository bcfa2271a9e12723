use std::fmt::Display;

use crate::characters::plain;
use crate::{Error, MAX_INPUT_BYTES};

const MOST_LINES: usize = 10_000;

/// A line of input that holds something.
pub(crate) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub written: &'a str,
    /// The same in plain characters.
    pub text: String,
}

impl Line<'_> {
    pub fn error(&self, cause: impl Display) -> Error {
        Error::at(format_args!("line {}", self.number), self.written, cause)
    }
}

/// Splits text at every kind of line break, unless it has control characters and so is no text.
pub fn split_lines(text: &str) -> Result<impl Iterator<Item = &str>, Error> {
    // Saved terminal output has Escape in it.
    if text.contains(|c: char| c < '\x1B' && !c.is_whitespace() && plain(c).is_some()) {
        let advice = "save a spreadsheet as CSV, a document as plain text";
        return Err(Error(format!("this is a binary file, not text; {advice}")));
    }
    let breaks = ['\n', '\r', '\x0B', '\x0C', '\u{85}', '\u{2028}', '\u{2029}'];
    Ok(text.split("\r\n").flat_map(move |part| part.split(breaks)))
}

pub(crate) fn lines(text: &str) -> Result<Vec<Line<'_>>, Error> {
    let simplified = |text: &str| text.replace('…', "...").chars().filter_map(plain).collect();
    let lines = split_lines(text)?.zip(1..);
    let lines = lines.map(|(written, number)| Line { number, written, text: simplified(written) });
    let lines = Vec::from_iter(lines.filter(|line| !is_filler(&line.text)).take(MOST_LINES + 1));
    // Characters, not bytes, because decoding can lengthen a file that was within the limit.
    if text.chars().nth(MAX_INPUT_BYTES).is_some() || lines.len() > MOST_LINES {
        return Err(Error("the input is larger than the limit of 1 MiB or 10,000 lines".into()));
    }
    Ok(lines)
}

/// A blank line, a code fence, Excel's `sep=;` or a table's rule. Tabs are a spreadsheet's row.
fn is_filler(text: &str) -> bool {
    let bare = text.trim_matches([' ', '"', ',', ';', '|', '\t']).to_ascii_lowercase();
    let is_box = |c| ('\u{2500}'..='\u{257F}').contains(&c);
    let has_long_dashes = |field: &str| field.contains("--") || field.contains(":-");
    let is_markdown = bare.contains('|') && bare.split('|').all(has_long_dashes);
    let is_rule = bare.chars().all(|c| "-=+|: ".contains(c) || is_box(c))
        && (bare.contains("===") || bare.contains(is_box) || is_markdown);
    let fillers = ["sep=", "```", "```text", "```txt", "```csv"];
    text.trim_matches(' ').is_empty() || fillers.contains(&&*bare) || is_rule
}
