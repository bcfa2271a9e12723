//! Why the rules say no, as a phrase of the catalogue and its values. The page words it.

use hiptrix_equation::{Amount, Forbidden, Refusal, Slip, spell};
use hiptrix_hip::IllegalStep;
use hiptrix_mathrix::{IllegalRemoval, SetupError};
use hiptrix_notation::{Cell, Place};
use hiptrix_play::{Error, IllegalMove};
use serde::Serialize;

#[derive(Serialize)]
pub struct Reason {
    phrase: String,
    values: Vec<(&'static str, Value)>,
    /// A square, or what was taken for one, that the phrase names.
    figure: Option<[Cell; 4]>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Value {
    Text(String),
    /// The page writes its decimal point as the language does.
    Decimal {
        decimal: String,
    },
    Phrase(Reason),
}

impl Reason {
    pub fn new(phrase: impl Into<String>) -> Self {
        Self { phrase: phrase.into(), values: Vec::new(), figure: None }
    }

    pub fn with(self, name: &'static str, text: impl ToString) -> Self {
        self.and(name, Value::Text(text.to_string()))
    }

    fn and(mut self, name: &'static str, value: Value) -> Self {
        self.values.push((name, value));
        self
    }

    fn naming(self, figure: [Cell; 4]) -> Self {
        let [a, b, c, d] = figure;
        Self { figure: Some(figure), ..self.with("corners", format!("{a} {b} {c} {d}")) }
    }

    /// A player never chose a rule set, and sees what they have `written` but would not count its characters.
    pub fn of_equation(refusal: Refusal, written: &str) -> Self {
        match refusal {
            Refusal::TooLong | Refusal::TooDeep | Refusal::TooManyCoins(_) => Self::new("too-long"),
            Refusal::Syntax { .. } if written.trim().is_empty() => Self::new("write-first"),
            Refusal::Syntax { place, problem } => {
                let before = String::from_iter(written.chars().take(place - 1));
                let phrase = if before.trim().is_empty() { "at-the-start" } else { "after" };
                Self::new(phrase).with("before", before.trim()).and("slip", slip(&problem))
            }
            Refusal::OtherCoins { used, wanted } => {
                Self::new("other-coins").with("used", spell(&used)).with("wanted", spell(&wanted))
            }
            Refusal::NotAllowed { what, .. } => match what {
                Forbidden::Brackets => Self::new("forbidden-brackets"),
                Forbidden::Operation { part, .. } => {
                    Self::new("forbidden-operation").with("part", part)
                }
                Forbidden::Nesting { part } => Self::new("forbidden-nesting").with("part", part),
                Forbidden::Irrational { part } => {
                    Self::new("forbidden-irrational").with("part", part)
                }
            },
            Refusal::Undefined { part, why } => {
                let why = Value::Phrase(named("undefined", why.into()));
                Self::new("undefined").with("part", part).and("why", why)
            }
            Refusal::False { left, right, barely } => {
                let phrase = if barely { "is-barely-false" } else { "is-false" };
                Self::new(phrase).and("left", amount(left)).and("right", amount(right))
            }
            Refusal::Undecided(_) => Self::new("cannot-decide"),
            Refusal::NotAnEquationString { coins, .. } => {
                Self::new("true-but-irrational").with("coins", coins)
            }
        }
    }

    /// Only the faults that the boards let a player make have phrases of their own.
    pub fn of_move(illegal: IllegalMove, written: &str) -> Self {
        match illegal {
            IllegalMove::Hip(step) => step.into(),
            IllegalMove::Mathrix(IllegalRemoval::Equation(refusal)) => {
                Self::of_equation(refusal, written)
            }
            _ => Self::new("illegal-move"),
        }
    }
}

fn named(kind: &str, name: &str) -> Reason {
    Reason::new(format!("{kind}-{name}"))
}

fn slip(slip: &Slip) -> Value {
    let reason = named("slip", slip.into());
    Value::Phrase(match slip {
        Slip::Joined(text)
        | Slip::NotACoin(text)
        | Slip::UnknownWord(text)
        | Slip::UnknownSign(text) => reason.with("text", text),
        _ => reason,
    })
}

fn amount(amount: Amount) -> Value {
    Value::Phrase(match amount {
        Amount::Exact(text) => return Value::Text(text),
        Amount::About(decimal) => {
            Reason::new("amount-about").and("number", Value::Decimal { decimal })
        }
        Amount::Huge => Reason::new("amount-huge"),
        Amount::HugelyNegative => Reason::new("amount-hugely-negative"),
        Amount::Tiny => Reason::new("amount-tiny"),
        Amount::Unknown => Reason::new("amount-unknown"),
    })
}

impl From<IllegalStep> for Reason {
    fn from(step: IllegalStep) -> Self {
        match step {
            IllegalStep::OffBoard(_) => Self::new("illegal-move"),
            IllegalStep::NoPiece(cell) => Self::new("is-empty").with("cell", cell),
            IllegalStep::Occupied(cell) => Self::new("is-occupied").with("cell", cell),
            IllegalStep::NotNeighbours(step) => {
                Self::new("not-neighbours").with("from", step.from).with("to", step.to)
            }
            IllegalStep::NeedsCellLeft { corners, left } => {
                Self::new("needs-cell-left").naming(corners).with("cell", left)
            }
            IllegalStep::NotASquare { corners, shape } => named("only-a", shape).naming(corners),
            IllegalStep::MissingCorner { corners, missing } => {
                Self::new("missing-corner").naming(corners).with("cell", missing)
            }
            IllegalStep::NoSquare(cell) => Self::new("no-square").with("cell", cell),
        }
    }
}

impl From<Error> for Reason {
    fn from(mut error: Error) -> Self {
        if let Some(unreadable) = error.unreadable_mut() {
            let flaw = named("flaw", unreadable.flaw.into());
            let (phrase, number, text) = match &unreadable.place {
                Place::Whole => return flaw,
                Place::Line { number, quoted } => ("in-line", number, quoted),
                Place::Row { number, quoted } => ("in-row", number, quoted),
            };
            let place =
                Self::new(phrase).with("number", number).with("text", text.trim_matches('`'));
            return place.and("flaw", Value::Phrase(flaw));
        }
        Self::new(match error {
            Error::NotAnId => "not-an-id",
            Error::MistypedId => "mistyped-id",
            Error::NewerId(_) => "newer-id",
            Error::AlreadyWon => "already-won",
            Error::NoMove => "no-move",
            Error::Mathrix(SetupError::NoCoins) => "flaw-empty",
            Error::Hip(hiptrix_hip::SetupError::NotRectangular(_)) => "flaw-stray-mark",
            _ => "flaw-unclear",
        })
    }
}
