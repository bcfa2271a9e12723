//! The ways to come by a puzzle.

use hiptrix_play::{
    AsOptionalText, AsText, GameKind, GameOptions, GenerateRequest, Grade, Puzzle, RuleSet,
    SMALL_BOARD, Size, Start, solvable_deal,
};
use serde::Serialize;

use crate::Outcome;

/// A full deal would take a slow phone over three seconds to make.
const EXPERT_BOARD: Size = Size { rows: 4, columns: 4 };

#[derive(Serialize)]
pub struct Card {
    id: String,
    #[serde(with = "AsText")]
    game: GameKind,
    position: String,
    #[serde(with = "AsOptionalText")]
    rules: Option<RuleSet>,
}

impl From<Start> for Card {
    fn from(start: Start) -> Self {
        Self {
            id: start.id(),
            game: start.game(),
            position: start.position(),
            rules: start.rules(),
        }
    }
}

fn card_of(puzzle: &Puzzle) -> Outcome<Card> {
    Ok(puzzle.as_start().ok_or("this puzzle has no id")?.into())
}

pub fn with_id(id: &str) -> Outcome<Card> {
    card_of(&Puzzle::from_id(id)?)
}

/// An id, alone or in a link, brings its own game and rules.
pub fn typed(game: GameKind, rules: Option<RuleSet>, text: &str) -> Outcome<Card> {
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    let puzzle = match words.find_map(Start::from_id) {
        Some(start) => Puzzle::from_start(&start?)?,
        None => {
            let options = GameOptions { rules, ..GameOptions::default() };
            Puzzle::new(game, Some(text), &options)?
        }
    };
    card_of(&puzzle.with_a_move()?)
}

pub fn original(game: GameKind) -> Outcome<Card> {
    card_of(&Puzzle::new(game, None, &GameOptions::default())?)
}

pub fn shuffled(seed: u64) -> Card {
    solvable_deal(seed).into()
}

pub fn practice(game: GameKind, grade: Grade, rules: Option<RuleSet>, seed: u64) -> Outcome<Card> {
    let mut request = GenerateRequest::new(game, grade, 1, seed);
    if game == GameKind::Mathrix {
        request.options.rules = rules;
        request.options.board =
            Some(if grade == Grade::Expert { EXPERT_BOARD } else { SMALL_BOARD });
    }
    let start = request.breed_in_a_hurry();
    Ok(start.ok_or_else(|| format!("no {grade} puzzle was found: try again"))?.into())
}
