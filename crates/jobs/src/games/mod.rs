//! Each game's options and notation.

pub(crate) mod hip;
mod hip_table;
pub(crate) mod mathrix;
pub(crate) mod peg;
mod pieces;

use hiptrix_notation::Cell;

use crate::error::bad_input;
use crate::{Error, GameKind, GameOptions};

/// Refuses any option that is given but not among `known`.
fn accept_only(game: GameKind, known: &[&str], options: &GameOptions) -> Result<(), Error> {
    let GameOptions { goal, rules, finish, marked } = options;
    let given = [
        ("goal", goal.is_some()),
        ("rules", rules.is_some()),
        ("finish", finish.is_some()),
        ("marked", marked.is_some()),
    ];
    match given.into_iter().find(|(name, given)| *given && !known.contains(name)) {
        Some((name, _)) => {
            Err(bad_input(format!("{game} has no --{name}; it takes --{}", known.join(" and --"))))
        }
        None => Ok(()),
    }
}

fn cell_option(name: &str, value: Option<&String>) -> Result<Option<Cell>, Error> {
    value
        .map(|text| text.parse().map_err(|error| bad_input(format!("--{name}: {error}"))))
        .transpose()
}

/// ` --name value`, or nothing.
fn flag(name: &str, value: Option<impl std::fmt::Display>) -> String {
    value.map_or_else(String::new, |value| format!(" --{name} {value}"))
}

/// Such as "a1, b2 or c3".
fn list(cells: &[Cell], conjunction: &str) -> String {
    let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => names.concat(),
    }
}
