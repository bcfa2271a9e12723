//! Equations as a person would write them, with only the brackets that the parser or the eye needs.

use std::fmt::{self, Display, Formatter};

use super::names::FUNCTIONS;
use crate::{Binary, Equation, Expression, Unary};

/// How tightly the printed form holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grip {
    Sum,
    Product,
    Prefix,
    Power,
    Factorial,
    Closed,
}

impl Expression {
    fn grip(&self) -> Grip {
        match self {
            Self::Binary(Binary::Add | Binary::Subtract, ..) => Grip::Sum,
            Self::Binary(Binary::Multiply | Binary::Divide, ..) => Grip::Product,
            Self::Unary(Unary::Negate | Unary::Sqrt, _) => Grip::Prefix,
            Self::Binary(Binary::Power, ..) => Grip::Power,
            Self::Unary(Unary::Factorial, _) => Grip::Factorial,
            _ => Grip::Closed,
        }
    }

    /// Writes it in brackets, unless it has at least this grip.
    fn held(&self, least: Grip) -> String {
        if self.grip() < least { format!("({self})") } else { self.to_string() }
    }

    /// The same, after an operator, where a minus sign needs brackets too.
    fn following(&self, least: Grip) -> String {
        let text = self.held(least);
        if text.starts_with('-') { format!("({text})") } else { text }
    }

    /// Writes it in brackets, unless it is a coin.
    fn alone(&self) -> String {
        if let Self::Coin(coin) = self { coin.to_string() } else { format!("({self})") }
    }
}

impl Display for Equation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.left, self.right)
    }
}

impl Display for Expression {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Coin(coin) => write!(f, "{coin}"),
            Self::Unary(unary, operand) => match unary {
                Unary::Negate => write!(f, "-{}", operand.following(Grip::Prefix)),
                Unary::Abs => write!(f, "|{operand}|"),
                Unary::Sqrt => write!(f, "√{}", operand.alone()),
                Unary::Factorial => write!(f, "{}!", operand.held(Grip::Closed)),
                _ => write!(f, "{unary}({operand})"),
            },
            Self::Binary(binary, first, second) => {
                let (sign, first_grip, second_grip) = match binary {
                    Binary::Add => ('+', Grip::Sum, Grip::Product),
                    Binary::Subtract => ('-', Grip::Sum, Grip::Product),
                    Binary::Multiply => ('×', Grip::Product, Grip::Prefix),
                    Binary::Divide => ('÷', Grip::Product, Grip::Prefix),
                    Binary::Power => ('^', Grip::Closed, Grip::Closed),
                    Binary::LogBase => return write!(f, "log_{}({second})", first.alone()),
                    Binary::Choose | Binary::Permute | Binary::Root => {
                        return write!(f, "{binary}({first},{second})");
                    }
                };
                write!(f, "{}{sign}{}", first.held(first_grip), second.following(second_grip))
            }
        }
    }
}

/// The name of the operation.
impl Display for Unary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Negate => "a minus sign",
            Self::Abs => "an absolute value",
            Self::Sqrt => "a square root",
            Self::Factorial => "a factorial",
            Self::Trig(trig) => {
                let prefix = if trig.inverse { "a" } else { "" };
                let suffix = if trig.hyperbolic { "h" } else { "" };
                return write!(f, "{prefix}{}{suffix}", trig.ratio);
            }
            _ => FUNCTIONS.iter().find(|(_, unary)| unary == self).expect("it has a name").0[0],
        })
    }
}
