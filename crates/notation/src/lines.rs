use unicode_normalization::UnicodeNormalization;

use crate::MAX_INPUT_BYTES;
use crate::error::{Cause, Error, Problem, Quoted};

/// A normalised line of input, with its number from 1.
pub(crate) struct Line {
    pub number: usize,
    pub text: String,
    /// The line before it was normalised.
    pub written: String,
}

impl Line {
    pub fn error(&self, cause: Cause) -> Error {
        Problem::Line(self.number, Quoted::new(self.written.trim_start_matches('\u{FEFF}')), cause)
            .into()
    }
}

/// Splits text at every kind of line break.
pub fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    let breaks = ['\n', '\r', '\x0B', '\x0C', '\u{85}', '\u{2028}', '\u{2029}'];
    text.split("\r\n").flat_map(move |part| part.split(breaks))
}

/// The lines that hold something. A line of tabs does: it is a spreadsheet's row.
pub(crate) fn lines(text: &str) -> Result<Vec<Line>, Error> {
    // Characters, not bytes, because decoding can lengthen a file that was within the limit.
    if text.chars().nth(MAX_INPUT_BYTES).is_some() {
        return Err(Problem::TooLong(MAX_INPUT_BYTES).into());
    }
    Ok(split_lines(text)
        .zip(1..)
        .map(|(text, number)| Line { number, text: normalise(text), written: text.to_owned() })
        .filter(|line| !is_filler(&line.text))
        .collect())
}

/// Undoes what word processors and input methods do. NFKC covers full-width characters, the
/// kinds of space and `…`. The em dash stays, since it may have been typed as one `-` or two.
pub(crate) fn normalise(text: &str) -> String {
    text.nfkc()
        .filter_map(|c| match c {
            '\x1A' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' => None,
            '\u{2060}' | '\u{2066}'..='\u{2069}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => None,
            '\u{2010}'..='\u{2013}' | '\u{2212}' => Some('-'),
            '“' | '”' | '„' => Some('"'),
            '‘' | '’' => Some('\''),
            '│' | '┃' | '║' => Some('|'),
            _ => Some(c),
        })
        .collect()
}

/// A blank line, a Markdown code fence or Excel's `sep=;`.
fn is_filler(text: &str) -> bool {
    let text = text.trim_matches(' ');
    let is_fence = text
        .strip_prefix("```")
        .is_some_and(|language| matches!(language, "" | "text" | "txt" | "csv"));
    let names_separator =
        text.trim_start_matches('"').split_at_checked(4).is_some_and(|(key, value)| {
            key.eq_ignore_ascii_case("sep=") && value.chars().all(|c| ",;|\t\"".contains(c))
        });
    text.is_empty() || is_fence || names_separator
}
