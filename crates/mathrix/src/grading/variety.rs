//! What makes deals feel alike: the same ending, or the same trick.

use std::cell::RefCell;

use hiptrix_core::{Dice, ones};
use hiptrix_equation::{Binary, Equation, Expression, RuleSet, Unary, simplest_written};
use hiptrix_notation::read_removals;

use crate::VALUES;

/// In a set, no ending and no trick should be in more than so many lines of a hundred.
const MOST_FOR_AN_ENDING: u32 = 40;
const MOST_FOR_A_TRICK: u32 = 60;
/// Fewer deals than this may repeat each other as much as this many may.
pub const SMALLEST_SET: u32 = 5;
/// An ending is a pair of coins, and has one of the first so many bits.
const ENDINGS: usize = VALUES * VALUES;

#[derive(Clone, Copy)]
enum Trick {
    FactorialOfZero,
    FactorialOfThree,
    OtherFactorial,
    RootOfFour,
    OtherRoot,
    TimesZero,
    PowerOfZero,
    OneToAPower,
    OtherPower,
    Function,
}

/// Left to itself, breeding puts each of these into most lines of some grade.
const COMMON: [Trick; 5] = [
    Trick::FactorialOfThree,
    Trick::FactorialOfZero,
    Trick::RootOfFour,
    Trick::TimesZero,
    Trick::Function,
];

/// A set of endings and tricks, with one bit for each.
pub type Features = u64;

impl Trick {
    fn of(expression: &Expression) -> Option<Self> {
        use Expression::Coin;
        Some(match expression {
            Coin(_) | Expression::Unary(Unary::Negate | Unary::Abs, _) => return None,
            Expression::Unary(unary, operand) => match (unary, &**operand) {
                (Unary::Factorial, Coin(0)) => Self::FactorialOfZero,
                (Unary::Factorial, Coin(3)) => Self::FactorialOfThree,
                (Unary::Factorial, _) => Self::OtherFactorial,
                (Unary::Sqrt, Coin(4)) => Self::RootOfFour,
                (Unary::Sqrt, _) => Self::OtherRoot,
                _ => Self::Function,
            },
            Expression::Binary(binary, first, second) => match (binary, &**first, &**second) {
                (Binary::Multiply, Coin(0), _) | (Binary::Multiply, _, Coin(0)) => Self::TimesZero,
                (Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide, ..) => {
                    return None;
                }
                (Binary::Power, _, Coin(0)) => Self::PowerOfZero,
                (Binary::Power, Coin(1), _) => Self::OneToAPower,
                (Binary::Power, ..) => Self::OtherPower,
                _ => Self::Function,
            },
        })
    }

    fn bit(self) -> Features {
        1 << (ENDINGS + self as usize)
    }
}

fn tricks_in(expression: &Expression) -> Features {
    let within = match expression {
        Expression::Coin(_) => 0,
        Expression::Unary(_, operand) => tricks_in(operand),
        Expression::Binary(_, first, second) => tricks_in(first) | tricks_in(second),
    };
    within | Trick::of(expression).map_or(0, Trick::bit)
}

/// Gives the tricks of a string's simplest equation. Breeding asks about the same few very often.
pub(super) fn tricks_of_string(coins: &[u8], rules: RuleSet) -> Features {
    /// Longer strings are rare, and slow to find an equation for.
    const LONGEST: usize = 4;
    thread_local!(static KNOWN: RefCell<Vec<Option<Features>>> = RefCell::default());
    if coins.len() > LONGEST {
        return 0;
    }
    let first = 1 + rules as usize;
    let place = coins.iter().fold(first, |place, &coin| place * (VALUES + 1) + usize::from(coin));
    KNOWN.with_borrow_mut(|known| {
        known.resize(known.len().max(place + 1), None);
        let find = || simplest_written(coins, rules).map_or(0, |equation| tricks_of(&equation));
        *known[place].get_or_insert_with(find)
    })
}

fn tricks_of(equation: &str) -> Features {
    equation.parse().map_or(0, |Equation { left, right }| tricks_in(&left) | tricks_in(&right))
}

fn ending_of(equation: &str) -> Features {
    match equation.parse::<Equation>().map(|equation| equation.coins()).as_deref() {
        Ok(&[one, other]) => {
            1 << (usize::from(one.min(other)) * VALUES + usize::from(one.max(other)))
        }
        _ => 0,
    }
}

/// A line of another game has none. Under `sums`, `1=1` is none either, as most deals must end in it.
pub fn features_of(line: &[String], rules: Option<RuleSet>) -> Features {
    let moves = read_removals(&line.join("\n")).unwrap_or_default();
    let equations = moves.iter().filter_map(|removal| removal.equation.as_deref());
    let ending = equations.clone().next_back().map_or(0, ending_of);
    let unavoidable = if rules == Some(RuleSet::Sums) { ending_of("1=1") } else { 0 };
    equations.fold(ending & !unavoidable, |all, text| all | tricks_of(text))
}

/// Draws two tricks for one candidate to do without. With more, few large deals could be bred.
pub fn tricks_to_shun(dice: &mut Dice) -> Features {
    let mut tricks = COMMON;
    dice.shuffle(&mut tricks);
    tricks[0].bit() | tricks[1].bit()
}

/// How often the deals of a set have each feature.
pub struct Variety {
    deals: u32,
    uses: [u32; Features::BITS as usize],
}

impl FromIterator<Features> for Variety {
    fn from_iter<I: IntoIterator<Item = Features>>(deals: I) -> Self {
        let mut variety = Self { deals: 0, uses: [0; _] };
        deals.into_iter().for_each(|features| variety.add(features));
        variety
    }
}

impl Variety {
    pub fn add(&mut self, features: Features) {
        self.deals += 1;
        ones(features).for_each(|feature| self.uses[feature] += 1);
    }

    /// Says by how many uses the set would be over its shares, with one more deal.
    pub fn excess(&self, features: Features) -> u32 {
        let over = |feature: usize| {
            let share = if feature < ENDINGS { MOST_FOR_AN_ENDING } else { MOST_FOR_A_TRICK };
            (self.uses[feature] + 1)
                .saturating_sub(share * (self.deals + 1).max(SMALLEST_SET) / 100)
        };
        ones(features).map(over).sum()
    }
}
