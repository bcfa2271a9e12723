//! A line holds chains of joined cells, such as `d2-d4-d6`, or else pairs of loose ones, such as `c3 b3`.

use super::Notation;
use super::tokens::{Kind, Token, count, tokens};
use crate::{Cell, Error, Step};

const NUMBERED_HOLES: &str = "holes are numbered in many ways, so write cells as a file letter and a rank number, like b4-d4";
const UNCLEAR: &str =
    "it is unclear which cells are moves; write each like c3-b3, with any captures in parentheses";

/// Reads a list of moves such as `1. c3-b3`. A chain gives a step for each link.
pub fn read_steps(text: &str) -> Result<Vec<Step>, Error> {
    Notation::Steps.read(text, read_line)
}

fn read_line(text: &str) -> Result<Vec<Step>, String> {
    let mut all = tokens(text);
    if let Some(token) = all.iter().find(|token| matches!(token.kind, Kind::Word | Kind::Other)) {
        return Err(Notation::Steps.not_a_move(token.text));
    } else if count(&all, Kind::Cell) == 0 && count(&all, Kind::Number) > 1 {
        return Err(NUMBERED_HOLES.into());
    }
    // A spreadsheet may number a move `1.0`.
    all.retain(|token| token.text != "0");
    let mut groups = Vec::new();
    for (index, numbered) in all.split(|token| token.kind == Kind::Number).enumerate() {
        groups.push(chains(numbered)?);
        if index > 0 && groups[index].is_empty() {
            return Err(Notation::Steps.incomplete());
        }
    }
    let lengths = || groups.iter().flatten().map(Vec::len);
    let steps = |cells: &[Cell]| {
        Vec::from_iter(cells.windows(2).map(|pair| Step { from: pair[0], to: pair[1] }))
    };
    match (lengths().min(), lengths().max()) {
        (_, Some(1)) if groups.iter().any(|cells| cells.len() % 2 == 1) => {
            Err(Notation::Steps.incomplete())
        }
        (_, Some(1)) => Ok(groups.concat().concat().chunks(2).flat_map(steps).collect()),
        // In `c3-b3 b1 f3`, the loose cells are more likely captures than a move.
        (Some(1), _) => Err(UNCLEAR.into()),
        _ => Ok(groups.iter().flatten().flat_map(|chain| steps(chain)).collect()),
    }
}

fn chains(tokens: &[Token]) -> Result<Vec<Vec<Cell>>, String> {
    let runs = tokens
        .chunk_by(|a, b| a.kind == Kind::Cell && b.joins() || a.joins() && b.kind == Kind::Cell);
    let chain = |run: &[Token]| {
        let links = &run[run.iter().position(|token| token.kind == Kind::Cell).unwrap_or(0)..];
        match count(links, Kind::Cross) {
            _ if links.len().is_multiple_of(2) => Err(Notation::Steps.incomplete()),
            // In `c3-b3xb1`, the last cell is more likely a capture than a second step.
            crosses if crosses > 0 && crosses < links.len() / 2 => Err(UNCLEAR.into()),
            _ => Ok(links.iter().filter_map(Token::cell).collect()),
        }
    };
    runs.filter(|run| count(run, Kind::Cell) > 0).map(chain).collect()
}
