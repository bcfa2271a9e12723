use hiptrix_notation::Cell;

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
}

/// Refuses any option that is given but is not among those that the game takes.
pub(crate) fn accept_only(
    game: GameKind,
    taken: &[&str],
    options: &GameOptions,
) -> Result<(), Error> {
    let GameOptions { goal, rules, finish, marked } = options;
    let given = [
        ("goal", goal.is_some()),
        ("rules", rules.is_some()),
        ("finish", finish.is_some()),
        ("marked", marked.is_some()),
    ];
    let Some((name, _)) = given.into_iter().find(|(name, given)| *given && !taken.contains(name))
    else {
        return Ok(());
    };
    Err(bad_input(match taken {
        [] => format!("{game} has no --{name}"),
        _ => format!("{game} has no --{name}; it takes --{}", taken.join(" and --")),
    }))
}

/// Reads the value of the option `name` as a cell.
pub(crate) fn read_cell(name: &str, value: Option<&str>) -> Result<Option<Cell>, Error> {
    let cell = value.map(str::parse).transpose();
    cell.map_err(|error| bad_input(format!("--{name}: {error}")))
}
