//! Finds the moves of a list among its title, header, comments and footer. Text that holds a move
//! is never skipped, and nor is prose between two moves, which may be a damaged one.

mod removals;
mod steps;
mod table;
mod tokens;

use crate::error::quoted;
use crate::lines::lines;
use crate::{Cause, Error};
pub use removals::{Removal, read_equations, read_removals};
pub use steps::read_steps;
use table::Header;
use tokens::{Kind, Token, count, tokens};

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

    fn incomplete(self) -> String {
        format!("a move is incomplete; {}", self.advice())
    }

    /// Counts the cells that it takes to name a move.
    fn cells(self) -> usize {
        if self == Self::Steps { 2 } else { 1 }
    }

    /// Says whether the text holds a move in full, whatever stands around it.
    fn has_move(self, text: &str) -> bool {
        let all = tokens(text);
        match self {
            Self::Steps => all.windows(3).any(|run| run[1].joins() && count(run, Kind::Cell) == 2),
            Self::Removals => count(&all, Kind::Cell) > 0 && text.contains(['=', '[']),
        }
    }

    /// Cells with no word to explain them may be a move too.
    fn refuse_move_in(self, comment: &str, may_list_captures: bool) -> Result<(), String> {
        let all = tokens(comment);
        let is_bare = count(&all, Kind::Word) == 0 && count(&all, Kind::Cell) >= self.cells();
        if self.has_move(comment) || is_bare && !may_list_captures {
            let comment = quoted(comment);
            return Err(format!(
                "{comment} would be skipped, but holds a move; list the move with the others, or remove it"
            ));
        }
        Ok(())
    }

    /// A comment follows `#`, unless that numbers a move. In a list of steps, one may also stand in
    /// parentheses.
    fn without_comments(self, text: &str) -> Result<String, String> {
        let opens_comment = |&at: &usize| {
            !text[at + 1..].starts_with(|c: char| c.is_ascii_digit())
                && !is_sheet_error(&text[at..])
        };
        let start = text.match_indices('#').map(|(at, _)| at).find(opens_comment);
        let (text, comment) = text.split_at(start.unwrap_or(text.len()));
        self.refuse_move_in(comment, false)?;
        let mut parts = text.split(|c| c == '(' && self == Self::Steps);
        let mut kept = parts.next().unwrap_or_default().to_owned();
        let follows_move = count(&tokens(&kept), Kind::Cell) > 0;
        for part in parts {
            let (comment, rest) =
                part.split_once(')').ok_or("a comment opens with ( but does not close")?;
            self.refuse_move_in(comment, follows_move)?;
            // Pairs such as `(4,1)` are holes, which the reader of steps must see in order to refuse them.
            let is_pair =
                !follows_move && !comment.contains(char::is_alphabetic) && comment.contains(',');
            kept.extend([" ", if is_pair { comment } else { "" }, rest]);
        }
        Ok(kept)
    }

    /// Says whether the text has words, and nothing that suggests a damaged move.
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
        let is_half_step = |pair: &[Kind]| {
            pair.contains(&Kind::Cell)
                && (pair.contains(&Kind::Dash) || pair.contains(&Kind::Cross))
        };
        let has_half_move = kinds.windows(2).any(is_half_step)
            || self == Self::Removals && text.contains(['=', '[']);
        opens_with_word
            && count(&all, Kind::Cell) < self.cells()
            && !(is_numbered || has_half_move || is_sheet_error(text))
    }

    /// Gives the moves in `Solution: c3-b3`. In `sqrt 4: 2 = 1`, the colon divides.
    fn without_label(self, text: &str) -> &str {
        let is_only_words = |label: &str| label.chars().all(|c| c.is_alphabetic() || c == ' ');
        let is_label = |(label, moves): &(&str, &str)| {
            self.is_prose(label)
                && self.has_move(moves)
                && (self == Self::Steps || is_only_words(label))
        };
        text.split_once(':').filter(is_label).map_or(text, |(_, moves)| moves)
    }

    /// Gives the moves that `read` finds in each line.
    fn read<M>(
        self,
        text: &str,
        read: fn(&str) -> Result<Vec<M>, String>,
    ) -> Result<Vec<M>, Error> {
        let lines = lines(text)?;
        if let Some(line) = lines.iter().find(|line| is_file_letters(&line.text)) {
            return Err(line.error(Cause::BoardAmongMoves));
        }
        let mut moves = Vec::new();
        let mut header: Option<Header> = None;
        let mut prose = None;
        let is_punctuation =
            |token: &Token| matches!(token.kind, Kind::Separator | Kind::Dash) || token.text == "+";
        for line in &lines {
            if let Some(found) = moves.is_empty().then(|| Header::read(&line.text, self)).flatten()
            {
                header = Some(found);
                continue;
            }
            let text = self.without_comments(&line.text).map_err(|cause| line.error(cause))?;
            if tokens(&text).iter().all(is_punctuation) {
                continue;
            } else if self.is_prose(&text)
                && !header.as_ref().is_some_and(|header| header.has_row(&text))
            {
                prose.get_or_insert_with(|| line.error(self.not_a_move(&text)));
                continue;
            } else if let Some(error) = prose.take().filter(|_| !moves.is_empty()) {
                return Err(error);
            }
            let found = match &header {
                Some(header) => header.move_in(&text, self).and_then(|text| read(&text)),
                // A label further down may start a second solution.
                None if moves.is_empty() => read(self.without_label(&text)),
                None => read(&text),
            };
            match found.map_err(|cause| line.error(cause))? {
                found if found.is_empty() => return Err(line.error(self.incomplete())),
                found => moves.extend(found),
            }
        }
        // Words alone are more likely the wrong file than an empty list.
        prose.filter(|_| moves.is_empty() && header.is_none()).map_or(Ok(moves), Err)
    }
}

/// Recognises `a b c`, once for each of the diagrams that stand side by side.
fn is_file_letters(text: &str) -> bool {
    let letters = text.replace(' ', "");
    letters.starts_with('a') && letters.split('a').all(|rest| "bcdefgh".starts_with(rest))
}

/// A spreadsheet's error value must not pass for a comment or a title.
fn is_sheet_error(text: &str) -> bool {
    let errors = ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"];
    errors.iter().any(|error| text.starts_with(error))
}
