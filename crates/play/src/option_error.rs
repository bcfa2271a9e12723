use std::ops::RangeInclusive;

use hiptrix_notation::{grouped, listed};

use crate::GameKind;

/// Why an option cannot be used. Each is known by the name of its field, such as `max_pieces`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.worded(|name| format!("`{name}`")))]
#[non_exhaustive]
pub enum OptionError {
    /// The option is for other games. This one has only those that are `taken`.
    Foreign {
        game: GameKind,
        option: &'static str,
        taken: &'static [&'static str],
    },
    OutOfRange {
        option: &'static str,
        range: RangeInclusive<u64>,
        given: u64,
    },
    /// The first option means nothing without the second.
    Needs(&'static str, &'static str),
    /// The two options exclude each other.
    Conflict(&'static str, &'static str),
}

impl OptionError {
    /// Refuses the first option that is given but not `taken`. `options` pairs each name with
    /// whether it is given.
    pub fn check_taken(
        game: GameKind,
        taken: &'static [&'static str],
        options: &[(&'static str, bool)],
    ) -> Result<(), Self> {
        let foreign = options.iter().find(|(name, is_given)| *is_given && !taken.contains(name));
        foreign.map_or(Ok(()), |&(option, _)| Err(Self::Foreign { game, option, taken }))
    }

    pub fn check_range(
        option: &'static str,
        range: RangeInclusive<u64>,
        given: impl Into<u64>,
    ) -> Result<(), Self> {
        let given = given.into();
        if range.contains(&given) { Ok(()) } else { Err(Self::OutOfRange { option, range, given }) }
    }

    /// Words the error. `spell` writes an option's name in the way that the reader typed it.
    pub fn worded(&self, spell: fn(&str) -> String) -> String {
        match self {
            Self::Foreign { game, option, taken } => {
                let taken = Vec::from_iter(taken.iter().map(|name| spell(name)));
                format!("{game} has no {} here, only {}", spell(option), listed(&taken, "and"))
            }
            Self::OutOfRange { option, range, given } => {
                let [least, most, given] = [*range.start(), *range.end(), *given].map(grouped);
                format!("{} runs from {least} to {most}, not {given}", spell(option))
            }
            Self::Needs(option, other) => format!("{} needs {}", spell(option), spell(other)),
            Self::Conflict(option, other) => {
                format!("{} cannot be used with {}", spell(option), spell(other))
            }
        }
    }
}
