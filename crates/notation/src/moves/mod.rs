//! Finds the moves of a list among its title, header, comments and footer. Prose anywhere else may be a lost move.

mod comments;
mod removals;
mod steps;
mod tokens;

use crate::Error;
use crate::cell::split_cell;
use crate::error::quoted;
use crate::fields::{delimiter, fields, starts_with_sheet_error};
use crate::lines::{Line, lines};
pub use removals::{Removal, read_removals};
pub use steps::read_steps;
use tokens::{Kind, count, has_step, tokens};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    /// Such as `c3-b3`.
    Steps,
    /// Such as `5-4=1 [e4]`.
    Removals,
}

impl Notation {
    fn advice(self) -> &'static str {
        match self {
            Self::Steps => "write moves like c3-b3, and comments after #",
            Self::Removals => "write moves like 5-4=1 [e4], and comments after #",
        }
    }

    fn not_a_move(self, text: &str) -> String {
        format!("{} is not part of a move; {}", quoted(text), self.advice())
    }

    fn has_move(self, text: &str) -> bool {
        match self {
            Self::Steps => has_step(&tokens(text)),
            Self::Removals => tokens(text).iter().any(|token| token.text.contains(['=', '['])),
        }
    }

    /// Whether the text has words, and nothing that suggests a damaged move.
    fn is_prose(self, text: &str) -> bool {
        let all = tokens(text);
        let kinds = Vec::from_iter(all.iter().map(|token| token.kind));
        let is_numbered = matches!(
            kinds[..],
            [Kind::Caption, Kind::Number, ..]
                | [Kind::Number, Kind::Separator, Kind::Word | Kind::Other | Kind::Separator, ..]
        );
        let opens_with_word =
            kinds.iter().find(|kind| matches!(kind, Kind::Cell | Kind::Word)) == Some(&Kind::Word);
        let has_half_step = kinds.windows(2).any(|pair| {
            pair.contains(&Kind::Cell)
                && (pair.contains(&Kind::Dash) || pair.contains(&Kind::Cross))
        });
        // In The Mathrix a cell alone is a move.
        let most_cells = usize::from(self == Self::Steps);
        opens_with_word
            && count(&all, Kind::Cell) <= most_cells
            && !(is_numbered
                || has_half_step
                || self.has_move(text)
                || starts_with_sheet_error(text))
    }

    /// Gives the moves in `Solution: c3-b3`. In `sqrt 4: 2 = 1`, the colon divides.
    fn without_label(self, text: &str) -> &str {
        let is_only_words = |label: &str| {
            label.trim_end().ends_with(char::is_alphabetic)
                && !label.contains(|c: char| c.is_ascii_punctuation())
        };
        match text.split_once([':', '：']) {
            Some((label, moves))
                if self.is_prose(label)
                    && self.has_move(moves)
                    && (self == Self::Steps || is_only_words(label)) =>
            {
                moves
            }
            _ => text,
        }
    }

    /// Gives the moves that `read` finds in each line.
    fn read<M>(
        self,
        text: &str,
        read: fn(&str) -> Result<Vec<M>, String>,
    ) -> Result<Vec<M>, Error> {
        let lines = lines(text)?;
        let drawn = "the list holds a drawn board; give the moves alone, as `hiptrix solve --csv` writes them";
        let better = |error| {
            lines
                .iter()
                .find(|line| is_file_letters(&line.text))
                .map_or(error, |line| line.error(drawn))
        };
        self.read_lines(&lines, read).map_err(better)
    }

    fn read_lines<M>(
        self,
        lines: &[Line],
        read: fn(&str) -> Result<Vec<M>, String>,
    ) -> Result<Vec<M>, Error> {
        let mut moves = Vec::new();
        let mut header = None;
        let mut prose = None;
        for line in lines {
            if let Some(found) = moves.is_empty().then(|| Header::read(&line.text, self)).flatten()
            {
                header = Some(found);
                continue;
            }
            let text = comments::removed(line.written, self).map_err(|cause| line.error(cause))?;
            if tokens(&text).iter().all(|token| {
                token.kind == Kind::Separator
                    || token.kind == Kind::Dash
                    || token.is_any(&["+", "_"])
            }) {
                continue;
            } else if self.is_prose(&text) {
                prose.get_or_insert_with(|| line.error(self.not_a_move(&text)));
                continue;
            } else if let Some(error) = prose.take().filter(|_| !moves.is_empty()) {
                return Err(error);
            }
            let found = match &header {
                Some(header) => header.moves_in(&text, self).and_then(|text| read(&text)),
                // A label further down may start a second solution.
                None if moves.is_empty() => read(self.without_label(&text)),
                None => read(&text),
            };
            let found =
                found.and_then(
                    |found| if found.is_empty() { Err(self.incomplete()) } else { Ok(found) },
                );
            moves.extend(found.map_err(|cause| line.error(cause))?);
        }
        // Words alone are more likely the wrong file than an empty list.
        prose.filter(|_| moves.is_empty() && header.is_none()).map_or(Ok(moves), Err)
    }

    fn incomplete(self) -> String {
        format!("a move is incomplete; {}", self.advice())
    }
}

/// Such as `a b c`, once for each of the diagrams that stand side by side.
fn is_file_letters(text: &str) -> bool {
    let letters = text.replace(' ', "");
    letters.starts_with('a') && letters.split('a').all(|rest| "bcdefgh".starts_with(rest))
}

/// The first row of a table.
struct Header {
    delimiter: Option<char>,
    width: usize,
    /// The `move` column, or those of a move's two halves.
    wanted: Vec<usize>,
}

impl Header {
    fn read(text: &str, notation: Notation) -> Option<Self> {
        let names = fields(&text.to_lowercase(), delimiter(text));
        let find = |name: &&str| names.iter().position(|other| other == name);
        let halves =
            if notation == Notation::Steps { ["from", "to"] } else { ["equation", "cell"] };
        let wanted =
            [&halves[..], &["move"]].iter().find_map(|names| names.iter().map(find).collect())?;
        let has_move = text.contains('=')
            || text.split(|c: char| !c.is_alphanumeric()).any(|word| split_cell(word).is_some());
        (!has_move && !text.trim_start().starts_with("# ")).then_some(Self {
            delimiter: delimiter(text),
            width: names.len(),
            wanted,
        })
    }

    fn moves_in(&self, row: &str, notation: Notation) -> Result<String, String> {
        let fields = fields(row, self.delimiter);
        if fields.iter().skip(self.width).any(|field| !field.is_empty()) {
            return Err("it has more columns than the header; write one move a row".into());
        }
        let wanted = Vec::from_iter(
            self.wanted.iter().map(|&column| fields.get(column).map_or("", String::as_str)),
        );
        Ok(match (notation, &wanted[..]) {
            (Notation::Removals, [equation, cell]) => {
                format!("0. {equation} [{}]", cell.trim_matches(['[', ']', '(', ')', '.']))
            }
            _ => wanted.join("-"),
        })
    }
}
