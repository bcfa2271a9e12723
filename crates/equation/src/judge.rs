//! Whether an equation is allowed and true, and if not, why.

use crate::exact::{Evaluator, Trouble};
use crate::rules::{BRACKETS, NESTING};
use crate::syntax::is_bare;
use crate::{Equation, Expression, MAX_CHARACTERS, MAX_COINS, MAX_DEPTH, RuleSet, spell, table};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("it is longer than {MAX_CHARACTERS} characters")]
    TooLong,
    #[error("it is nested more than {MAX_DEPTH} deep")]
    TooDeep,
    #[error("at character {place}: {problem}")]
    Syntax { place: usize, problem: String },
    #[error("it uses {0} coins, and a string has at most {MAX_COINS}")]
    TooManyCoins(usize),
    #[error("it uses {}, but must use {}, once each and in order from either end", spell(.used), spell(.wanted))]
    OtherCoins { used: Vec<u8>, wanted: Vec<u8> },
    #[error("{what} is not in the {rules} rules; it needs {needs}")]
    NotAllowed { what: String, rules: RuleSet, needs: RuleSet },
    #[error("{part} is undefined: {why}")]
    Undefined { part: String, why: &'static str },
    #[error("the left side is {left} and the right side is {right}")]
    False { left: String, right: String },
    #[error("Hiptrix cannot decide whether it is true: {0}")]
    Undecided(String),
    #[error(
        "it is true, but under the {rules} rules {coins} is not an equation, as it has none whose steps are all fractions or their square roots; it needs open"
    )]
    NotAnEquationString { coins: String, rules: RuleSet },
}

impl Refusal {
    /// Words it for someone who was handed a puzzle, and so never chose a rule set, and who sees
    /// what they have `written` but would not count its characters.
    pub fn for_a_player(&self, written: &str) -> String {
        match self {
            Self::Syntax { .. } if written.trim().is_empty() => {
                "write an equation first, by tapping its signs".to_owned()
            }
            Self::Syntax { place, problem } => {
                let before = String::from_iter(written.chars().take(place - 1));
                match before.trim() {
                    "" => format!("at the start, {problem}"),
                    before => format!("after “{before}”, {problem}"),
                }
            }
            Self::NotAllowed { what, .. } => format!("{what} is not allowed in this puzzle"),
            Self::NotAnEquationString { coins, .. } => format!(
                "it is true, but in this puzzle every step must give a fraction or the square root of one, and {coins} has no such equation"
            ),
            other => other.to_string(),
        }
    }
}

impl Equation {
    /// Judges the equation that was read from `text`, whose brackets the rules may forbid too.
    pub fn judge_as_written(&self, text: &str, rules: RuleSet) -> Result<(), Refusal> {
        if rules < BRACKETS && !is_bare(text) {
            self.check_operations(rules)?;
            let what = "a bracket, or a sign in front of a coin,".to_owned();
            return Err(Refusal::NotAllowed { what, rules, needs: BRACKETS });
        }
        self.judge(rules)
    }

    /// Accepts the equation only if `rules` allows its operations and it is proved true.
    pub fn judge(&self, rules: RuleSet) -> Result<(), Refusal> {
        let coins = self.coins();
        if coins.len() > MAX_COINS {
            return Err(Refusal::TooManyCoins(coins.len()));
        }
        self.check_operations(rules)?;
        self.check_truth(rules)?;
        // Otherwise `check` would allow a move that `count` does not.
        match table::cost(&coins, rules) {
            Some(_) => Ok(()),
            None => Err(Refusal::NotAnEquationString { coins: spell(&coins), rules }),
        }
    }

    /// Names the part that needs the widest rule set, so that the advice is enough.
    fn check_operations(&self, rules: RuleSet) -> Result<(), Refusal> {
        let needs = |part: &Expression| match part {
            Expression::Coin(_) => RuleSet::Sums,
            Expression::Unary(unary, operand)
                if unary.is_function() && operand.is_function_result() =>
            {
                NESTING
            }
            Expression::Unary(unary, _) => unary.needs(),
            Expression::Binary(binary, ..) => binary.needs(),
        };
        let widest = self.parts().min_by_key(|part| std::cmp::Reverse(needs(part)));
        let Some(part) = widest.filter(|part| needs(part) > rules) else { return Ok(()) };
        let name = match part {
            Expression::Unary(unary, _) if unary.needs() < needs(part) => {
                "a function applied directly to another".to_owned()
            }
            Expression::Unary(unary, _) => unary.to_string(),
            Expression::Binary(binary, ..) => binary.to_string(),
            Expression::Coin(coin) => coin.to_string(),
        };
        let what = format!("{name}, as in {part},");
        Err(Refusal::NotAllowed { what, rules, needs: needs(part) })
    }

    fn check_truth(&self, rules: RuleSet) -> Result<(), Refusal> {
        let mut evaluator = Evaluator::new(rules);
        let mut side = |side| {
            evaluator.evaluate(side).map_err(|(part, trouble)| match trouble {
                Trouble::Undefined(why) => Refusal::Undefined { part: part.to_string(), why },
                Trouble::Undecided(why) => Refusal::Undecided(format!("in {part}, {why}")),
                Trouble::Irrational => {
                    let what = format!("{part}, whose argument or value is irrational,");
                    Refusal::NotAllowed { what, rules, needs: RuleSet::Open }
                }
            })
        };
        let left = side(&self.left)?;
        let right = side(&self.right)?;
        let equal = evaluator.equal(&left, &right);
        let (left, right) = evaluator.describe_pair(&left, &right, equal == Some(false));
        match equal {
            Some(true) => Ok(()),
            Some(false) => Err(Refusal::False { left, right }),
            None => Err(Refusal::Undecided(format!(
                "the sides are {left} and {right}, and it has no proof either way"
            ))),
        }
    }
}
