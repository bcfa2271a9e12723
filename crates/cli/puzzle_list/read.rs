//! Reading a list. People edit these files, so any field may be missing or hold anything at all.

use std::path::Path;

use hiptrix_jobs::RunOptions;
use hiptrix_jobs::solve::{SolveOptions, solve};
use hiptrix_play::{GameKind, GameOptions, Puzzle, RuleSet, Start, Verdict};
use hiptrix_print::Item;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Listed;
use crate::error::{Error, bad_input};
use crate::{calendar, input};

const MOST_BYTES: usize = 16 << 20;

/// Reads a file of JSON, which may hold several documents one after another.
pub fn read(path: &Path) -> Result<Vec<Listed>, Error> {
    let text = input::read_up_to(path, MOST_BYTES)?;
    let refuse = |cause: String| bad_input(format!("{}: {cause}", path.display()));
    let mut listed = Vec::new();
    for document in serde_json::Deserializer::from_str(&text).into_iter::<Value>() {
        let document = document
            .map_err(|cause| refuse(format!("it is not JSON from `generate --json`: {cause}")))?;
        // A user may keep the whole of what `generate` or `export` wrote, or only its list.
        let entries = document.as_array().or(document["puzzles"].as_array());
        for entry in entries.ok_or_else(|| refuse("it has no list of puzzles".to_owned()))? {
            let number = listed.len() + 1;
            listed
                .push(checked(entry).map_err(|cause| refuse(format!("puzzle {number}: {cause}")))?);
        }
    }
    Ok(listed)
}

/// Reads the words that name one puzzle: an id, a game and an id, or a game and a position.
pub fn named(
    words: &[String],
    game: Option<GameKind>,
    rules: Option<RuleSet>,
) -> Result<Listed, Error> {
    let (puzzle, before) = words.split_last().expect("a puzzle is named");
    let id = Start::from_id(puzzle).transpose()?;
    let game = before
        .first()
        .cloned()
        .or(game.or(id.as_ref().map(Start::game)).map(|game| game.to_string()));
    if game.is_none() {
        return Err(bad_input(format!(
            "{puzzle} is not a puzzle's id; before a position, write hip or mathrix"
        )));
    }
    let rules = rules.or(id.as_ref().and_then(Start::rules));
    checked(&json!({ "game": game, "position": puzzle, "rules": rules }))
        .map_err(|cause| bad_input(format!("cannot export this puzzle: {cause}")))
}

/// A field that is blank, or is not text, counts as missing.
fn text(field: &Value) -> Option<&str> {
    field.as_str().map(str::trim).filter(|text| !text.is_empty())
}

fn checked(entry: &Value) -> Result<Listed, Error> {
    let puzzle = puzzle_of(entry)?;
    let start = puzzle.as_start().ok_or_else(|| bad_input("only hip and mathrix are exported"))?;
    let line = winning_line(&puzzle, &entry["line"])?;
    let grade = text(&entry["grade"]).map(str::parse).transpose().map_err(bad_input)?;
    let date = text(&entry["date"]).map(calendar::date).transpose().map_err(bad_input)?;
    // A spreadsheet may have turned the number into a string.
    let score = entry["score"].as_f64().or_else(|| text(&entry["score"])?.parse().ok());
    let item = Item { start, grade, date, line, link: None };
    Ok(Listed { item, score: score.map(|score| score as u64), is_from_an_archive: false })
}

/// An entry may give an id, a game and a position, or both if they agree.
fn puzzle_of(entry: &Value) -> Result<Puzzle, Error> {
    let by_id = text(&entry["id"]).map(Puzzle::from_id).transpose()?;
    let Some((game, position)) = text(&entry["game"]).zip(text(&entry["position"])) else {
        return by_id.ok_or_else(|| bad_input("it needs an id, or a game and a position"));
    };
    let rules_of_id = by_id.as_ref().and_then(|puzzle| puzzle.options().rules);
    let rules = text(&entry["rules"]).map(str::parse).transpose().map_err(bad_input)?;
    let options = GameOptions { rules: rules.or(rules_of_id), ..GameOptions::default() };
    let kind =
        game.parse().map_err(|_| bad_input(format!("its game is {game:?}, not hip or mathrix")))?;
    let puzzle = Puzzle::new(kind, Some(position), &options)?;
    if by_id.is_some_and(|other| other.id() != puzzle.id()) {
        return Err(bad_input("its id and its position or rules differ"));
    }
    Ok(puzzle)
}

/// Checks the line that an entry gives, or finds one if it gives none.
fn winning_line(puzzle: &Puzzle, given: &Value) -> Result<Vec<String>, Error> {
    if given.is_null() {
        if let Some(line) = puzzle.graded_line() {
            return Ok(line);
        }
        let solution = solve(puzzle, &SolveOptions::default(), &RunOptions::default())?;
        if solution.solvable != Some(true) {
            return Err(bad_input("it cannot be solved"));
        }
        return Ok(solution.line.into_iter().map(|turn| turn.notation).collect());
    }
    let line: Vec<String> =
        Vec::deserialize(given).map_err(|_| bad_input("its line is not a list of moves"))?;
    match puzzle.check(&line.join("\n"))? {
        Verdict { solved: true, line: with_cells, .. } => Ok(with_cells.unwrap_or(line)),
        _ => Err(bad_input("its line does not win")),
    }
}
