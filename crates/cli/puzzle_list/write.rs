use hiptrix_archive::Daily;
use hiptrix_play::{AsOptionalText, AsText, Facts, GameKind, Grade, RuleSet};
use hiptrix_print::Item;
use serde::Serialize;

use crate::error::Error;
use crate::output::{Format, print, print_json};
use crate::table::{Field, Table};

/// A puzzle of an archive or of a user's list, with its line.
pub struct Listed {
    pub item: Item,
    pub score: Option<u64>,
}

impl From<Daily> for Listed {
    fn from(Daily { date, start, grade, score, line }: Daily) -> Self {
        let item = Item { start, grade: Some(grade), date: Some(date), line, link: None };
        Self { item, score: Some(score.into()) }
    }
}

#[derive(Serialize)]
pub struct PuzzleList {
    pub puzzles: Vec<Entry>,
}

/// What a list says about one puzzle.
#[derive(Serialize)]
pub struct Entry {
    id: String,
    date: Option<String>,
    #[serde(with = "AsText")]
    game: GameKind,
    position: String,
    #[serde(with = "AsOptionalText")]
    rules: Option<RuleSet>,
    #[serde(with = "AsOptionalText")]
    grade: Option<Grade>,
    score: Option<u64>,
    /// Only an answer key has the line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<String>>,
    /// Only a preview has the reasons for the grade, and the facts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasons: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facts: Option<Facts>,
}

impl From<&Listed> for Entry {
    fn from(Listed { item, score }: &Listed) -> Self {
        Self {
            id: item.start.id(),
            date: item.date.map(|date| date.to_string()),
            game: item.start.game(),
            position: item.start.position(),
            rules: item.start.rules(),
            grade: item.grade,
            score: *score,
            line: None,
            reasons: None,
            facts: None,
        }
    }
}

impl From<&Daily> for Entry {
    fn from(daily: &Daily) -> Self {
        Self::from(&Listed::from(daily.clone()))
    }
}

impl PuzzleList {
    /// The table that `export` writes.
    pub fn export_table(&self) -> Table {
        let rows = self.puzzles.iter().map(|entry| {
            [
                Field::text(&entry.id),
                Field::optional(entry.date.as_ref()),
                Field::text(entry.game),
                Field::text(&entry.position),
                Field::optional(entry.rules),
                Field::optional(entry.grade),
                Field::optional(entry.score),
                Field::list(entry.line.as_deref().unwrap_or_default()),
            ]
        });
        Table::new(["id", "date", "game", "position", "rules", "grade", "score", "line"], rows)
    }

    /// Prints days of the calendar. `text` is what a person reads.
    pub fn print_days(&self, format: Format, text: &str) -> Result<(), Error> {
        match format {
            Format::Json => print_json(self),
            Format::Csv => print(self.calendar_table().csv()),
            Format::Text => print(text),
        }
    }

    fn calendar_table(&self) -> Table {
        let rows = self.puzzles.iter().map(|entry| {
            [
                Field::optional(entry.date.as_ref()),
                Field::text(entry.game),
                Field::optional(entry.grade),
                Field::optional(entry.score),
                Field::text(&entry.id),
                Field::text(&entry.position),
                Field::optional(entry.rules),
            ]
        });
        Table::new(["date", "game", "grade", "score", "id", "position", "rules"], rows)
    }
}
