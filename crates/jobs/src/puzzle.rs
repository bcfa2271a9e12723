use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::error::bad_input;
use crate::{
    Analysis, Count, CountOptions, Error, Grading, RuleSet, Solution, SolveOptions, Start, Verdict,
    games,
};

/// A set of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameKind {
    /// Hip Solitaire.
    Hip,
    /// The Mathrix.
    Mathrix,
    /// Peg solitaire.
    Peg,
}

impl GameKind {
    const ALL: [Self; 3] = [Self::Hip, Self::Mathrix, Self::Peg];

    fn name(self) -> &'static str {
        match self {
            Self::Hip => "hip",
            Self::Mathrix => "mathrix",
            Self::Peg => "peg",
        }
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for GameKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let known = Self::ALL.into_iter().find(|game| game.name().eq_ignore_ascii_case(text));
        known.ok_or_else(|| {
            bad_input(format!("the games are {}", Self::ALL.map(Self::name).join(", ")))
        })
    }
}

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

/// A game, a starting position and a goal.
pub struct Puzzle {
    kind: GameKind,
    pub(crate) options: GameOptions,
    pub(crate) analysis: Arc<dyn Analysis>,
}

impl Puzzle {
    /// Reads a position or an id, in any form that the command line takes. `None` is the game's usual start.
    pub fn new(
        kind: GameKind,
        position: Option<&str>,
        options: &GameOptions,
    ) -> Result<Self, Error> {
        if let Some(start) = position.and_then(Start::from_id).transpose().map_err(bad_input)? {
            if kind_of(&start) != kind {
                return Err(bad_input(format!(
                    "this id is of a {} puzzle, not of {kind}",
                    kind_of(&start)
                )));
            }
            let options = GameOptions { rules: options.rules.or(start.rules()), ..options.clone() };
            return Self::new(kind, Some(&start.position()), &options);
        }
        let analysis: Arc<dyn Analysis> = match kind {
            GameKind::Hip => Arc::new(games::hip::set_up(position, options)?),
            GameKind::Mathrix => Arc::new(games::mathrix::set_up(position, options)?),
            GameKind::Peg => Arc::new(games::peg::set_up(position, options)?),
        };
        Ok(Self { kind, options: options.clone(), analysis })
    }

    /// The puzzle that an id stands for.
    pub fn from_id(id: &str) -> Result<Self, Error> {
        let start = Start::from_id(id).ok_or_else(|| bad_input("this is not a puzzle id"))?;
        Self::new(kind_of(&start.map_err(bad_input)?), Some(id), &GameOptions::default())
    }

    /// A short name that holds the game, the start and the rule set. Peg has none, nor has a changed goal.
    pub fn id(&self) -> Option<String> {
        self.analysis.as_start().map(|start| start.id())
    }

    /// Estimates how hard people find it. `None` if it cannot be solved.
    pub fn grade(&self) -> Result<Option<Grading>, Error> {
        self.analysis.grade()
    }

    /// Which game this is.
    pub fn kind(&self) -> GameKind {
        self.kind
    }

    /// The starting position: its rows, top rank first, joined by `/`.
    pub fn start(&self) -> String {
        self.analysis.start_text()
    }

    /// Counts every position, game and solution, exactly. A count too large for the disk is refused.
    pub fn count(&self, options: &CountOptions) -> Result<Count, Error> {
        options.engine().check_room(self.analysis.needs(options, false))?;
        self.analysis.count(options, &())
    }

    /// Counts only the solutions, by the quickest exact way.
    pub fn count_solutions(&self, options: &CountOptions) -> Result<u128, Error> {
        options.engine().check_room(self.analysis.needs(options, true))?;
        self.analysis.count_solutions(options, &())
    }

    /// Finds a line that reaches the goal, or else one that leaves the fewest pieces.
    pub fn solve(&self, options: &SolveOptions) -> Result<Solution, Error> {
        self.analysis.solve(options, &|_| {})
    }

    /// Replays a list of moves. An illegal move is a verdict; an unreadable list is an error.
    pub fn check(&self, moves: &str) -> Result<Verdict, Error> {
        self.analysis.check(moves)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Puzzle").field(&self.analysis.name()).finish()
    }
}

pub fn kind_of(start: &Start) -> GameKind {
    if matches!(start, Start::Hip(_)) { GameKind::Hip } else { GameKind::Mathrix }
}
