//! The LaTeX that people paste. A command such as `\sin` is only a name with a backslash before it.

use super::tokens::{Bracket, Token};
use crate::Binary;

/// These only size, space or enclose.
const SILENT: [&str; 17] = [
    "left",
    "right",
    "big",
    "bigl",
    "bigr",
    "bigg",
    "displaystyle",
    "quad",
    ",",
    ":",
    ";",
    "!",
    " ",
    "(",
    ")",
    "[",
    "]",
];

const COMMANDS: [(&[&str], Token); 9] = [
    (&["frac", "dfrac", "tfrac"], Token::Stacked(Binary::Divide)),
    (&["binom", "dbinom", "tbinom"], Token::Stacked(Binary::Choose)),
    (&["times", "cdot", "ast"], Token::Operator(Binary::Multiply)),
    (&["div"], Token::Operator(Binary::Divide)),
    (&["lfloor"], Token::Open(Bracket::Floor)),
    (&["rfloor"], Token::Close(Bracket::Floor)),
    (&["lceil"], Token::Open(Bracket::Ceil)),
    (&["rceil"], Token::Close(Bracket::Ceil)),
    (&["vert", "lvert", "rvert"], Token::Bar),
];

/// Gives the length of the markup that starts `text`, and its token if it has one.
pub(super) fn markup(text: &str) -> Option<(usize, Option<Token>)> {
    if text.starts_with('$') {
        return Some((1, None));
    }
    let rest = text.strip_prefix('\\')?;
    let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    let name = rest.get(..letters.max(1))?;
    let command = COMMANDS.iter().find(|(names, _)| names.contains(&name));
    Some(match command {
        Some(&(_, token)) => (1 + name.len(), Some(token)),
        None if rest.starts_with("sqrt[") => (1 + name.len(), Some(Token::Stacked(Binary::Root))),
        None if SILENT.contains(&name) => (1 + name.len(), None),
        None => (1, None),
    })
}
