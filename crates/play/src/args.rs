//! How a command line reads the values of options.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Accepts the name of one of `choices`, and lists them in the help.
pub fn one_of<T>(choices: &[T]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Display + FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(choices.iter().map(T::to_string)).try_map(|name| name.parse::<T>())
}

/// Accepts a large number as people write it, with separators or a power of ten.
pub fn whole_number<T: TryFrom<u128>>(text: &str) -> Result<T, String> {
    let text = text.replace([',', '_'], "").to_lowercase();
    let (digits, power) = text.split_once('e').unwrap_or((&text, "0"));
    let number =
        || digits.parse::<u128>().ok()?.checked_mul(10u128.checked_pow(power.parse().ok()?)?);
    let bits = 8 * size_of::<T>();
    let advice = || format!("write a whole number below 2^{bits}, such as 25,000,000 or 1e9");
    number().and_then(|number| number.try_into().ok()).ok_or_else(advice)
}

/// Gives a seed from the operating system's randomness. It has 32 bits, so that it is easy to retype.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}
