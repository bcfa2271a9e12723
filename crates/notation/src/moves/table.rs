//! In a table with a header, the `move` column is read, or else the columns of a move's two halves.

use super::Notation;
use super::tokens::{Kind, Token, count, tokens};
use crate::fields::{delimiter, fields};

pub(super) struct Header {
    delimiter: Option<char>,
    width: usize,
    wanted: Vec<usize>,
}

impl Header {
    pub fn read(text: &str, notation: Notation) -> Option<Self> {
        let names = fields(&text.to_lowercase(), delimiter(text));
        // A name that stands twice heads two lists side by side, which are then read as plain lines.
        let find = |name: &&str| {
            let first = names.iter().position(|other| other == name);
            first.filter(|_| first == names.iter().rposition(|other| other == name))
        };
        let halves =
            if notation == Notation::Steps { ["from", "to"] } else { ["equation", "cell"] };
        let wanted =
            [&halves[..], &["move"]].iter().find_map(|names| names.iter().map(find).collect())?;
        let is_header = count(&tokens(text), Kind::Cell) == 0
            && !text.contains('=')
            && !text.trim_start().starts_with("# ");
        is_header.then_some(Self { delimiter: delimiter(text), width: names.len(), wanted })
    }

    /// A line with several fields is a row of the table, however damaged, and never its footer.
    pub fn has_row(&self, text: &str) -> bool {
        fields(text, self.delimiter).iter().filter(|field| !field.is_empty()).count() > 1
    }

    pub fn move_in(&self, row: &str, notation: Notation) -> Result<String, String> {
        let fields = fields(row, self.delimiter);
        if fields.iter().skip(self.width).any(|field| !field.is_empty()) {
            return Err("it has more columns than the header; write one move a row".into());
        }
        let wanted = Vec::from_iter(
            self.wanted.iter().map(|&column| fields.get(column).map_or("", String::as_str)),
        );
        // Another column may repeat the move, but must not hold a second one.
        let cells = |text: &str| Vec::from_iter(tokens(text).iter().filter_map(Token::cell));
        let own = cells(&wanted.join(" "));
        let mut others =
            fields.iter().filter(|field| !wanted.contains(&field.as_str()) && cells(field) != own);
        others.try_for_each(|field| notation.refuse_move_in(field, true))?;
        Ok(match (notation, &wanted[..]) {
            // With a number in front, an equation such as `1: 2 = 2/4` cannot be taken for a numbered one.
            (Notation::Removals, [equation, cell]) => {
                format!("0. {equation} [{}]", cell.trim_matches(['[', ']', '(', ')', '.']))
            }
            _ => wanted.join("-"),
        })
    }
}
