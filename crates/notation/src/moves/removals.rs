//! A line is cut at its cells, commas and move numbers. What lies between is an equation, and is never altered.

use std::fmt;

use super::Notation;
use super::tokens::{Kind, Token, tokens};
use crate::{Cell, Error, Flip};

const HIGHEST_COIN: usize = 5;

/// The removal of a coin, written `5-4=1 [e4]` or `[e4]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Removal {
    /// As it was written, but trimmed. It holds an `=`, and is not otherwise checked.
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

enum Item<'a> {
    Cell(Cell),
    Equation(&'a str),
    Number,
    Comma,
}

/// A move whose equation may still begin with the move's number, unless it had one of its own.
struct Draft {
    removal: Removal,
    is_numbered: bool,
}

/// Reads a list of moves such as `1. 5-4=1 [e4]`.
pub fn read_removals(text: &str) -> Result<Vec<Removal>, Error> {
    let drafts = Notation::Removals.read(text, |line| pair(&items(line)?))?;
    let lead_of = |(draft, place): (&Draft, usize)| {
        Lead::of(draft.removal.equation.as_ref().filter(|_| !draft.is_numbered)?, place)
    };
    let leads = Vec::from_iter(drafts.iter().zip(1..).map(lead_of));
    let is_in_place = |((draft, lead), place): ((&Draft, &Option<Lead>), usize)| {
        lead.as_ref().map_or(draft.is_numbered && draft.removal.equation.is_none(), |lead| {
            lead.number == place
        })
    };
    // More moves than there are coin values cannot begin with coins in sequence.
    let looks_numbered = leads.len() > HIGHEST_COIN
        || leads.iter().any(|lead| lead.as_ref().is_none_or(|lead| lead.is_likely));
    let is_numbered_list = looks_numbered && drafts.iter().zip(&leads).zip(1..).all(is_in_place);
    let finish = |(Draft { removal, .. }, lead): (Draft, Option<Lead>)| match lead {
        Some(lead) if is_numbered_list || lead.is_certain => {
            Removal { equation: Some(lead.rest), ..removal }
        }
        _ => removal,
    };
    Ok(drafts.into_iter().zip(leads).map(finish).collect())
}

/// A number before an equation, which may be the move's or a coin: `4:2=2` is a division.
struct Lead {
    number: usize,
    rest: String,
    /// As in `1 4=4` or `12: 4=4`, which no equation starts with.
    is_certain: bool,
    /// As in `1: 4=4`, which is an odd way to space a division.
    is_likely: bool,
}

impl Lead {
    fn of(equation: &str, place: usize) -> Option<Self> {
        let all = tokens(equation);
        let number = all[0].text.parse().ok()?;
        let sign = all.get(1).filter(|token| token.is_any(&[":", "."]));
        let next = all.get(1 + usize::from(sign.is_some()))?;
        let gap = equation.get(sign.unwrap_or(&all[0]).span.end..next.span.start)?;
        let is_certain = match sign {
            Some(sign) => sign.text == "." && number == place || number > HIGHEST_COIN,
            None => gap.contains('\t') || next.text.starts_with(|c: char| c.is_ascii_digit()),
        };
        let is_likely = is_certain || sign.is_some() && !gap.is_empty();
        let goes_on = next.text.starts_with(|c| "=+*/:^!x×÷·⋅•".contains(c))
            || sign.is_none() && gap.is_empty();
        (!goes_on).then(|| Self {
            number,
            rest: equation[next.span.start..].to_owned(),
            is_certain,
            is_likely,
        })
    }
}

fn items(text: &str) -> Result<Vec<Item<'_>>, String> {
    let all = tokens(text);
    let has_bracketed_cell = (0..all.len()).any(|index| bracketed_cell(&all[index..]).is_some());
    let mut items = Vec::new();
    let mut start = 0;
    let mut index = 0;
    let mut depth = 0_usize;
    while let Some(token) = all.get(index) {
        let rest = &all[index..];
        let before = all[start..index].last();
        let starts_word =
            before.is_none_or(|before| before.span.end < token.span.start || before.text == ":");
        let found = match token.kind {
            _ if bracketed_cell(rest).is_some() => {
                bracketed_cell(rest).map(|cell| (Item::Cell(cell), 3))
            }
            _ if depth > 0 => None,
            _ if token.is_any(&[",", ";"]) => Some((Item::Comma, 1)),
            Kind::Cell if starts_word => {
                bare_cell(rest, has_bracketed_cell).map(|cell| (Item::Cell(cell), 1))
            }
            // After an operator, a number is a coin.
            _ if starts_word
                && all[start..index]
                    .iter()
                    .rfind(|token| is_content(token))
                    .is_none_or(ends_operand) =>
            {
                numbering_length(rest).map(|length| (Item::Number, length))
            }
            _ => None,
        };
        if let Some((item, length)) = found {
            items.extend(between(text, &all[start..index])?);
            items.push(item);
            index += length;
            start = index;
            depth = 0;
        } else {
            depth += usize::from(token.is_any(&["(", "[", "{"]));
            depth = depth.saturating_sub(token.is_any(&[")", "]", "}"]).into());
            index += 1;
        }
    }
    items.extend(between(text, &all[start..])?);
    Ok(items)
}

