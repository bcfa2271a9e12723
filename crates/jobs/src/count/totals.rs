//! The numbers that a full count gives. In JSON they are decimal strings, as they outgrow a double.

use std::io;

use hiptrix_core::{Game, Key};
use hiptrix_notation::rounded;
use hiptrix_play::{AsOptionalText, AsText};
use hiptrix_search::count::{Endings, LayerTotals, Outcome};
use serde::{Deserialize, Serialize};

use super::CountOptions;
use crate::Error;

/// Exact totals. Positions are counted once per symmetry class; games are not reduced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Count {
    /// The positions reachable from the start, the start included.
    #[serde(with = "AsText")]
    pub positions: u64,
    /// The positions from which the goal can be reached, if asked for.
    #[serde(default, with = "AsOptionalText", skip_serializing_if = "Option::is_none")]
    pub winning: Option<u64>,
    /// The legal moves of one member of each class, summed.
    #[serde(with = "AsText")]
    pub moves: u64,
    /// The sequences of moves from the start until no move is left.
    #[serde(with = "AsText")]
    pub games: u128,
    /// The games that meet the goal.
    #[serde(with = "AsText")]
    pub solutions: u128,
    /// The probability of winning when each legal move is equally likely, if asked for. Its first nine
    /// digits are true.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
    /// The fewest pieces that any game ends with, whatever the goal.
    pub best: u8,
    /// Most pieces first. Empty layers are left out.
    pub layers: Vec<Layer>,
    /// Every first move, if asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_moves: Option<Vec<FirstMove>>,
    /// Every class of goal position, most games first, if asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub endings: Option<Vec<Ending>>,
    /// Every length that a solution has, shortest first, if asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lengths: Option<Vec<Length>>,
}

/// The positions with one number of pieces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layer {
    /// That number.
    pub pieces: u8,
    /// How many are reachable.
    #[serde(with = "AsText")]
    pub positions: u64,
    /// Their legal moves.
    #[serde(with = "AsText")]
    pub moves: u64,
    /// Those with no move, goal positions included.
    #[serde(with = "AsText")]
    pub dead_ends: u64,
    /// The games whose last position is in this layer.
    #[serde(with = "AsText")]
    pub games_ending: u128,
    /// Those from which the goal can be reached, if asked for.
    #[serde(default, with = "AsOptionalText", skip_serializing_if = "Option::is_none")]
    pub winning: Option<u64>,
}

/// A move from the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FirstMove {
    /// Such as `c3-b3`.
    #[serde(rename = "move")]
    pub notation: String,
    /// The solutions that begin with it.
    #[serde(with = "AsText")]
    pub solutions: u128,
    /// The chance of winning by random play after it, if asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
}

/// A chance is always a number, and so equals itself.
impl Eq for Count {}
impl Eq for FirstMove {}

/// The solutions with one number of moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Length {
    /// That number.
    pub moves: u8,
    /// How many there are.
    #[serde(with = "AsText")]
    pub solutions: u128,
}

/// A symmetry class of goal positions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// One member of the class.
    pub position: String,
    /// The games that end in any member.
    #[serde(with = "AsText")]
    pub games: u128,
}

/// Sums up what the search found, but for the endings.
pub(super) fn sum_up(
    game: &impl Game<Move: ToString>,
    options: &CountOptions,
    outcome: &Outcome,
) -> Count {
    let total = |field: fn(&LayerTotals) -> u64| outcome.layers.iter().map(field).sum::<u64>();
    let layers = outcome.layers.iter().map(|layer| Layer {
        pieces: layer.pieces,
        positions: layer.positions,
        moves: layer.moves,
        dead_ends: layer.dead_ends,
        games_ending: layer.games_ending,
        winning: options.winning.then_some(layer.winning),
    });
    Count {
        positions: total(|layer| layer.positions),
        winning: options.winning.then(|| total(|layer| layer.winning)),
        moves: total(|layer| layer.moves),
        games: outcome.games,
        solutions: outcome.solutions,
        chance: outcome.chance.map(reported),
        best: outcome.layers.last().map_or(0, |layer| layer.pieces),
        layers: layers.collect(),
        first_moves: options.by_move.then(|| first_moves(game, outcome)),
        endings: None,
        lengths: options.by_length.then(|| lengths(game, outcome)),
    }
}

fn lengths(game: &impl Game, outcome: &Outcome) -> Vec<Length> {
    let all: Vec<(u8, u128)> = if game.removes_one_piece_a_move() {
        let top = game.pieces(game.start());
        outcome.layers.iter().map(|layer| (top - layer.pieces, layer.solutions)).collect()
    } else {
        (0..).zip(outcome.by_length.iter().copied()).collect()
    };
    let lengths = all.into_iter().map(|(moves, solutions)| Length { moves, solutions });
    lengths.filter(|length| length.solutions > 0).collect()
}

fn first_moves(game: &impl Game<Move: ToString>, outcome: &Outcome) -> Vec<FirstMove> {
    let moves = game.legal(game.start()).into_iter().map(|(played, after)| {
        let key = game.key(after);
        FirstMove {
            notation: played.to_string(),
            solutions: or_zero(&outcome.after_first_move, key),
            chance: outcome
                .chance
                .map(|_| reported(or_zero(&outcome.chance_after_first_move, key))),
        }
    });
    moves.collect()
}

/// The search lists only the classes that can be won.
fn or_zero<T: Copy + Default>(listed: &[(Key, T)], wanted: Key) -> T {
    listed.iter().find(|&&(key, _)| key == wanted).map_or_else(T::default, |&(_, value)| value)
}

/// Keeps twelve digits, so that a chance such as a half is not written with a tail of nines.
fn reported(chance: f64) -> f64 {
    rounded(chance, 12)
}

/// Words the endings as they are read. `text` writes the position that a key stands for.
pub(super) fn endings<T: Fn(Key) -> String>(
    all: &Endings,
    text: T,
) -> impl Iterator<Item = io::Result<Ending>> + use<T> {
    all.sorted().map(move |ending| ending.map(|(key, games)| Ending { position: text(key), games }))
}

/// Gathers the endings for a caller who wants them all in memory.
pub(super) fn gathered(
    endings: impl Iterator<Item = io::Result<Ending>>,
) -> Result<Vec<Ending>, Error> {
    endings.collect::<Result<_, _>>().map_err(Error::EndingsLost)
}
