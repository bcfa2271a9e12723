//! What the site's pages ask of the rules, as JSON in and JSON out. `.ci/wasm` builds it into
//! `rules.wasm`, and `js/rules/index.js` of the site is the other half.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

#[cfg(target_family = "wasm")]
mod exports;
mod puzzles;
mod situation;

use std::error::Error;

use hiptrix_play::{AsOptionalText, AsText, GameKind, Grade, HintLevel, Puzzle, RuleSet, Solver};
use serde::Deserialize;
use serde_json::{Value, json};

use situation::Situation;

/// The error's text is for the player.
type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    Puzzle {
        id: String,
    },
    /// A position, an id or a link, as a person typed it.
    Read {
        #[serde(with = "AsText")]
        game: GameKind,
        #[serde(with = "AsOptionalText")]
        rules: Option<RuleSet>,
        text: String,
    },
    Original {
        #[serde(with = "AsText")]
        game: GameKind,
    },
    Shuffle {
        seed: u64,
    },
    Practice {
        #[serde(with = "AsText")]
        game: GameKind,
        #[serde(with = "AsText")]
        grade: Grade,
        #[serde(with = "AsOptionalText")]
        rules: Option<RuleSet>,
        seed: u64,
    },
    Move {
        situation: Situation,
        r#move: String,
    },
    Replay {
        situation: Situation,
        moves: Vec<String>,
    },
    Equation {
        equation: String,
        coins: Vec<u8>,
        #[serde(with = "AsText")]
        rules: RuleSet,
    },
    Hint {
        situation: Situation,
        step: HintLevel,
    },
    Par {
        id: String,
    },
}

/// Gives `{"answer": …}` or `{"refusal": "…"}`.
pub fn reply_to(question: &[u8]) -> Vec<u8> {
    let reply = match serde_json::from_slice(question).map_err(Into::into).and_then(answer) {
        Ok(answer) => json!({ "answer": answer }),
        Err(reason) => json!({ "refusal": reason.to_string() }),
    };
    reply.to_string().into()
}

fn answer(question: Question) -> Outcome<Value> {
    Ok(match question {
        Question::Puzzle { id } => json!(puzzles::with_id(&id)?),
        Question::Read { game, rules, text } => json!(puzzles::typed(game, rules, &text)?),
        Question::Original { game } => json!(puzzles::original(game)?),
        Question::Shuffle { seed } => json!(puzzles::shuffled(seed)),
        Question::Practice { game, grade, rules, seed } => {
            json!(puzzles::practice(game, grade, rules, seed)?)
        }
        Question::Move { situation, r#move } => json!(situation.play(&r#move)?),
        Question::Replay { situation, moves } => json!(situation.replay(&moves)),
        Question::Equation { equation, coins, rules } => {
            let verdict = hiptrix_play::check_equation_of(&coins, &equation, rules);
            json!(verdict.map_err(|refusal| refusal.without_rule_sets())?)
        }
        Question::Hint { situation, step } => json!(situation.hint(step)?),
        Question::Par { id } => {
            json!(Puzzle::from_id(&id)?.quick_facts(Solver::default().memory).shortest)
        }
    })
}
