//! Ids, version 1. An id is the puzzle itself, so it needs no archive and never goes stale.
//!
//! `h1-66-…` is Hip on 6 rows and 6 columns. `m1c-46-…` is The Mathrix under the rule set that begins
//! with `c`. The rest is in Crockford's base 32: a number with a digit for each cell, `a1` lowest, and
//! then a check digit. For Hip those digits are binary; for The Mathrix they are in base 7, with 6 for a gap.

use std::fmt;
use std::str::FromStr;

use hiptrix_equation::RuleSet;
use hiptrix_notation::{Grid, MAX_SIDE, Mark, Size};

use crate::{Error, Start};

const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// The letter of each rule set, in the order of [`RuleSet::ALL`].
const RULE_LETTERS: [char; RuleSet::ALL.len()] = ['s', 'a', 'p', 'c', 'o'];
const GAP: u8 = 6;

impl Start {
    pub fn id(&self) -> String {
        let (prefix, base, cells) = match self {
            Self::Hip(grid) => {
                ("h1".to_owned(), 2, grid.map(|_, mark| u8::from(mark == Mark::Piece)))
            }
            Self::Mathrix(grid, rules) => {
                let letter = RULE_LETTERS[*rules as usize];
                (format!("m1{letter}"), 7, grid.map(|_, coin| coin.unwrap_or(GAP)))
            }
        };
        let digits: Vec<u8> = cells.cells().map(|(_, digit)| digit).collect();
        let number =
            digits.iter().rev().fold(0, |number, &digit| number * base + u128::from(digit));
        let length = (base.pow(digits.len() as u32) - 1).ilog(32) + 1;
        let body = (0..length)
            .rev()
            .map(|place| char::from(ALPHABET[(number >> (5 * place)) as usize % 32]));
        let Size { rows, columns } = cells.size();
        let id = format!("{prefix}-{rows}{columns}-{}", String::from_iter(body));
        // The modulus is prime and no weight is a multiple of it, so few slips get past.
        let check = id.bytes().fold(0, |sum, byte| (sum * 3 + usize::from(byte)) % 31);
        format!("{id}{}", char::from(ALPHABET[check]))
    }

    /// Reads an id, or gives `None` if the text does not look like one at all.
    pub fn from_id(text: &str) -> Option<Result<Self, Error>> {
        let text = text.trim().to_ascii_lowercase();
        let [prefix, size, body] = text.split('-').collect::<Vec<_>>().try_into().ok()?;
        let version = prefix.strip_prefix(['h', 'm'])?.trim_end_matches(char::is_alphabetic);
        let version = version.parse().ok()?;
        if version != 1 {
            return Some(Err(Error::NewerId(version)));
        }
        let body = body.replace('o', "0").replace(['i', 'l'], "1");
        // Writing the id again checks everything in it, the check digit included.
        let is_as_written = |start: &Start| start.id() == format!("{prefix}-{size}-{body}");
        let start = decode(prefix, size, &body).filter(is_as_written);
        Some(start.ok_or(Error::MistypedId))
    }
}

/// A start is written as its id.
impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.id())
    }
}

impl FromStr for Start {
    type Err = Error;

    fn from_str(id: &str) -> Result<Self, Error> {
        Self::from_id(id).unwrap_or(Err(Error::NotAnId))
    }
}

hiptrix_notation::serde_as_text!(Start);

fn decode(prefix: &str, size: &str, body: &str) -> Option<Start> {
    let is_hip = prefix.starts_with('h');
    let longest = if is_hip { MAX_SIDE as u8 } else { hiptrix_mathrix::MAX_SIDE };
    let side = |index: usize| {
        size.as_bytes().get(index)?.checked_sub(b'0').filter(|side| (1..=longest).contains(side))
    };
    let rows = side(0)?;
    let columns = side(1)?;
    let (_, digits) = body.as_bytes().split_last()?;
    let mut number = digits.iter().try_fold(0u128, |number, digit| {
        Some(number.checked_mul(32)? + ALPHABET.iter().position(|known| known == digit)? as u128)
    })?;
    let mut next = |base: u128| {
        let digit = (number % base) as u8;
        number /= base;
        digit
    };
    if is_hip {
        let mark = |_| if next(2) == 1 { Mark::Piece } else { Mark::Empty };
        return Some(Start::Hip(Grid::from_fn(rows, columns, mark)));
    }
    let rules = RuleSet::ALL[RULE_LETTERS.iter().position(|&letter| prefix.ends_with(letter))?];
    let coin = |_| Some(next(7)).filter(|&coin| coin != GAP);
    Some(Start::Mathrix(Grid::from_fn(rows, columns, coin), rules))
}
