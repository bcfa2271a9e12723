//! Moves and hints, in a game that is played forward or planned from the end.

use hiptrix_play::{Backward, Hint, HintLevel, Played, Puzzle};
use serde::{Deserialize, Serialize};

use crate::Outcome;

/// A position that a player has reached in the puzzle with this id.
#[derive(Clone, Deserialize)]
pub struct Situation {
    id: String,
    position: String,
    backward: bool,
}

#[derive(Serialize)]
pub struct Step {
    #[serde(flatten)]
    played: Played,
    /// These coins show that the game is lost.
    stranded: Vec<String>,
}

enum Table {
    Forward(Puzzle),
    Backward(Backward),
}

impl Situation {
    pub fn play(&self, written: &str) -> Outcome<Step> {
        let played = match self.table()? {
            Table::Forward(puzzle) => puzzle.play(written),
            Table::Backward(plan) => plan.play(written),
        }?;
        let stranded = match self.after(&played).table()? {
            Table::Forward(puzzle) => puzzle.stranded(),
            Table::Backward(plan) => plan.stranded(),
        };
        Ok(Step { played, stranded: stranded.iter().map(ToString::to_string).collect() })
    }

    /// Stops before the first move that is illegal.
    pub fn replay(mut self, moves: &[String]) -> Vec<Step> {
        let play = |written: &String| {
            let step = self.play(written).ok()?;
            self = self.after(&step.played);
            Some(step)
        };
        moves.iter().map_while(play).collect()
    }

    pub fn hint(&self, level: HintLevel) -> Outcome<Hint> {
        Ok(match self.table()? {
            Table::Forward(puzzle) => puzzle.hint(level),
            Table::Backward(plan) => plan.hint(level),
        })
    }

    fn after(&self, played: &Played) -> Self {
        Self { position: played.position.clone(), ..self.clone() }
    }

    fn table(&self) -> Outcome<Table> {
        let puzzle = Puzzle::from_id(&self.id)?;
        Ok(if self.backward {
            Table::Backward(Backward::new(&puzzle, &self.position)?)
        } else {
            Table::Forward(Puzzle::new(puzzle.kind(), Some(&self.position), &puzzle.options())?)
        })
    }
}
