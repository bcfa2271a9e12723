//! The facts about a rule set that let deals be merged. They are read from its table.

use super::lane::Field;
use crate::VALUES;
use crate::census::signature::coins;

/// What a cell holds: a 3, a 5, or a coin of a free cell. In a triple, that is known by its field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coin<T> {
    Three,
    Five,
    Free(T),
}

impl Coin<Field> {
    fn of(value: u8) -> Self {
        match value {
            0 | 1 => Self::Free(Field::Low),
            2 => Self::Free(Field::Two),
            3 => Self::Three,
            4 => Self::Free(Field::Four),
            _ => Self::Five,
        }
    }

    /// Forgets whether an even coin is a 2 or a 4.
    fn kind(self) -> Self {
        match self {
            Self::Free(Field::Two | Field::Four) => Self::Free(Field::Even),
            other => other,
        }
    }
}

pub(super) struct Structure {
    /// Two coins of one kind always make an equation. This says whether two of different kinds do.
    pub unlike_pairs_work: bool,
    /// A triple is an equation unless it fits one of these.
    pub refused_triples: Vec<[Coin<Field>; 3]>,
}

impl Structure {
    /// Gives `None` unless every string of four to `longest` coins is an equation, the kinds of a
    /// pair decide it, and no triple tells 0 from 1.
    pub fn of(longest: usize, is_equation: &dyn Fn(&[u8]) -> bool) -> Option<Self> {
        let strings = |length: usize| {
            (0..VALUES.pow(length as u32)).map(move |code| coins(code, length)[..length].to_vec())
        };
        let unlike_pairs_work = is_equation(&[3, 5]);
        let kinds_decide = |pair: Vec<u8>| {
            let is_alike = Coin::of(pair[0]).kind() == Coin::of(pair[1]).kind();
            is_equation(&pair) == (is_alike || unlike_pairs_work)
        };
        if !(strings(2).all(kinds_decide)
            && (4..=longest).flat_map(strings).all(|s| is_equation(&s)))
        {
            return None;
        }

        let judged: Vec<([Coin<Field>; 3], bool)> = strings(3)
            .map(|triple| ([0, 1, 2].map(|place| Coin::of(triple[place])), is_equation(&triple)))
            .collect();
        let mut refused_triples = Vec::new();
        for &(triple, _) in judged.iter().filter(|&&(_, works)| !works) {
            if judged.contains(&(triple, true)) {
                return None;
            }
            let kinds = triple.map(Coin::kind);
            let is_doubtful =
                judged.iter().any(|&(other, works)| works && other.map(Coin::kind) == kinds);
            let refused = if is_doubtful { triple } else { kinds };
            if !refused_triples.contains(&refused) {
                refused_triples.push(refused);
            }
        }
        Some(Self { unlike_pairs_work, refused_triples })
    }
}
