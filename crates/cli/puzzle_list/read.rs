use std::path::Path;

use hiptrix_jobs::solve::{SolveOptions, solve};
use hiptrix_play::{GameOptions, Puzzle};
use hiptrix_print::Item;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::write::Listed;
use crate::error::{Error, bad_input};
use crate::{calendar, input};

const MOST_BYTES: usize = 16 << 20;

/// People edit these files, so a field may hold anything at all.
#[derive(Deserialize)]
#[serde(untagged)]
enum Edited<T> {
    Expected(T),
    Other(IgnoredAny),
}

impl<T> Edited<T> {
    fn expected(self) -> Option<T> {
        match self {
            Self::Expected(value) => Some(value),
            Self::Other(_) => None,
        }
    }
}

/// A user may keep the whole of what `generate` or `export` wrote, or only its list.
#[derive(Deserialize)]
#[serde(untagged)]
enum Document {
    Bare(Vec<Edited<EditedEntry>>),
    Whole { puzzles: Vec<Edited<EditedEntry>> },
}

type EditedText = Option<Edited<String>>;

#[derive(Default, Deserialize)]
struct EditedEntry {
    id: EditedText,
    game: EditedText,
    position: EditedText,
    rules: EditedText,
    grade: EditedText,
    date: EditedText,
    score: Option<Edited<Score>>,
    line: Option<Edited<Vec<String>>>,
}

/// A spreadsheet may have turned the number into a string.
#[derive(Deserialize)]
#[serde(untagged)]
enum Score {
    Number(f64),
    Text(String),
}

/// Reads a file of JSON, which may hold several documents one after another.
pub fn read(path: &Path) -> Result<Vec<Listed>, Error> {
    let text = input::read_up_to(path, MOST_BYTES)?;
    let refuse = |cause: String| bad_input(format!("{}: {cause}", path.display()));
    let mut listed = Vec::new();
    // A `Value` keeps the last of a repeated field, as JavaScript does. A struct would refuse it.
    for document in serde_json::Deserializer::from_str(&text).into_iter::<Value>() {
        let document = document
            .map_err(|cause| refuse(format!("it is not JSON from `generate --json`: {cause}")))?;
        let Ok(Document::Bare(puzzles) | Document::Whole { puzzles }) =
            Document::deserialize(document)
        else {
            return Err(refuse("it has no list of puzzles".to_owned()));
        };
        for entry in puzzles {
            let number = listed.len() + 1;
            let checked = entry.expected().unwrap_or_default().checked();
            listed.push(checked.map_err(|cause| refuse(format!("puzzle {number}: {cause}")))?);
        }
    }
    Ok(listed)
}

/// A field that is blank, or is not text, counts as missing.
fn text(field: &EditedText) -> Option<&str> {
    let Some(Edited::Expected(text)) = field else { return None };
    Some(text.trim()).filter(|text| !text.is_empty())
}

impl EditedEntry {
    fn checked(self) -> Result<Listed, Error> {
        let puzzle = self.puzzle()?;
        let start =
            puzzle.as_start().ok_or_else(|| bad_input("only hip and mathrix are exported"))?;
        let line = winning_line(&puzzle, self.line)?;
        let grade = text(&self.grade).map(str::parse).transpose().map_err(bad_input)?;
        let date = text(&self.date).map(calendar::date).transpose().map_err(bad_input)?;
        let score = self.score.and_then(Edited::expected).and_then(|score| match score {
            Score::Number(number) => Some(number),
            Score::Text(text) => text.trim().parse().ok(),
        });
        let item = Item { start, grade, date, line, link: None };
        Ok(Listed { item, score: score.map(|score| score as u64) })
    }

    /// An entry may give an id, a game and a position, or both if they agree.
    fn puzzle(&self) -> Result<Puzzle, Error> {
        let by_id = text(&self.id).map(Puzzle::from_id).transpose()?;
        let Some((game, position)) = text(&self.game).zip(text(&self.position)) else {
            return by_id.ok_or_else(|| bad_input("it needs an id, or a game and a position"));
        };
        let rules_of_id = by_id.as_ref().and_then(|puzzle| puzzle.options().rules);
        let rules =
            text(&self.rules).map(str::parse).transpose().map_err(bad_input)?.or(rules_of_id);
        let options = GameOptions { rules, ..GameOptions::default() };
        let kind = game
            .parse()
            .map_err(|_| bad_input(format!("its game is {game:?}, not hip or mathrix")))?;
        let puzzle = Puzzle::new(kind, Some(position), &options)?;
        if by_id.is_some_and(|other| other.id() != puzzle.id()) {
            return Err(bad_input("its id and its position or rules differ"));
        }
        Ok(puzzle)
    }
}

/// Checks the line that an entry gives, or finds one if it gives none.
fn winning_line(puzzle: &Puzzle, given: Option<Edited<Vec<String>>>) -> Result<Vec<String>, Error> {
    let Some(given) = given else {
        let solution =
            solve(puzzle, &SolveOptions::default(), &hiptrix_jobs::RunOptions::default())?;
        if solution.solvable != Some(true) {
            return Err(bad_input("it cannot be solved"));
        }
        return Ok(solution.line.into_iter().map(|turn| turn.notation).collect());
    };
    let line = given.expected().ok_or_else(|| bad_input("its line is not a list of moves"))?;
    if !puzzle.check(&line.join("\n"))?.solved {
        return Err(bad_input("its line does not win"));
    }
    Ok(line)
}
