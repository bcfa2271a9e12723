//! Why an equation is refused. `Display` words each reason for the command. The site words it by the
//! reason's name, from a catalogue.

use strum::{Display, IntoStaticStr};

use crate::{Binary, HIGHEST_COIN, MAX_CHARACTERS, MAX_COINS, MAX_DEPTH, RuleSet, spell};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("it is longer than {MAX_CHARACTERS} characters")]
    TooLong,
    #[error("it is nested more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("at character {place}: {problem}")]
    Syntax { place: usize, problem: Slip },
    #[error("it uses {0} coins, and a string has at most {MAX_COINS}")]
    TooManyCoins(usize),
    #[error("it uses {}, but must use {}, once each and in order from either end", spell(.used), spell(.wanted))]
    OtherCoins { used: Vec<u8>, wanted: Vec<u8> },
    #[error("{what} is not in the {rules} rules; it needs {needs}")]
    NotAllowed { what: Forbidden, rules: RuleSet, needs: RuleSet },
    #[error("{part} is undefined: {why}")]
    Undefined { part: String, why: Undefined },
    #[error("the left side is {left} and the right side is {right}{}", if *.barely { ", but they differ in later digits" } else { "" })]
    False { left: Amount, right: Amount, barely: bool },
    #[error("Hiptrix cannot decide whether it is true: {0}")]
    Undecided(String),
    #[error(
        "it is true, but under the {rules} rules {coins} is not an equation, as it has none whose steps are all fractions or their square roots; it needs open"
    )]
    NotAnEquationString { coins: String, rules: RuleSet },
}

/// Why a text is no equation at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Slip {
    #[error("an equation needs an =")]
    NoEquals,
    #[error("an equation has only one =")]
    SecondEquals,
    #[error("the equation should end")]
    GoesOn,
    #[error("a coin is missing")]
    NoCoin,
    #[error("two coins need an operation between them")]
    NoOperation,
    #[error("write + or × between a coin and a fraction")]
    MixedNumber,
    #[error("small digits do not belong here")]
    SmallDigits,
    #[error("write a function's exponent after its argument, as in cos(0)^2")]
    PowerOfFunction,
    #[error("a bracket or bar is still open")]
    Unclosed,
    #[error("a bracket closes nothing")]
    ClosesNothing,
    #[error("{0} takes two arguments in brackets, with a comma between them")]
    TwoArguments(Binary),
    #[error("a comma only separates two arguments, as in C(5,2)")]
    StrayComma,
    #[error("only = can join the two sides")]
    Comparison,
    #[error(
        "a decimal point is not allowed; to multiply write ×, and put a space after a move's number"
    )]
    DecimalPoint,
    #[error("coins cannot be joined into a longer number such as {0}")]
    Joined(String),
    #[error("{0} is not a coin: they run from 0 to {HIGHEST_COIN}")]
    NotACoin(String),
    #[error("{0} is not a function, and variables and constants are not allowed")]
    UnknownWord(String),
    #[error("{0} is not an operation{usable}", usable = if .0.starts_with('\\') { " that can be used" } else { "" })]
    UnknownSign(String),
}

/// What a rule set does not allow. A `part` is a part of the equation.
#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub enum Forbidden {
    #[strum(to_string = "a bracket, or a sign in front of a coin,")]
    Brackets,
    #[strum(to_string = "{name}, as in {part},")]
    Operation { name: String, part: String },
    #[strum(to_string = "a function applied directly to another, as in {part},")]
    Nesting { part: String },
    #[strum(to_string = "{part}, whose argument or value is irrational,")]
    Irrational { part: String },
}

/// Why a part of an equation has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Undefined {
    #[error("it divides by zero")]
    DivisionByZero,
    #[error("0 has only positive powers")]
    PowerOfZero,
    #[error("it is an even root of a negative number")]
    EvenRoot,
    #[error("a negative number has no irrational powers")]
    IrrationalPower,
    #[error("only positive numbers have logarithms")]
    Logarithm,
    #[error("a logarithm cannot have base 1")]
    BaseOne,
    #[error("a root cannot have degree 0")]
    DegreeZero,
    #[error("the argument is outside the function's domain")]
    OutsideDomain,
    #[error("it picks more things than there are")]
    PicksTooMany,
    #[error("it takes whole numbers from 0")]
    NotWhole,
}

/// The value of a side, as well as it can be said.
#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub enum Amount {
    #[strum(to_string = "{0}")]
    Exact(String),
    #[strum(to_string = "about {0}")]
    About(String),
    #[strum(to_string = "more than 10^300")]
    Huge,
    #[strum(to_string = "less than -10^300")]
    HugelyNegative,
    #[strum(to_string = "within 10^-300 of zero")]
    Tiny,
    #[strum(to_string = "hard to estimate")]
    Unknown,
}
