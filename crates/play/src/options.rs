use std::str::FromStr;

use crate::{Error, GameKind, RuleSet, bad_input};

/// Changes to a game's rules or goal. An option that the game does not have is an error.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOptions {
    /// Hip: any game that ends with this many pieces or fewer is a solution. The default is 3.
    pub goal: Option<u8>,
    /// Mathrix: the operations allowed. The default is classic.
    pub rules: Option<RuleSet>,
    /// Mathrix and peg: the cell, such as `d4`, on which the last piece must stand.
    pub finish: Option<String>,
    /// Peg: the cell on which the last peg must have started.
    pub marked: Option<String>,
    /// Hip and peg: the marks that the position is drawn with, as `PIECE,EMPTY` or `PIECE,EMPTY,OFF`.
    pub marks: Option<String>,
}

/// Lists the name and the value of each option that is given. Stores know their job by this list,
/// so a new option goes at its end.
pub fn given_options(options: &GameOptions) -> impl Iterator<Item = (&'static str, String)> {
    // The marks only say how to read a position, and are no part of the puzzle.
    let GameOptions { goal, rules, finish, marked, marks: _ } = options.clone();
    let all = [
        ("goal", goal.map(|goal| goal.to_string())),
        ("rules", rules.map(|rules| rules.to_string())),
        ("finish", finish),
        ("marked", marked),
    ];
    all.into_iter().filter_map(|(name, value)| Some((name, value?)))
}

/// Refuses any option that is given but is not among those that the game takes.
pub(crate) fn accept_only(
    game: GameKind,
    taken: &[&str],
    options: &GameOptions,
) -> Result<(), Error> {
    let Some((name, _)) = given_options(options).find(|(name, _)| !taken.contains(name)) else {
        return Ok(());
    };
    Err(bad_input(match taken {
        [] => format!("{game} has no --{name}"),
        _ => format!("{game} has no --{name}; it takes --{}", taken.join(" and --")),
    }))
}

/// Reads the value of the option `name`, which is a cell or some marks.
pub(crate) fn read_option<T: FromStr<Err = hiptrix_notation::Error>>(
    name: &str,
    value: &Option<String>,
) -> Result<Option<T>, Error> {
    let read = value.as_deref().map(str::parse).transpose();
    read.map_err(|error| bad_input(format!("--{name}: {error}")))
}
