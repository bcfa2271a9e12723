//! In a table with a header, the `move` column is read, or else the columns of a move's two halves.

use super::Notation;
use super::tokens::{Kind, count, tokens};
use crate::fields::{delimiter, fields};

pub(super) struct Header {
    delimiter: Option<char>,
    names: Vec<String>,
    wanted: Vec<usize>,
}

impl Header {
    pub fn read(text: &str, notation: Notation) -> Option<Self> {
        let names = fields(&text.to_lowercase(), delimiter(text));
        let find = |name: &&str| names.iter().position(|other| other == name);
        let halves =
            if notation == Notation::Steps { ["from", "to"] } else { ["equation", "cell"] };
        let wanted =
            [&halves[..], &["move"]].iter().find_map(|names| names.iter().map(find).collect())?;
        let is_header = count(&tokens(text), Kind::Cell) == 0
            && !text.contains('=')
            && !text.trim_start().starts_with("# ");
        is_header.then_some(Self { delimiter: delimiter(text), names, wanted })
    }

    pub fn move_in(&self, row: &str, notation: Notation) -> Result<String, String> {
        let fields = fields(row, self.delimiter);
        if fields.iter().skip(self.names.len()).any(|field| !field.is_empty()) {
            return Err("it has more columns than the header; write one move a row".into());
        }
        // Beside the two halves, a `move` column repeats them.
        let is_skipped =
            |&column: &usize| !self.wanted.contains(&column) && self.names[column] != "move";
        for column in (0..fields.len().min(self.names.len())).filter(is_skipped) {
            notation.refuse_move_in(&fields[column], true)?;
        }
        let wanted = Vec::from_iter(
            self.wanted.iter().map(|&column| fields.get(column).map_or("", String::as_str)),
        );
        Ok(match (notation, &wanted[..]) {
            // The number shows that the equation itself begins with none.
            (Notation::Removals, [equation, cell]) => {
                format!("0. {equation} [{}]", cell.trim_matches(['[', ']', '(', ')', '.']))
            }
            _ => wanted.join("-"),
        })
    }
}
