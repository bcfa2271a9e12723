//! A line is cut at its cells. What lies between is a move's number and its equation, which is never altered.

use std::fmt;
use std::ops::Range;

use super::Notation;
use super::tokens::{Kind, Token, tokens};
use crate::error::quoted;
use crate::{Cell, Error, Flip};

/// The removal of a coin, written `5-4=1 [e4]` or `[e4]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Removal {
    /// As it was written, in plain characters. It holds an `=`, and is not otherwise checked.
    pub equation: Option<String>,
    pub cell: Cell,
}

impl fmt::Display for Removal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.equation {
            Some(equation) => write!(f, "{equation} [{}]", self.cell),
            None => write!(f, "[{}]", self.cell),
        }
    }
}

impl Flip for Removal {
    fn flipped(&self, ranks: u8) -> Option<Self> {
        Some(Self { equation: self.equation.clone(), cell: self.cell.flipped(ranks)? })
    }
}

/// An equation that may begin with its move's number: `4: 2=2` could also be a division.
struct Draft {
    equation: Option<String>,
    /// That number, with the equation that would remain. A number that is certain is already gone.
    doubtful_number: Option<(usize, String)>,
    is_numbered: bool,
}

/// Reads a list of moves such as `1. 5-4=1 [e4]`.
pub fn read_removals(text: &str) -> Result<Vec<Removal>, Error> {
    let (drafts, cells): (_, Vec<_>) =
        Notation::Removals.read(text, read_line)?.into_iter().unzip();
    let removal = |(equation, cell)| Removal { equation, cell };
    Ok(without_numbers(drafts).zip(cells).map(removal).collect())
}

/// Reads a list of equations with no cells, such as `1. 5-4=1`. It gives `None` for any other kind of list.
pub fn read_equations(text: &str) -> Option<Result<Vec<String>, Error>> {
    let drafts = Notation::Removals.read(text, read_bare_line);
    let is_of_this_kind = drafts.is_ok() || text.contains('=') && cells(&tokens(text)).is_empty();
    is_of_this_kind.then(|| Ok(without_numbers(drafts?).flatten().collect()))
}

fn without_numbers(drafts: Vec<Draft>) -> impl Iterator<Item = Option<String>> {
    let has_own_number = |(draft, place): (&Draft, usize)| {
        draft.doubtful_number.as_ref().map_or(draft.is_numbered, |&(number, _)| number == place)
    };
    let is_numbered_list = drafts.iter().zip(1..).all(has_own_number);
    drafts.into_iter().map(move |draft| {
        let rest = draft.doubtful_number.filter(|_| is_numbered_list);
        rest.map(|(_, equation)| equation).or(draft.equation)
    })
}

impl Draft {
    /// The part may begin with a number.
    fn new(text: &str, part: &[Token]) -> Result<Self, String> {
        let rest = without_number(part);
        let is_numbered = rest.len() < part.len();
        let doubtful_number = doubtful_number(text, part).filter(|_| !is_numbered);
        Ok(Self { equation: equation(text, rest)?, doubtful_number, is_numbered })
    }
}

fn read_bare_line(text: &str) -> Result<Vec<Draft>, String> {
    let all = tokens(text);
    let count =
        |part: &[Token], sign| part.iter().filter(|token| token.text.contains(sign)).count();
    let mut parts = Vec::new();
    let mut start = 0;
    for (end, token) in all.iter().enumerate() {
        let part = &all[start..end];
        // The comma of `C(4,2)` ends nothing, and nor does a sign after a move's number.
        let is_open = count(part, '(') > count(part, ')');
        if (token.text == ";" || token.text == "," && !is_open)
            && !without_number(trimmed(part)).is_empty()
        {
            parts.push(part);
            start = end;
        }
    }
    let parts =
        parts.into_iter().chain([&all[start..]]).map(trimmed).filter(|part| !part.is_empty());
    let draft = |part: &[Token]| {
        let quoted = quoted(written(text, part));
        let part = if part[part.len() - 1].text == "." { &part[..part.len() - 1] } else { part };
        match count(part, '=') {
            0 => Err(format!("{quoted} has no =")),
            1 if cells(part).is_empty() => Draft::new(text, part),
            1 => Err(Notation::Removals.incomplete()),
            _ => Err(format!(
                "{quoted} has more than one =; give each equation a line, or put ; between them"
            )),
        }
    };
    parts.map(draft).collect()
}

