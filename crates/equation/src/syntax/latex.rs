//! The LaTeX that people paste. A command such as `\sin` is only a name with a backslash before it.

use super::tokens::{Bracket, Token, word};
use crate::Binary;

/// These only size, space or enclose, as do all that start with `big`.
const SILENT_WORDS: [&str; 5] = ["left", "right", "displaystyle", "quad", "qquad"];
/// So does each of these signs, as in `\,`.
const SILENT_SIGNS: &str = r",:;! \()[]";

/// These set a name upright, as in `\operatorname{sgn}`.
const UPRIGHT: [&str; 3] = ["operatorname", "mathrm", "text"];

const ENDINGS: [&str; 5] = [".", "$", r"\)", r"\]", r"\\"];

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
    let length = 1 + name.len();
    let after = &text[length..];
    let is_silent =
        SILENT_WORDS.contains(&name) || SILENT_SIGNS.contains(name) || name.starts_with("big");
    match COMMANDS.iter().find(|(names, _)| names.contains(&name)) {
        Some(&(_, token)) => Some((length, Some(token))),
        None if name == "sqrt" && after.trim_start().starts_with('[') => {
            Some((length, Some(Token::Stacked(Binary::Root))))
        }
        None if is_silent => Some((length, None)),
        None if UPRIGHT.contains(&name) => {
            let (inner, _) = after.strip_prefix('{')?.split_once('}')?;
            let (_, token) = word(inner).filter(|&(word_length, _)| word_length == inner.len())?;
            Some((length + inner.len() + "{}".len(), Some(token)))
        }
        None if word(rest).is_some() || "{}|".contains(name) => Some((1, None)),
        None => None,
    }
}

/// A full stop may end the sentence, inside the formula or after it.
pub(super) fn without_ending(text: &str) -> &str {
    let mut text = text.trim_end();
    while let Some(shorter) = ENDINGS.iter().find_map(|ending| text.strip_suffix(ending)) {
        text = shorter.trim_end();
    }
    text
}
