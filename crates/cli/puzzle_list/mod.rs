//! Lists of puzzles, as `export` and the editor's commands write them and as people edit them.

mod read;

use hiptrix_archive::Daily;
use hiptrix_play::{GameKind, GeneratedPuzzle, Puzzle, Solver};
use hiptrix_print::Item;
pub use read::{named, read};
use serde_json::{Value, json};

use crate::error::Error;
use crate::output::Format;
use crate::table::Table;

/// A puzzle of an archive or of a user's list, with its line.
pub struct Listed {
    pub item: Item,
    pub score: Option<u64>,
    is_from_an_archive: bool,
}

impl From<Daily> for Listed {
    fn from(Daily { date, start, grade, score, line }: Daily) -> Self {
        let item = Item { start, grade: Some(grade), date: Some(date), line, link: None };
        Self { item, score: Some(score.into()), is_from_an_archive: true }
    }
}

impl From<GeneratedPuzzle> for Listed {
    fn from(GeneratedPuzzle { start, grade, score, line, .. }: GeneratedPuzzle) -> Self {
        let item = Item { start, grade: Some(grade), date: None, line, link: None };
        Self { item, score: Some(score.into()), is_from_an_archive: false }
    }
}

impl Listed {
    /// Grades a puzzle that a user's list gave with no grade.
    pub fn complete_grade(&mut self) -> Result<(), Error> {
        if self.item.grade.is_none()
            && let Some(grading) = Puzzle::from_start(&self.item.start)?.grade(&Solver::default())?
        {
            (self.item.grade, self.score) = (Some(grading.grade), Some(grading.score.into()));
        }
        Ok(())
    }

    /// An archive may hold any win of a Hip puzzle, with harder squares than its grade needs.
    pub fn with_graded_line(&self) -> Item {
        let is_doubtful = self.is_from_an_archive && self.item.start.game() == GameKind::Hip;
        let graded = is_doubtful.then(|| Puzzle::from_start(&self.item.start).ok()?.graded_line());
        Item {
            line: graded.flatten().unwrap_or_else(|| self.item.line.clone()),
            ..self.item.clone()
        }
    }

    /// Gives the fields that every list has. The line is left out, as only an answer key may show it.
    pub fn entry(&self) -> Value {
        let Item { start, grade, date, .. } = &self.item;
        json!({
            "id": start.id(),
            "date": date.map(|date| date.to_string()),
            "game": start.game(),
            "position": start.position(),
            "rules": start.rules(),
            "grade": grade,
            "score": self.score,
        })
    }
}

/// Prints days of the calendar. `text` is what a person reads.
pub fn print_days(entries: &[Value], text: String, format: Format) -> Result<(), Error> {
    let columns = ["date", "game", "grade", "score", "id", "position", "rules"];
    format.print(json!({ "puzzles": entries }), Table::of_json(&columns, entries), text)
}
