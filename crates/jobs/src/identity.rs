//! The line that tells each job from every other.
//!
//! A store records its job's identity, and seeds its checksums with it. So these strings are part of
//! store format 1 and are frozen. They look like command lines, but must not follow a flag that is
//! renamed.

use std::fmt::Display;

use hiptrix_notation::Size;
use hiptrix_play::{GenerateOptions, GenerateRequest, HouseRules, Puzzle};
use hiptrix_search::count::Wanted;

use crate::census::CensusOptions;
use crate::find::{FindOptions, FindRequest};

/// Names a game, its start and its goal, as in `peg xx. --finish c1`.
pub(crate) fn puzzle(puzzle: &Puzzle, house_rules: Option<&HouseRules>) -> String {
    let flags: String =
        puzzle.options().given().map(|(name, given)| value(name, Some(given))).collect();
    format!("{} {}{flags}{}", puzzle.kind(), puzzle.start(), value("house-rules", house_rules))
}

/// Names a game that a user of the library has written.
pub(crate) fn own_game(name: &str, start: u64, bits: u32) -> String {
    format!("own game {name:?} from {start} in {bits} bits")
}

/// The layered count of the game with this name. Endings need no data of their own.
pub(crate) fn layered_count(name: &str, wanted: Wanted) -> String {
    let sweep = flag("winning", wanted.backward_sweep);
    let lengths = flag("by-length", wanted.length_sweep);
    let chance = flag("chance", wanted.chance);
    format!("count {name}{sweep}{lengths}{chance}")
}

/// A game's own way of counting only its solutions.
pub(crate) fn solutions_count(name: &str) -> String {
    format!("count {name} --solutions-only")
}

pub(crate) fn hip_census(board: Size, most_pieces: u8) -> String {
    format!("census hip --board {board} --max-pieces {most_pieces}")
}

/// The options must be normalised.
pub(crate) fn mathrix_census(board: Size, options: &CensusOptions) -> String {
    [
        format!("census mathrix --board {board}"),
        value("rules", options.rules),
        value("sample", options.sample),
        value("seed", options.seed),
        flag("solvable-only", options.solvable_only),
        value("house-rules", options.house_rules.as_ref()),
    ]
    .concat()
}

pub(crate) fn hip_search(request: &FindRequest) -> String {
    let FindRequest { game, board, pieces, options, table } = *request;
    let FindOptions { square_free, symmetric, most_solutions, limit, list, .. } = options;
    [
        format!("find {game} --board {board} --pieces {pieces} --limit {limit}"),
        flag("square-free", square_free),
        value("solutions", options.range()),
        flag("most-solutions", most_solutions),
        flag("table", table),
        flag("symmetric", symmetric),
        flag("list", list),
    ]
    .concat()
}

pub(crate) fn generation(request: &GenerateRequest) -> String {
    let GenerateRequest { game, grade, ref options } = *request;
    let GenerateOptions { count, seed, board, rules, whole_numbers, unique, budget } = *options;
    [
        "generate".to_owned(),
        value("board", board),
        value("budget", budget),
        format!(" --count {count} --game {game} --grade {grade}"),
        value("rules", rules),
        format!(" --seed {seed}"),
        value("whole-numbers", whole_numbers.then_some(true)),
        flag("unique", unique),
        // A job's state says which method it follows. This only keeps the identity as it was.
        " (method 1)".to_owned(),
    ]
    .concat()
}

/// Gives ` --name value`, or nothing.
fn value(name: &str, value: Option<impl Display>) -> String {
    value.map_or_else(String::new, |value| format!(" --{name} {value}"))
}

/// Gives ` --name`, or nothing.
fn flag(name: &str, is_given: bool) -> String {
    if is_given { format!(" --{name}") } else { String::new() }
}
