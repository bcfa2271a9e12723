//! Lists of puzzles in JSON, as `generate` and `export` write them and as people edit them.

use std::path::Path;

use hiptrix::{Error, GameOptions, Puzzle, SolveOptions};
use hiptrix_archive::Daily;
use hiptrix_print::Item;
use serde_json::{Value, json};

use crate::{bad_input, calendar, input};

pub struct Listed {
    pub item: Item,
    score: Option<u64>,
}

impl From<Daily> for Listed {
    fn from(Daily { date, start, grade, score, line }: Daily) -> Self {
        Self {
            item: Item { start, grade: Some(grade), date: Some(date.to_string()), line },
            score: Some(score.into()),
        }
    }
}

impl Listed {
    pub fn document(&self, with_line: bool) -> Value {
        let Item { start, grade, date, line } = &self.item;
        let mut document = json!({
            "id": start.id(),
            "date": date,
            "game": hiptrix_jobs::kind_of(start).to_string(),
            "position": start.position(),
            "rules": start.rules().map(|rules| rules.to_string()),
            "grade": grade.map(|grade| grade.to_string()),
            "score": self.score,
        });
        if with_line {
            document["line"] = json!(line);
        }
        document
    }
}

/// The file may hold several documents one after another, or a bare list.
pub fn read(path: &Path) -> Result<Vec<Listed>, Error> {
    let (text, mut puzzles) = (input::read_up_to(path, 16 << 20)?, Vec::new());
    let refuse = |cause: String| bad_input(format!("{}: {cause}", path.display()));
    for document in serde_json::Deserializer::from_str(&text).into_iter::<Value>() {
        let document = document
            .map_err(|cause| refuse(format!("it is not JSON from `generate --json`: {cause}")))?;
        let list = document.get("puzzles").unwrap_or(&document).as_array();
        for fields in list.ok_or_else(|| refuse("it has no list of puzzles".to_owned()))? {
            puzzles.push(
                one(fields)
                    .map_err(|cause| refuse(format!("puzzle {}: {cause}", puzzles.len() + 1)))?,
            );
        }
    }
    Ok(puzzles)
}

fn one(fields: &Value) -> Result<Listed, Error> {
    let text = |name: &str| fields[name].as_str().map(str::trim).filter(|text| !text.is_empty());
    let by_id = text("id").map(Puzzle::from_id).transpose()?;
    let by_position = text("game").zip(text("position")).map(|(game, position)| {
        let mut options = GameOptions::default();
        let from_id = by_id.as_ref().and_then(|puzzle| hiptrix_jobs::analysis(puzzle).rules());
        options.rules = text("rules").map(str::parse).transpose().map_err(bad_input)?.or(from_id);
        Puzzle::new(
            game.parse()
                .map_err(|_| bad_input(format!("its game is {game:?}, not hip or mathrix")))?,
            Some(position),
            &options,
        )
    });
    let puzzle = match (by_position.transpose()?, by_id) {
        (Some(one), Some(other)) if one.id() != other.id() => {
            return Err(bad_input("its id and its position or rules differ"));
        }
        (one, other) => {
            one.or(other).ok_or_else(|| bad_input("it needs an id, or a game and a position"))?
        }
    };
    let start = hiptrix_jobs::analysis(&puzzle)
        .as_start()
        .ok_or_else(|| bad_input("only hip and mathrix are exported"))?;
    let line = match &fields["line"] {
        Value::Null => puzzle
            .solve(&SolveOptions::default())?
            .line
            .into_iter()
            .map(|turn| turn.notation)
            .collect(),
        line => serde_json::from_value::<Vec<String>>(line.clone())
            .map_err(|_| bad_input("its line is not a list of moves"))?,
    };
    if !puzzle.check(&line.join("\n"))?.solved {
        return Err(bad_input(if fields["line"].is_null() {
            "it cannot be solved"
        } else {
            "its line does not win"
        }));
    }
    let grade = text("grade").map(str::parse).transpose().map_err(bad_input)?;
    let date = text("date")
        .map(calendar::date)
        .transpose()
        .map_err(bad_input)?
        .map(|date| date.to_string());
    let score =
        fields["score"].as_f64().or_else(|| text("score")?.parse().ok()).map(|score| score as u64);
    Ok(Listed { item: Item { start, grade, date, line }, score })
}
