//! Ids, version 1. An id is the puzzle itself, so it needs no archive and never goes stale.
//!
//! `h1-66-…` is Hip on 6 rows and 6 columns. `m1c-46-…` is The Mathrix under the rule set that begins
//! with `c`. The rest is in Crockford's base 32: a number with a digit for each cell, `a1` lowest, and
//! then a check digit. For Hip those digits are binary; for The Mathrix they are in base 7, with 6 for a gap.

use hiptrix_equation::RuleSet;
use hiptrix_notation::{Grid, MAX_SIDE, Mark};

use crate::Start;

const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const RULE_SETS: [(RuleSet, char); 4] = [
    (RuleSet::Arithmetic, 'a'),
    (RuleSet::Powers, 'p'),
    (RuleSet::Classic, 'c'),
    (RuleSet::Open, 'o'),
];
const GAP: u8 = 6;

impl Start {
    pub fn id(&self) -> String {
        let (kind, base, cells) = match self {
            Self::Hip(grid) => {
                ("h1".to_owned(), 2, grid.map(|_, mark| u8::from(mark == Mark::Piece)))
            }
            Self::Mathrix(grid, rules) => {
                let letter = RULE_SETS
                    .iter()
                    .find(|(known, _)| known == rules)
                    .expect("every rule set has a letter")
                    .1;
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
        let id = format!("{kind}-{}{}-{}", cells.rows(), cells.columns(), String::from_iter(body));
        // The modulus is prime and no weight is a multiple of it, so few slips get past.
        let check = id.bytes().fold(0, |sum, byte| (sum * 3 + usize::from(byte)) % 31);
        format!("{id}{}", char::from(ALPHABET[check]))
    }

    /// `None` if the text does not look like an id at all.
    pub fn from_id(text: &str) -> Option<Result<Self, String>> {
        let text = text.trim().to_ascii_lowercase();
        let [kind, size, body] = text.split('-').collect::<Vec<_>>().try_into().ok()?;
        let version = kind.strip_prefix(['h', 'm'])?.trim_end_matches(char::is_alphabetic);
        if version.parse::<u32>().ok()? != 1 {
            return Some(Err(format!(
                "this id has version {version}, and this Hiptrix reads 1: upgrade to use it"
            )));
        }
        let body = body.replace('o', "0").replace(['i', 'l'], "1");
        let start =
            decode(kind, size, &body).filter(|start| start.id() == format!("{kind}-{size}-{body}"));
        Some(start.ok_or_else(|| "this puzzle id is mistyped or incomplete".to_owned()))
    }
}

fn decode(kind: &str, size: &str, body: &str) -> Option<Start> {
    let longest = if kind == "h1" { MAX_SIDE as u8 } else { hiptrix_games::mathrix::MAX_SIDE };
    let side = |index: usize| {
        size.as_bytes().get(index)?.checked_sub(b'0').filter(|side| (1..=longest).contains(side))
    };
    let (rows, columns) = (side(0)?, side(1)?);
    let (_, digits) = body.as_bytes().split_last()?;
    let mut number = digits.iter().try_fold(0u128, |number, digit| {
        Some(number.checked_mul(32)? + ALPHABET.iter().position(|known| known == digit)? as u128)
    })?;
    let mut next = |base: u128| {
        let digit = (number % base) as u8;
        number /= base;
        digit
    };
    if kind == "h1" {
        return Some(Start::Hip(Grid::from_fn(rows, columns, |_| {
            if next(2) == 1 { Mark::Piece } else { Mark::Empty }
        })));
    }
    let (rules, _) = RULE_SETS.into_iter().find(|&(_, letter)| kind.ends_with(letter))?;
    Some(Start::Mathrix(
        Grid::from_fn(rows, columns, |_| Some(next(7)).filter(|&coin| coin != GAP)),
        rules,
    ))
}
