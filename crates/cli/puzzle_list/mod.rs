//! Lists of puzzles, as `export` and the editor's commands write them and as people edit them.

mod read;

use hiptrix_archive::Daily;
use hiptrix_print::Item;
pub use read::read;
use serde::Deserialize;
use serde_json::{Value, json};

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

/// Gives some fields of each entry as a table.
pub fn table<const N: usize>(entries: &[Value], columns: [&'static str; N]) -> Table {
    let field = |value: &Value| match value {
        Value::Array(_) => Field::list(&Vec::deserialize(value).expect("a line is a list of text")),
        Value::Number(number) => Field::text(number),
        text_or_null => Field::optional(text_or_null.as_str()),
    };
    Table::new(columns, entries.iter().map(|entry| columns.map(|name| field(&entry[name]))))
}

/// Prints days of the calendar. `text` is what a person reads.
pub fn print_days(entries: &[Value], text: &str, format: Format) -> Result<(), Error> {
    let columns = ["date", "game", "grade", "score", "id", "position", "rules"];
    match format {
        Format::Json => print_json(&json!({ "puzzles": entries })),
        Format::Csv => print(table(entries, columns).csv()),
        Format::Text => print(text),
    }
}
