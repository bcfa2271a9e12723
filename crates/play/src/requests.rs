//! The requests that the browser and the HTTP API share. Their fields are the JSON of both.

use serde::{Deserialize, Serialize};

use crate::{
    GameKind, GenerateRequest, Grade, HintLevel, RuleSet, SMALL_BOARD, Situation, Size, Start,
};

/// An expert practice deal has this size, as a full one would take a slow phone over three seconds.
const EXPERT_BOARD: Size = Size { rows: 4, columns: 4 };

#[derive(Deserialize)]
pub struct MoveRequest {
    #[serde(flatten)]
    pub situation: Situation,
    /// Such as `c3-b3` or `5-4=1 [e4]`.
    #[serde(rename = "move")]
    pub notation: String,
}

#[derive(Deserialize)]
pub struct HintRequest {
    #[serde(flatten)]
    pub situation: Situation,
    #[serde(rename = "step")]
    pub level: HintLevel,
    /// The puzzle that the player began with.
    pub id: Option<Start>,
}

/// Asks for one new puzzle, for a player who is waiting.
#[derive(Deserialize)]
pub struct PracticeRequest {
    pub game: GameKind,
    pub grade: Grade,
    /// Hip ignores this.
    pub rules: Option<RuleSet>,
    pub seed: u64,
}

impl PracticeRequest {
    /// Gives `None` if this seed leads to no puzzle of the grade.
    pub fn breed(&self) -> Option<Start> {
        let mut request = GenerateRequest::new(self.game, self.grade, 1, self.seed);
        match self.game {
            GameKind::Hip => {}
            GameKind::Mathrix => {
                request.options.rules = self.rules;
                request.options.board =
                    Some(if self.grade == Grade::Expert { EXPERT_BOARD } else { SMALL_BOARD });
            }
            GameKind::Peg => return None,
        }
        request.breed_in_a_hurry()
    }
}

/// A puzzle with no solution. It spells out what its id holds, so that no reader need decode that.
#[derive(Serialize)]
pub struct Card {
    pub id: Start,
    pub game: GameKind,
    pub position: String,
    pub rules: Option<RuleSet>,
}

impl From<Start> for Card {
    fn from(id: Start) -> Self {
        Self { game: id.game(), position: id.position(), rules: id.rules(), id }
    }
}
