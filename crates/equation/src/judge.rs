//! Whether an equation is allowed and true, and if not, why.

use crate::exact::{Evaluator, Trouble};
use crate::rules::{BRACKETS, NESTING};
use crate::syntax::is_bare;
use crate::{Equation, Expression, Forbidden, MAX_COINS, Refusal, RuleSet, spell, table};

impl Equation {
    /// Judges the equation that was read from `text`, whose brackets the rules may forbid too.
    pub fn judge_as_written(&self, text: &str, rules: RuleSet) -> Result<(), Refusal> {
        if rules < BRACKETS && !is_bare(text) {
            self.check_operations(rules)?;
            return Err(Refusal::NotAllowed { what: Forbidden::Brackets, rules, needs: BRACKETS });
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
        let operation = |name| Forbidden::Operation { name, part: part.to_string() };
        let what = match part {
            Expression::Unary(unary, _) if unary.needs() < needs(part) => {
                Forbidden::Nesting { part: part.to_string() }
            }
            Expression::Unary(unary, _) => operation(unary.to_string()),
            Expression::Binary(binary, ..) => operation(binary.to_string()),
            Expression::Coin(coin) => operation(coin.to_string()),
        };
        Err(Refusal::NotAllowed { what, rules, needs: needs(part) })
    }

    fn check_truth(&self, rules: RuleSet) -> Result<(), Refusal> {
        let mut evaluator = Evaluator::new(rules);
        let mut side = |side| {
            evaluator.evaluate(side).map_err(|(part, trouble)| match trouble {
                Trouble::Undefined(why) => Refusal::Undefined { part: part.to_string(), why },
                Trouble::Undecided(why) => Refusal::Undecided(format!("in {part}, {why}")),
                Trouble::Irrational => {
                    let what = Forbidden::Irrational { part: part.to_string() };
                    Refusal::NotAllowed { what, rules, needs: RuleSet::Open }
                }
            })
        };
        let left = side(&self.left)?;
        let right = side(&self.right)?;
        let equal = evaluator.equal(&left, &right);
        let (left, right, barely) = evaluator.describe_pair(&left, &right);
        match equal {
            Some(true) => Ok(()),
            Some(false) => Err(Refusal::False { left, right, barely }),
            None => Err(Refusal::Undecided(format!(
                "the sides are {left} and {right}, and it has no proof either way"
            ))),
        }
    }
}
