//! Lists of puzzles, as `export` and the editor's commands write them and as people edit them.

mod read;

use hiptrix_archive::Daily;
use hiptrix_print::Item;
pub use read::read;
use serde_json::{Value, json};

use crate::error::Error;
use crate::output::Format;
use crate::table::Table;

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

impl Listed {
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
