//! Text to tokens: the many ways to write each symbol become one.

use hiptrix_notation::{plain, spelt_out};

use super::{latex, names};
use crate::{Binary, HIGHEST_COIN, Refusal, Slip, Unary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Coin(u8),
    Operator(Binary),
    Function(Unary),
    /// A word for an operation with two arguments.
    Named(Binary),
    /// An operation whose two operands follow it, as in `\frac{4}{2}` or `½`.
    Stacked(Binary),
    /// `∛` or `∜`, whose degree is a coin.
    Radical(u8),
    Open(Bracket),
    Close(Bracket),
    Bar,
    Bang,
    Comma,
    Underscore,
    Equals,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bracket {
    Plain,
    Floor,
    Ceil,
    /// Unwritten, around a run of superscripts.
    Raised,
    /// Unwritten, around a run of subscripts.
    Lowered,
}

const ON_THE_LINE: &str = "0123456789+-()";
const SCRIPTS: [(&str, Bracket); 2] =
    [("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾", Bracket::Raised), ("₀₁₂₃₄₅₆₇₈₉₊₋₍₎", Bracket::Lowered)];

/// Whether the text is coins with one symbol between each two, and nothing else.
pub(crate) fn is_bare(text: &str) -> bool {
    let is_coin_and_symbol = |pair: &[(Token, usize)]| matches!(pair, [(Token::Coin(_), _), _]);
    read(text).is_ok_and(|tokens| tokens.chunks(2).all(is_coin_and_symbol))
}

/// Each token with its place in the text, counting characters from 1. The last is `End`.
pub(super) fn read(text: &str) -> Result<Vec<(Token, usize)>, Refusal> {
    let text: String = latex::without_ending(text).chars().map(plain_lower_case).collect();
    let mut tokens = Vec::new();
    let mut rest = text.as_str();
    let mut script = None;
    let mut place = 1;
    while let Some(written) = rest.chars().next() {
        let (character, level) = lowered_to_the_line(written);
        if level != script {
            tokens.extend(script.map(|bracket| (Token::Close(bracket), place)));
            tokens.extend(level.map(|bracket| (Token::Open(bracket), place)));
            script = level;
        }
        let fault = |problem| Refusal::Syntax { place, problem };
        let mut length = written.len_utf8();
        if let Some((word_length, token)) = doubled(rest).or_else(|| word(rest)) {
            length = word_length;
            tokens.push((token, place));
        } else if let Some((markup_length, token)) = latex::markup(rest) {
            length = markup_length;
            tokens.extend(token.map(|token| (token, place)));
        } else if let Some((above, below)) =
            spelt_out(written).split_once('⁄').filter(|(_, below)| !below.is_empty())
        {
            let parts = [coin(above, None).map_err(fault)?, coin(below, None).map_err(fault)?];
            tokens.push((Token::Stacked(Binary::Divide), place));
            tokens.extend(parts.map(|token| (token, place)));
        } else if character.is_ascii_digit() {
            // In `\frac42`, each digit is an operand.
            let is_stacked = matches!(tokens.last(), Some((Token::Stacked(_), _)));
            let digits = if is_stacked { &rest[..length] } else { rest };
            tokens.push((coin(digits, level).map_err(fault)?, place));
        } else if !character.is_whitespace() {
            tokens.push((symbol(character).ok_or_else(|| fault(unknown(rest)))?, place));
        }
        place += rest[..length].chars().count();
        rest = &rest[length..];
    }
    tokens.extend(script.map(|bracket| (Token::Close(bracket), place)));
    tokens.push((Token::End, place));
    Ok(tokens)
}

fn plain_lower_case(character: char) -> char {
    match lowered_to_the_line(character) {
        (_, Some(_)) => character,
        (_, None) => plain(character).unwrap_or(' ').to_ascii_lowercase(),
    }
}

fn lowered_to_the_line(character: char) -> (char, Option<Bracket>) {
    let in_script = |(script, bracket): (&str, Bracket)| {
        let (_, plain) =
            script.chars().zip(ON_THE_LINE.chars()).find(|&(small, _)| small == character)?;
        Some((plain, Some(bracket)))
    };
    SCRIPTS.into_iter().find_map(in_script).unwrap_or((character, None))
}

fn doubled(text: &str) -> Option<(usize, Token)> {
    match text.get(..2)? {
        "**" => Some((2, Token::Operator(Binary::Power))),
        "==" => Some((2, Token::Equals)),
        _ => None,
    }
}

/// A name, unless it is only the start of an unknown word, as `p` is of `pi`.
pub(super) fn word(text: &str) -> Option<(usize, Token)> {
    let (length, token) = names::longest(text)?;
    let rest = &text[length..];
    (!rest.starts_with(char::is_alphabetic) || names::longest(rest).is_some())
        .then_some((length, token))
}

fn coin(text: &str, level: Option<Bracket>) -> Result<Token, Slip> {
    let same_level = text.chars().map(lowered_to_the_line).take_while(|&(_, other)| other == level);
    let digits: String =
        same_level.map(|(digit, _)| digit).take_while(char::is_ascii_digit).take(12).collect();
    match digits.parse() {
        _ if digits.len() > 1 => Err(Slip::Joined(digits)),
        Ok(coin) if coin <= HIGHEST_COIN => Ok(Token::Coin(coin)),
        _ => Err(Slip::NotACoin(digits)),
    }
}

fn symbol(character: char) -> Option<Token> {
    Some(match character {
        '+' | '➕' => Token::Operator(Binary::Add),
        '-' | '—' | '➖' => Token::Operator(Binary::Subtract),
        '*' | '×' | '·' | '⋅' | '•' | '∙' | '∗' | '✕' | '✖' | '⨯' => {
            Token::Operator(Binary::Multiply)
        }
        '/' | '÷' | ':' | '∕' | '⁄' | '∶' | '➗' => Token::Operator(Binary::Divide),
        '^' | '↑' | 'ˆ' => Token::Operator(Binary::Power),
        '√' => Token::Function(Unary::Sqrt),
        '∛' => Token::Radical(3),
        '∜' => Token::Radical(4),
        '(' | '[' | '{' | '⟨' => Token::Open(Bracket::Plain),
        ')' | ']' | '}' | '⟩' => Token::Close(Bracket::Plain),
        '⌊' => Token::Open(Bracket::Floor),
        '⌋' => Token::Close(Bracket::Floor),
        '⌈' => Token::Open(Bracket::Ceil),
        '⌉' => Token::Close(Bracket::Ceil),
        '|' | '∣' => Token::Bar,
        '!' => Token::Bang,
        ',' | ';' => Token::Comma,
        '_' => Token::Underscore,
        '=' => Token::Equals,
        _ => return None,
    })
}

fn unknown(text: &str) -> Slip {
    let letters = text.trim_start_matches('\\').chars().take_while(|c| c.is_alphabetic());
    let word: String = letters.take(20).collect();
    match text.chars().next().unwrap_or_default() {
        '<' | '>' | '≤' | '≥' | '≠' | '≈' => Slip::Comparison,
        '.' => Slip::DecimalPoint,
        '\\' => Slip::UnknownSign(format!("\\{word}")),
        _ if !word.is_empty() => Slip::UnknownWord(word),
        other => Slip::UnknownSign(other.escape_debug().to_string()),
    }
}
