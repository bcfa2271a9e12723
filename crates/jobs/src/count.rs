use std::cmp::Reverse;
use std::path::PathBuf;

use hiptrix_games::{Game, Kernel, Key};
use hiptrix_search::count::{Outcome, Wanted};

use hiptrix_search as search;

use crate::variant::Variant;
use crate::{DEFAULT_MEMORY, Engine, all_cores};

/// What to count, and with what. Only the first three fields change the result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CountOptions {
    /// Also count the winning positions, by a backward sweep that confirms the solutions.
    pub winning: bool,
    /// Also count the solutions after each first move.
    pub by_move: bool,
    /// Also list each class of goal position.
    pub endings: bool,
    /// The default is one per core.
    pub threads: usize,
    /// The cap on memory in bytes, past which data goes to disk. The default is 1 GiB.
    pub memory: u64,
    /// A directory, or a URL of the form `s3://BUCKET/PREFIX`, in which to keep progress, so that the same count can resume.
    pub store: Option<PathBuf>,
    /// Use no vector instructions.
    pub portable: bool,
}

impl Default for CountOptions {
    fn default() -> Self {
        Self {
            winning: false,
            by_move: false,
            endings: false,
            threads: all_cores(),
            memory: DEFAULT_MEMORY,
            store: None,
            portable: false,
        }
    }
}

/// Exact totals. Positions are counted once per symmetry class; games are not reduced.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The positions reachable from the start, the start included.
    pub positions: u64,
    /// The legal moves of one member of each class, summed.
    pub moves: u64,
    /// The sequences of moves from the start until no move is left.
    pub games: u128,
    /// The games that meet the goal.
    pub solutions: u128,
    /// The fewest pieces that any game ends with, whatever the goal.
    pub best: u8,
    /// The positions from which the goal can be reached, if asked for.
    pub winning: Option<u64>,
    /// Most pieces first. Empty layers are left out.
    pub layers: Vec<Layer>,
    /// Every first move, if asked for.
    pub first_moves: Option<Vec<FirstMove>>,
    /// Every class of goal position, most games first, if asked for.
    pub endings: Option<Vec<Ending>>,
}

/// The positions with one number of pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// That number.
    pub pieces: u8,
    /// How many are reachable.
    pub positions: u64,
    /// Their legal moves.
    pub moves: u64,
    /// Those with no move, goal positions included.
    pub dead_ends: u64,
    /// The games whose last position is in this layer.
    pub games_ending: u128,
    /// Those from which the goal can be reached, if asked for.
    pub winning: Option<u64>,
}

/// A move from the start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FirstMove {
    /// Such as `c3-b3`.
    pub notation: String,
    /// The solutions that begin with it.
    pub solutions: u128,
}

/// A symmetry class of goal positions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// One member of the class.
    pub position: String,
    /// The games that end in any member.
    pub games: u128,
}

impl CountOptions {
    pub(crate) fn wanted(&self) -> Wanted {
        Wanted { backward_sweep: self.winning || self.by_move, endings: self.endings }
    }

    pub(crate) fn kernel(&self) -> Kernel {
        self.engine().kernel()
    }

    pub(crate) fn engine(&self) -> Engine {
        let Self { threads, memory, portable, ref store, .. } = *self;
        Engine { threads, memory, store: store.clone(), portable }
    }

    pub(crate) fn on(&self, engine: &Engine) -> Self {
        let Engine { threads, memory, store, portable } = engine.clone();
        Self { threads, memory, store, portable, ..*self }
    }
}

pub(crate) fn present(variant: &impl Variant, options: &CountOptions, outcome: &Outcome) -> Count {
    present_with(variant.game(), |position| variant.text(position), options, outcome)
}

pub(crate) fn present_with<G: Game<Move: ToString>>(
    game: &G,
    text: impl Fn(G::Position) -> String,
    options: &CountOptions,
    outcome: &Outcome,
) -> Count {
    let total =
        |field: fn(&search::count::Layer) -> u64| outcome.layers.iter().map(field).sum::<u64>();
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
        moves: total(|layer| layer.moves),
        games: outcome.games,
        solutions: outcome.solutions,
        best: outcome.layers.last().map_or(0, |layer| layer.pieces),
        winning: options.winning.then(|| total(|layer| layer.winning)),
        layers: layers.collect(),
        first_moves: options.by_move.then(|| first_moves(game, outcome)),
        endings: options.endings.then(|| endings(|key| text(game.position(key)), outcome)),
    }
}

fn first_moves(game: &impl Game<Move: ToString>, outcome: &Outcome) -> Vec<FirstMove> {
    let moves = game.legal(game.start()).into_iter().map(|(played, after)| {
        let found = outcome.after_first_move.iter().find(|&&(key, _)| key == game.key(after));
        FirstMove {
            notation: played.to_string(),
            solutions: found.map_or(0, |&(_, solutions)| solutions),
        }
    });
    moves.collect()
}

fn endings(text: impl Fn(Key) -> String, outcome: &Outcome) -> Vec<Ending> {
    let mut classes = outcome.endings.clone();
    classes.sort_unstable_by_key(|&(key, games)| (Reverse(games), key));
    classes.into_iter().map(|(key, games)| Ending { position: text(key), games }).collect()
}
