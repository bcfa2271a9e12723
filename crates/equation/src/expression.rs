use strum::{Display, IntoStaticStr, VariantArray};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Equation {
    pub left: Expression,
    pub right: Expression,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expression {
    Coin(u8),
    Unary(Unary, Box<Expression>),
    Binary(Binary, Box<Expression>, Box<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Abs,
    Sqrt,
    Factorial,
    Log,
    Alog,
    Ln,
    Exp,
    Trig(Trig),
    Floor,
    Ceil,
    Sign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trig {
    pub ratio: Ratio,
    pub hyperbolic: bool,
    pub inverse: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Ratio {
    Sin,
    Cos,
    Tan,
    Cot,
    Sec,
    Csc,
}

/// A base or a degree is the first operand. `Display` gives the name of the operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Binary {
    #[strum(to_string = "a sum")]
    Add,
    #[strum(to_string = "a difference")]
    Subtract,
    #[strum(to_string = "a product")]
    Multiply,
    #[strum(to_string = "a quotient")]
    Divide,
    #[strum(to_string = "a power")]
    Power,
    #[strum(to_string = "C")]
    Choose,
    #[strum(to_string = "P")]
    Permute,
    #[strum(to_string = "log with a base")]
    LogBase,
    #[strum(to_string = "root")]
    Root,
}

impl Equation {
    /// Lists the coins in the order written.
    pub fn coins(&self) -> Vec<u8> {
        let coin =
            |part: &Expression| if let Expression::Coin(coin) = part { Some(*coin) } else { None };
        self.parts().filter_map(coin).collect()
    }

    /// Every subexpression of both sides, each after its operands.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Expression> {
        let mut waiting = vec![&self.left, &self.right];
        let mut parts = Vec::new();
        while let Some(part) = waiting.pop() {
            parts.push(part);
            match part {
                Expression::Coin(_) => {}
                Expression::Unary(_, operand) => waiting.push(operand),
                Expression::Binary(_, first, second) => waiting.extend([&**first, second]),
            }
        }
        parts.into_iter().rev()
    }
}

impl Unary {
    pub fn of(self, operand: Expression) -> Expression {
        Expression::Unary(self, Box::new(operand))
    }
}

impl Binary {
    pub fn of(self, first: Expression, second: Expression) -> Expression {
        Expression::Binary(self, Box::new(first), Box::new(second))
    }
}
