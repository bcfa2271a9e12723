//! Finds the positions of a batch: the rows of a table, or else lines and drawn boards.

use std::iter::{Peekable, from_fn};

use hiptrix_notation::{delimiter, fields, is_filler};
use hiptrix_play::Start;

use super::lines::{LONGEST, Line};

/// A table's header stands within so many lines of the top.
const MOST_TITLE_LINES: usize = 20;
const UNCLEAR: &str = "these lines could be one drawn board, or a position each; put a blank line after each drawn board, or end a board of one row with /";

/// One position or id, as it was written.
#[derive(Default)]
pub struct Entry {
    /// It starts on this line.
    pub line: usize,
    pub text: String,
    /// A table may give these beside the position.
    pub id: Option<String>,
    pub rules: Option<String>,
    /// Why it cannot be read, whatever the game.
    pub fault: Option<&'static str>,
}

pub fn entries<'a>(
    mut lines: impl Iterator<Item = Line> + Send + 'a,
    is_comment: impl Fn(&str) -> bool + Send + 'a,
) -> Box<dyn Iterator<Item = Entry> + Send + 'a> {
    let mut top = Vec::from_iter(lines.by_ref().take(MOST_TITLE_LINES));
    let header = (0..top.len())
        .take_while(|&index| is_comment(&top[index].text) || may_precede_header(&top[index].text))
        .find_map(|index| Some((index, Header::read(&top[index].text)?)));
    top.drain(..header.as_ref().map_or(0, |(index, _)| index + 1));
    let mut lines = top.into_iter().chain(lines).peekable();
    let mut follows_break = false;
    let next = move || match &header {
        Some((_, header)) => header.next_row(&mut lines),
        None => next_position(&mut lines, &is_comment, &mut follows_break),
    };
    let within_limit = |mut entry: Entry| {
        if entry.text.len() > LONGEST {
            entry.fault = Some("this is too long to be a position");
        }
        entry
    };
    Box::new(from_fn(next).filter(|entry| !is_padding(&entry.text)).map(within_limit))
}

/// A spreadsheet saves an empty row as its separators.
fn is_padding(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || ",;".contains(c))
}

/// Only titles are skipped above a header. They have letters that no board is drawn with.
fn may_precede_header(text: &str) -> bool {
    let is_title = text.matches(|c: char| c.is_alphabetic() && !"xXoOnNaA".contains(c)).count() > 1;
    is_padding(text) || is_filler(text) || is_title && !is_whole_position(text)
}

pub fn is_whole_position(text: &str) -> bool {
    let bare = text.trim_matches([' ', '\t', '"', ',', ';']);
    let is_name = ["standard", "sample", "english", "french", "european"]
        .iter()
        .any(|name| bare.eq_ignore_ascii_case(name));
    text.contains('/') || is_name || Start::from_id(bare).is_some()
}

fn append(entry: &mut String, line: &str) {
    if entry.len() <= LONGEST {
        entry.extend(["\n", line]);
    }
}

/// Lines that are no whole positions make one drawing, if a blank line or a comment sets them apart.
fn next_position(
    lines: &mut Peekable<impl Iterator<Item = Line>>,
    is_comment: &impl Fn(&str) -> bool,
    follows_break: &mut bool,
) -> Option<Entry> {
    // Tabs are no break, as they are an empty rank of a sheet.
    let is_break =
        |line: &Line| line.text.trim_matches(' ').is_empty() || is_comment(line.text.trim());
    let skip_break = |lines: &mut Peekable<_>| {
        from_fn(|| lines.next_if(|line| is_break(line) || is_filler(&line.text))).count() > 0
    };
    skip_break(lines);
    let Line { number, mut text } = lines.next()?;
    let is_whole = is_whole_position(&text);
    let mut rows = 1;
    while let Some(line) =
        lines.next_if(|line| !is_whole && !is_break(line) && !is_whole_position(&line.text))
    {
        rows += usize::from(!is_filler(&line.text) && !is_padding(&line.text));
        append(&mut text, &line.text);
    }
    let is_before_break = skip_break(lines);
    let is_parted =
        std::mem::replace(follows_break, is_before_break) || is_before_break || rows == 1;
    Some(Entry { line: number, text, fault: (!is_parted).then_some(UNCLEAR), ..Entry::default() })
}

/// Where a table keeps its positions.
struct Header {
    delimiter: Option<char>,
    position: Option<usize>,
    id: Option<usize>,
    rules: Option<usize>,
}

impl Header {
    fn read(text: &str) -> Option<Self> {
        let names = fields(&text.to_lowercase(), delimiter(text));
        let [position, id, rules] =
            ["position", "id", "rules"].map(|wanted| names.iter().position(|name| name == wanted));
        position.or(id).map(|_| Self { delimiter: delimiter(text), position, id, rules })
    }

    fn next_row(&self, lines: &mut impl Iterator<Item = Line>) -> Option<Entry> {
        let is_rule = |field: &String| field.trim_matches(['-', ':']).is_empty();
        let is_blank =
            |text: &str| is_filler(text) || fields(text, self.delimiter).iter().all(is_rule);
        let Line { number, mut text } = lines.find(|line| !is_blank(&line.text))?;
        // A quoted field may go on in the next line.
        let opens_quote =
            text.split(self.delimiter.unwrap_or(',')).any(|field| field.starts_with('"'));
        let is_open = |text: &str| opens_quote && text.matches('"').count() % 2 == 1;
        while is_open(&text) && text.len() <= LONGEST {
            let Some(line) = lines.next() else { break };
            append(&mut text, &line.text);
        }
        let all = fields(&text, self.delimiter);
        let field =
            |column: Option<usize>| all.get(column?).filter(|field| !field.is_empty()).cloned();
        let is_whole = !is_open(&text) && text.len() <= LONGEST;
        let Some(text) = field(self.position).or(field(self.id)).filter(|_| is_whole) else {
            let fault = Some("this row has no position or id, or a quote that does not close");
            return Some(Entry { line: number, text, fault, ..Entry::default() });
        };
        Some(Entry {
            line: number,
            text,
            id: field(self.id),
            rules: field(self.rules),
            fault: None,
        })
    }
}
