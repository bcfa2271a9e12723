//! What the site's pages ask of the rules, as JSON in and JSON out. [`reply_to`] reads a `Question`,
//! which mostly holds one of the requests of `hiptrix_play`, and writes a `Reply`. `.ci/wasm` builds
//! this crate into `rules.wasm`, and the site's `js/rules/index.js` asks the questions. With the
//! feature `make` it becomes `make.wasm`, which answers only the Make page.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

#[cfg(target_family = "wasm")]
mod exports;
#[cfg(feature = "make")]
pub mod make;
mod reason;

use hiptrix_play::{
    Card, Cell, EquationRequest, GameKind, GameOptions, HintRequest, MoveRequest, Played,
    PracticeRequest, Puzzle, RuleSet, Situation, Start, solvable_deal,
};
use qrcodegen::{QrCode, QrCodeEcc};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::reason::Reason;

/// These are enough positions to find the par of the standard start.
const PAR_BUDGET: u64 = 1_000_000;

type Outcome<T> = Result<T, Reason>;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    /// An id stays text here, so that the player hears of a slip in it, and not of bad JSON.
    Puzzle(String),
    Read(Situation),
    Original(GameKind),
    Shuffle {
        seed: u64,
        rules: RuleSet,
    },
    Practice(PracticeRequest),
    Move(MoveRequest),
    Replay {
        situation: Situation,
        moves: Vec<String>,
    },
    Equation(EquationRequest),
    Hint(HintRequest),
    Par(String),
    /// The QR code of a link.
    Code(String),
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Reply<T> {
    Answer(T),
    Refusal(T),
}

/// A legal move, with the coins that then show that the game is lost.
#[derive(Serialize)]
struct Advance {
    #[serde(flatten)]
    played: Played,
    stranded: Vec<Cell>,
}

/// Gives `{"answer": …}` or `{"refusal": …}`.
pub fn reply_to(question: &[u8]) -> Vec<u8> {
    reply_by(answer, question)
}

fn reply_by<Q: DeserializeOwned>(answer: fn(Q) -> Outcome<Vec<u8>>, question: &[u8]) -> Vec<u8> {
    serde_json::from_slice(question)
        .map_err(failure)
        .and_then(answer)
        .or_else(|reason| serde_json::to_vec(&Reply::Refusal(reason)))
        .expect("a reason is plain data")
}

fn answer(question: Question) -> Outcome<Vec<u8>> {
    match question {
        Question::Puzzle(id) => card(&Puzzle::from_id(&id)?),
        Question::Read(situation) => card(&pasted(&situation)?.with_a_move()?),
        Question::Original(game) => card(&Puzzle::new(game, None, &GameOptions::default())?),
        Question::Shuffle { seed, rules } => json(Card::from(solvable_deal(seed, rules))),
        Question::Practice(request) => {
            json(Card::from(request.breed().ok_or_else(|| Reason::new("none-found"))?))
        }
        Question::Move(mut request) => json(advance(&mut request.situation, &request.notation)?),
        Question::Replay { mut situation, moves } => {
            let legal = moves.iter().map_while(|notation| advance(&mut situation, notation).ok());
            json(legal.collect::<Vec<_>>())
        }
        Question::Equation(request) => json(
            request.judge().map_err(|refusal| Reason::of_equation(refusal, &request.equation))?,
        ),
        Question::Hint(request) => {
            json(request.situation.set_up()?.hint(request.id.as_ref(), request.level))
        }
        Question::Par(id) => match Puzzle::from_id(&id)? {
            Puzzle::Hip(game) => json(game.par(PAR_BUDGET)),
            _ => json(None::<u8>),
        },
        Question::Code(link) => {
            let code = QrCode::encode_binary(link.as_bytes(), QrCodeEcc::Low).map_err(failure)?;
            let row = |y| Vec::from_iter((0..code.size()).map(|x| code.get_module(x, y)));
            json(Vec::from_iter((0..code.size()).map(row)))
        }
    }
}

/// No player can cause these faults, or do anything about them.
fn failure<Cause>(_: Cause) -> Reason {
    Reason::new("rules-failed")
}

fn json(answer: impl Serialize) -> Outcome<Vec<u8>> {
    serde_json::to_vec(&Reply::Answer(answer)).map_err(failure)
}

fn card(puzzle: &Puzzle) -> Outcome<Vec<u8>> {
    json(Card::from(puzzle.as_start().ok_or(()).map_err(failure)?))
}

/// If a person has pasted an id, alone or in a link, it brings its own game and rules.
fn pasted(situation: &Situation) -> Outcome<Puzzle> {
    let mut words = situation.position.split(|c: char| !c.is_alphanumeric() && c != '-');
    Ok(match words.find_map(Start::from_id) {
        Some(start) => Puzzle::from_start(&start?)?,
        None => situation.puzzle()?,
    })
}

fn advance(situation: &mut Situation, notation: &str) -> Outcome<Advance> {
    let played =
        situation.set_up()?.play(notation).map_err(|illegal| Reason::of_move(illegal, notation))?;
    situation.position.clone_from(&played.position);
    Ok(Advance { played, stranded: situation.set_up()?.stranded() })
}
