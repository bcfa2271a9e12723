//! A game in progress, as a caller that keeps no state describes it with each request.

use hiptrix_notation::Cell;
use serde::Deserialize;

use crate::{
    Backward, Error, GameKind, GameOptions, Hint, HintLevel, IllegalMove, Played, Puzzle, RuleSet,
    Start, hint,
};

/// A position that a player has reached, with all that is needed to judge a move from it.
#[derive(Clone, Debug, Deserialize)]
pub struct Situation {
    pub game: GameKind,
    /// A position as a person would write it, or an id.
    pub position: String,
    pub rules: Option<RuleSet>,
    /// If The Mathrix is planned from the end, this is the whole deal that the position grows into.
    pub deal: Option<String>,
}

/// A situation that has been read, in its direction of play.
pub enum InPlay {
    Forward(Puzzle),
    Backward(Backward),
}

impl Situation {
    /// Reads the puzzle that is to be solved: the position, or the whole deal of a plan.
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        let options = GameOptions { rules: self.rules, ..GameOptions::default() };
        Puzzle::new(self.game, Some(self.deal.as_ref().unwrap_or(&self.position)), &options)
    }

    pub fn set_up(&self) -> Result<InPlay, Error> {
        Ok(match self.deal {
            None => InPlay::Forward(self.puzzle()?),
            Some(_) => InPlay::Backward(Backward::new(&self.puzzle()?, &self.position)?),
        })
    }
}

impl InPlay {
    pub fn play(&self, notation: &str) -> Result<Played, IllegalMove> {
        match self {
            Self::Forward(puzzle) => puzzle.play(notation),
            Self::Backward(plan) => plan.play(notation),
        }
    }

    /// `whole` is the puzzle that the player began with, if that is known.
    pub fn hint(&self, whole: Option<&Start>, level: HintLevel) -> Hint {
        match self {
            Self::Forward(puzzle) => {
                let whole = whole.and_then(|start| Puzzle::from_start(start).ok());
                hint::hint(puzzle, whole.as_ref(), level)
            }
            Self::Backward(plan) => plan.hint(level),
        }
    }

    /// Finds the coins that show that the game is lost.
    pub fn stranded(&self) -> Vec<Cell> {
        match self {
            Self::Forward(puzzle) => puzzle.stranded(),
            Self::Backward(plan) => plan.stranded(),
        }
    }
}