/// An equation after the last cell shows that each cell stands before its equation.
fn read_line(text: &str) -> Result<Vec<(Draft, Cell)>, String> {
    let all = tokens(text);
    let cells = cells(&all);
    let starts = [0].into_iter().chain(cells.iter().map(|(span, _)| span.end));
    let ends = cells.iter().map(|(span, _)| span.start).chain([all.len()]);
    let mut between =
        Vec::from_iter(starts.zip(ends).map(|(start, end)| trimmed(&all[start..end])));
    let is_cell_first = between[cells.len()].iter().any(|token| token.text.contains('='));
    let spare =
        if is_cell_first { without_number(between.remove(0)) } else { between[cells.len()] };
    if !spare.is_empty() || cells.is_empty() {
        return Err(Notation::Removals.incomplete());
    }
    let draft = |(&(_, cell), &part): (&(_, Cell), &&[Token])| {
        if !is_cell_first {
            return Ok((Draft::new(text, part)?, cell));
        }
        let rest = match part {
            [rest @ .., before, number, dot]
                if number.kind == Kind::Number && dot.text == "." && before.kind != Kind::Dash =>
            {
                &part[..=rest.len()]
            }
            _ => part,
        };
        let is_numbered = rest.len() < part.len();
        Ok((Draft { equation: equation(text, rest)?, doubtful_number: None, is_numbered }, cell))
    };
    cells.iter().zip(&between).map(draft).collect()
}

/// Finds the cells in brackets or, if there are none, the bare ones. In `3 x2`, the `x` multiplies.
fn cells(all: &[Token]) -> Vec<(Range<usize>, Cell)> {
    let bracketed = |(index, three): (usize, &[Token])| {
        let is_closed = matches!((three[0].text, three[2].text), ("[", "]") | ("(", ")"));
        Some((index..index + 3, three[1].cell().filter(|_| is_closed)?))
    };
    let bare = |(index, token): (usize, &Token)| {
        Some((index..index + 1, token.cell().filter(|_| !token.text.starts_with('x'))?))
    };
    let found = Vec::from_iter(all.windows(3).enumerate().filter_map(bracketed));
    if found.is_empty() { all.iter().enumerate().filter_map(bare).collect() } else { found }
}

/// Takes off the signs that part moves, or a cell from its equation, and a lone bullet.
fn trimmed<'a>(part: &'a [Token<'a>]) -> &'a [Token<'a>] {
    let is_content = |token: &Token| ![",", ";", ":", "•"].contains(&token.text);
    let part = &part[part.iter().position(is_content).unwrap_or(part.len())..];
    let part = &part[..part.iter().rposition(is_content).map_or(0, |last| last + 1)];
    if matches!(part, [only] if [".", "-", "*"].contains(&only.text)) { &[] } else { part }
}

/// Takes off a number that cannot be a coin of the equation, as in `1.`, `1)`, `Move 1:` or `1 4=4`.
fn without_number<'a>(part: &'a [Token<'a>]) -> &'a [Token<'a>] {
    let captions = part.iter().take_while(|token| token.kind == Kind::Caption).count();
    let [Token { kind: Kind::Number, .. }, rest @ ..] = &part[captions..] else { return part };
    match rest {
        [dot, next, ..]
            if dot.text == "." && dot.end() == next.start && next.kind == Kind::Number =>
        {
            part
        }
        [sign, rest @ ..] if [".", ")", ",", ";"].contains(&sign.text) => trimmed(rest),
        [next, ..] if captions == 0 && next.kind != Kind::Number => part,
        _ => trimmed(rest),
    }
}

/// Splits `1: 4=4`, `1.4=4` and `1 -1=0-1`, but not `1 - 1 = 0`.
fn doubtful_number(text: &str, part: &[Token]) -> Option<(usize, String)> {
    let [number, next, after, ..] = part else { return None };
    let has_sign = [":", "."].contains(&next.text);
    let is_operator = next.text.starts_with(|c| "=+*/^!x×÷·⋅•".contains(c))
        || next.text == "-" && next.end() < after.start;
    let stands_apart = has_sign || number.end() < next.start && !is_operator;
    let number = number.text.parse().ok().filter(|_| stands_apart)?;
    Some((number, written(text, &part[1 + usize::from(has_sign)..]).to_owned()))
}

/// Demands two sides and no other move's cell, so that neither a note nor a move can pass for one.
fn equation(text: &str, part: &[Token]) -> Result<Option<String>, String> {
    let Some(equation) = part.first().map(|_| written(text, part)) else { return Ok(None) };
    // In `5 C2` and `3 x2`, the letter is an operator.
    let mut cells = part.iter().filter(|token| token.cell().is_some());
    let has_cell = cells.any(|cell| !cell.text.starts_with(['c', 'C', 'p', 'P', 'x']));
    let is_equation = equation.contains('=') && equation.trim_matches('=') == equation && !has_cell;
    if is_equation {
        Ok(Some(equation.to_owned()))
    } else {
        Err(Notation::Removals.not_a_move(equation))
    }
}

fn written<'a>(text: &'a str, part: &[Token]) -> &'a str {
    &text[part[0].start..part[part.len() - 1].end()]
}
