//! The words that people use for operations.

use strum::VariantArray;

use super::tokens::Token;
use crate::{Binary, Ratio, Trig, Unary};

/// A function that is written as a word is printed with its first name.
pub(super) const FUNCTIONS: [(&[&str], Unary); 10] = [
    (&["abs"], Unary::Abs),
    (&["sqrt"], Unary::Sqrt),
    (&["fact", "factorial"], Unary::Factorial),
    (&["log", "lg", "log10", "log_10", "log_{10}", "log₁₀"], Unary::Log),
    (&["alog", "antilog"], Unary::Alog),
    (&["ln"], Unary::Ln),
    (&["exp"], Unary::Exp),
    (&["floor"], Unary::Floor),
    (&["ceil", "ceiling"], Unary::Ceil),
    (&["sgn", "sign"], Unary::Sign),
];

const TWO_ARGUMENTS: [(&[&str], Binary); 4] = [
    (&["c", "ncr", "choose", "comb", "combin", "binom", "binomial"], Binary::Choose),
    (&["p", "npr", "perm", "permut"], Binary::Permute),
    (&["root"], Binary::Root),
    (&["pow", "power"], Binary::Power),
];

/// The longest name that `text`, in lower case, begins with, and its length in bytes.
pub(super) fn longest(text: &str) -> Option<(usize, Token)> {
    let functions = FUNCTIONS.iter().map(|&(names, unary)| (names, Token::Function(unary)));
    let pairs = TWO_ARGUMENTS.iter().map(|&(names, binary)| (names, Token::Named(binary)));
    let times = (&["x"][..], Token::Operator(Binary::Multiply));
    let words = functions.chain(pairs).chain([times]).flat_map(|(names, token)| {
        names.iter().filter(|name| text.starts_with(**name)).map(move |name| (name.len(), token))
    });
    words.chain(trig(text)).max_by_key(|&(length, _)| length)
}

/// Such as `cos`, `arcsinh` or `tan⁻¹`.
fn trig(text: &str) -> Option<(usize, Token)> {
    let (rest, prefixed) = skip_any(text, &["arc", "ar", "a"]);
    let names = Ratio::VARIANTS.iter().map(|&ratio| (<&str>::from(ratio), ratio));
    let fitting = names.chain([("cosec", Ratio::Csc)]).filter(|&(name, _)| rest.starts_with(name));
    let (name, ratio) = fitting.max_by_key(|(name, _)| name.len())?;
    let (rest, hyperbolic) = skip_any(&rest[name.len()..], &["h"]);
    let (rest, suffixed) =
        if prefixed { (rest, false) } else { skip_any(rest, &["⁻¹", "^-1", "^(-1)", "^{-1}"]) };
    let trig = Trig { ratio, hyperbolic, inverse: prefixed || suffixed };
    Some((text.len() - rest.len(), Token::Function(Unary::Trig(trig))))
}

fn skip_any<'t>(text: &'t str, prefixes: &[&str]) -> (&'t str, bool) {
    prefixes
        .iter()
        .find_map(|prefix| text.strip_prefix(prefix))
        .map_or((text, false), |rest| (rest, true))
}