/// A colon may set a cell off, and a bullet may open a line.
fn is_content(token: &Token) -> bool {
    !token.is_any(&[":", "•"])
}

fn ends_operand(token: &Token) -> bool {
    token.text.ends_with(|c: char| c.is_numeric() || ")]}|!⌋⌉.".contains(c))
}

fn bracketed_cell(tokens: &[Token]) -> Option<Cell> {
    let [open, cell, close, ..] = tokens else { return None };
    cell.cell().filter(|_| matches!((&*open.text, &*close.text), ("[", "]") | ("(", ")")))
}

/// In `3 x2 = 6` the `x` multiplies, and in `5 C2 = 5×2 [a1]` the `C` chooses.
fn bare_cell(tokens: &[Token], has_bracketed_cell: bool) -> Option<Cell> {
    let is_operator =
        tokens[0].text.starts_with(if has_bracketed_cell { &['x', 'c', 'p'][..] } else { &['x'] });
    let ends_word = tokens.get(1).is_none_or(|next| {
        next.span.start > tokens[0].span.end || next.is_any(&[",", ";", ":", "."])
    });
    tokens[0].cell().filter(|_| ends_word && !is_operator)
}

/// Counts the tokens of `1.`, `1)` or `Move 1:`.
fn numbering_length(tokens: &[Token]) -> Option<usize> {
    let captions = tokens.iter().take(2).take_while(|token| token.kind == Kind::Caption).count();
    tokens.get(captions).filter(|token| token.kind == Kind::Number)?;
    let signs: &[&str] = if captions > 0 { &[".", ")", ":"] } else { &[".", ")"] };
    let sign = tokens.get(captions + 1).filter(|token| token.is_any(signs));
    let is_decimal = captions == 0
        && sign.zip(tokens.get(2)).is_some_and(|(sign, next)| {
            sign.text == "." && sign.span.end == next.span.start && next.kind == Kind::Number
        });
    (captions > 0 || sign.is_some() && !is_decimal)
        .then_some(captions + 1 + usize::from(sign.is_some()))
}

/// Demands two sides, so that a note or the half of an equation cannot pass for one.
fn between<'a>(text: &'a str, tokens: &[Token]) -> Result<Option<Item<'a>>, String> {
    let (Some(first), Some(last)) =
        (tokens.iter().position(is_content), tokens.iter().rposition(is_content))
    else {
        return Ok(None);
    };
    let written = &text[tokens[first].span.start..tokens[last].span.end];
    let plain = String::from_iter(tokens[first..=last].iter().map(|token| &*token.text));
    match &*plain {
        "." | "-" | "*" | "/" => Ok(None),
        _ if first == last && tokens[first].kind == Kind::Number => Ok(Some(Item::Number)),
        _ if plain.trim_matches('=') == plain && plain.contains('=') => {
            Ok(Some(Item::Equation(written)))
        }
        _ => Err(Notation::Removals.not_a_move(written)),
    }
}

/// Gives each equation its cell. A comma parts moves, or else an equation from its cell, as in `5-4=1,e4`.
fn pair(items: &[Item]) -> Result<Vec<Draft>, String> {
    let mut drafts = Vec::new();
    for (index, run) in items.split(|item| matches!(item, Item::Number)).enumerate() {
        let by_commas: Result<Vec<_>, _> =
            run.split(|item| matches!(item, Item::Comma)).map(pair_run).collect();
        let moves = by_commas.map(|groups| groups.concat()).or_else(|_| pair_run(run))?;
        if index > 0 && moves.is_empty() {
            return Err(Notation::Removals.incomplete());
        }
        let draft = |(place, removal)| Draft { removal, is_numbered: index > 0 && place == 0 };
        drafts.extend(moves.into_iter().enumerate().map(draft));
    }
    Ok(drafts)
}

/// An equation at one end of the run shows on which side of their equations the cells stand.
fn pair_run(run: &[Item]) -> Result<Vec<Removal>, String> {
    let parts = Vec::from_iter(run.iter().filter(|item| !matches!(item, Item::Comma)));
    let is_equation = |item: &&Item| matches!(item, Item::Equation(_));
    let is_cell_first = parts.last().is_some_and(is_equation);
    if !is_cell_first && !parts.first().is_some_and(is_equation) && parts.iter().any(is_equation) {
        return Err("it is unclear which cell an equation belongs to; write one move a line, like 5-4=1 [e4]".into());
    }
    let removal = |parts: &[&Item]| match *parts {
        [&Item::Cell(cell)] => Ok(Removal { equation: None, cell }),
        [&Item::Cell(cell), &Item::Equation(text)] | [&Item::Equation(text), &Item::Cell(cell)] => {
            Ok(Removal { equation: Some(text.to_owned()), cell })
        }
        _ => Err("a move has no cell; name the coin to remove, like 5-4=1 [e4]".into()),
    };
    parts
        .chunk_by(|before, after| is_equation(if is_cell_first { after } else { before }))
        .map(removal)
        .collect()
}
