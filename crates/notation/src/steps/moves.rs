//! The moves on one line.

use super::tokens::{Kind, Token, has_joined_cells};
use crate::error::Cause;
use crate::{Cell, Step};

/// Whether the line has words and nothing that suggests a damaged move.
pub(super) fn is_prose(tokens: &[Token]) -> bool {
    let is_dash =
        |token: &Token| token.kind == Kind::Joiner && !token.text.eq_ignore_ascii_case("to");
    let kinds: Vec<Kind> = tokens.iter().take(3).map(|token| token.kind).collect();
    let is_numbered = matches!(
        kinds[..],
        [Kind::Caption, Kind::Number, ..]
            | [Kind::Number, Kind::Separator, Kind::Other | Kind::Separator]
    );
    let opens_with_cell =
        tokens.iter().find(|token| token.is_cell() || token.is_word()).is_some_and(Token::is_cell);
    let has_half_move =
        tokens.windows(2).any(|pair| pair.iter().any(Token::is_cell) && pair.iter().any(is_dash));
    let has_two_cells = tokens.iter().filter(|token| token.is_cell()).count() > 1;
    tokens.iter().any(Token::is_word)
        && !(is_numbered || opens_with_cell || has_half_move || has_two_cells)
}

/// The moves in `Solution: c3-b3`. Loose cells, as in `Captured: b1 f3`, may be anything.
pub(super) fn without_label<'a>(tokens: &'a [Token<'a>]) -> &'a [Token<'a>] {
    let colon = tokens.iter().position(|token| token.text == ":");
    match colon.map(|colon| tokens.split_at(colon)) {
        Some((label, moves)) if is_prose(label) && has_joined_cells(moves) => moves,
        _ => tokens,
    }
}

pub(super) fn read_moves(tokens: &[Token]) -> Result<Vec<Step>, Cause> {
    if let Some(token) = tokens.iter().find(|token| token.kind == Kind::Other) {
        return Err(Cause::not_a_move(token.text));
    }
    let mut rest = match tokens {
        [bullet, rest @ ..] if bullet.text == "-" => rest,
        _ => tokens,
    };
    let mut steps = Vec::new();
    let mut has_chain = false;
    let mut has_pair = false;
    loop {
        rest = skip(rest, &[Kind::Separator]);
        if rest.is_empty() {
            break;
        }
        rest = skip_numbering(rest);
        let mut cells = take_chain(&mut rest)?;
        if cells.len() == 1 {
            rest = skip(rest, &[Kind::Separator]);
            cells.extend(take_chain(&mut rest)?);
            if cells.len() > 2 {
                return Err(Cause::UnclearMoves);
            }
            has_pair = true;
        } else {
            has_chain = true;
        }
        steps.extend(cells.windows(2).map(|pair| Step { from: pair[0], to: pair[1] }));
    }
    // In `c3-b3 b1 f3`, the loose cells are more likely captures than a move.
    if has_chain && has_pair { Err(Cause::UnclearMoves) } else { Ok(steps) }
}

/// Skips `1.`, `1.0,`, `1 -` or `Move 1:`.
fn skip_numbering<'a>(tokens: &'a [Token<'a>]) -> &'a [Token<'a>] {
    let rest = match skip(tokens, &[Kind::Caption]) {
        [number, point, zero, rest @ ..]
            if number.kind == Kind::Number && point.text == "." && zero.text == "0" =>
        {
            rest
        }
        [number, rest @ ..] if number.kind == Kind::Number => rest,
        rest => return skip(rest, &[Kind::Separator]),
    };
    skip(rest, &[Kind::Separator, Kind::Joiner])
}

/// Takes a cell and all that are joined to it.
fn take_chain(rest: &mut &[Token]) -> Result<Vec<Cell>, Cause> {
    let mut cells = Vec::new();
    let mut joined_by_cross = None;
    loop {
        let [Token { kind: Kind::Cell(cell), .. }, after @ ..] = *rest else {
            return Err(Cause::IncompleteMove);
        };
        cells.push(*cell);
        *rest = after;
        let [Token { kind: Kind::Joiner, text }, after @ ..] = *rest else {
            return Ok(cells);
        };
        // In `c3-b3xb1`, the last cell is more likely a capture than a second step.
        let is_cross = matches!(*text, "x" | "X" | "×");
        if *joined_by_cross.get_or_insert(is_cross) != is_cross {
            return Err(Cause::UnclearMoves);
        }
        *rest = after;
    }
}

fn skip<'a>(tokens: &'a [Token<'a>], kinds: &[Kind]) -> &'a [Token<'a>] {
    let skipped = tokens.iter().take_while(|token| kinds.contains(&token.kind)).count();
    &tokens[skipped..]
}
