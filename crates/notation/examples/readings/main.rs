//! Writes seeded input in many forms, with what it means and what this crate reads, as JSON lines.
//!
//! It builds against the first release too, so that two releases can be compared line by line.

mod boards;
mod lists;

use fastrand::Rng;
use hiptrix_notation::{Error, read_deal, read_pieces, read_removals, read_steps};

/// Input as someone might have saved it, and its clean form.
struct Sample {
    text: String,
    meaning: String,
}

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// Gives the first choice more often than not.
fn mostly<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    if random.bool() { choices[0] } else { pick(random, choices) }
}

fn joined(moves: Result<Vec<impl ToString>, Error>) -> Result<String, Error> {
    Ok(Vec::from_iter(moves?.iter().map(ToString::to_string)).join("\n"))
}

/// Adds, drops or replaces one character.
fn with_slip(random: &mut Rng, text: &str) -> String {
    let mut chars = Vec::from_iter(text.chars());
    let start = random.usize(..=chars.len());
    let end = chars.len().min(start + random.usize(..2));
    let slip = random
        .choice("x.o#-017acq ,;/\n:()=".bytes())
        .map(char::from)
        .filter(|_| random.u8(..4) > 0);
    chars.splice(start..end, slip);
    String::from_iter(chars)
}

fn main() {
    let count = std::env::args().nth(1).map_or(1000, |count| count.parse().expect("a number"));
    for seed in 0..count {
        let random = &mut Rng::with_seed(seed);
        let kind = pick(random, &["pieces", "deal", "steps", "removals"]);
        let Sample { text, meaning } = match kind {
            "pieces" => boards::pieces(random),
            "deal" => boards::deal(random),
            "steps" => lists::steps(random),
            _ => lists::removals(random),
        };
        let text = text.replace('\n', mostly(random, &["\n", "\r\n", "\r", "\n\n", " \n"]));
        let text = mostly(random, &["T", "T\n", "\u{FEFF}T", "```\nT\n```"]).replace('T', &text);
        let has_slip = random.u8(..5) == 0;
        let text = if has_slip { with_slip(random, &text) } else { text };
        let reading = match kind {
            "pieces" => read_pieces(&text).map(|grid| grid.to_string()),
            "deal" => read_deal(&text).map(|grid| grid.to_string()),
            "steps" => joined(read_steps(&text)),
            _ => joined(read_removals(&text)),
        };
        let error = reading.as_ref().err().map(Error::to_string);
        println!(
            "{}",
            serde_json::json!({ "kind": kind, "text": text, "meaning": meaning, "has_slip": has_slip, "reading": reading.ok(), "error": error })
        );
    }
}
