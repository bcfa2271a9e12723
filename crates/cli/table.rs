//! One table, written as aligned text or CSV.

use hiptrix_notation::rounded;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::output::grouped;

/// What stands in one row of one column. Text is aligned left, and a number right.
pub enum Field {
    Text(String),
    Number(u128),
    /// This may be negative, which text would be guarded against as a formula.
    Real(f64),
    /// People are shown the nine digits of it that are true.
    Chance(f64),
}

impl Field {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    /// The field is empty if there is no text.
    pub fn optional(text: Option<impl ToString>) -> Self {
        text.map_or(Self::text(""), Self::text)
    }

    pub fn number(number: impl Into<u128>) -> Self {
        Self::Number(number.into())
    }

    pub fn list(items: &[String]) -> Self {
        Self::Text(items.join("; "))
    }

    /// Takes the named fields from a result's JSON. A puzzle's facts count as fields of the puzzle.
    pub fn of_json(result: impl Serialize, names: &[&str]) -> Vec<Self> {
        let object = json!(result);
        let field = |&name: &&str| match object.get(name).unwrap_or(&object["facts"][name]) {
            Value::Array(list) => {
                Self::list(&Vec::from_iter(list.iter().flat_map(String::deserialize)))
            }
            Value::Bool(is_true) => Self::text(is_true),
            other => other.as_f64().map_or_else(|| Self::optional(other.as_str()), Self::Real),
        };
        names.iter().map(field).collect()
    }

    pub fn shown(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => grouped(*number),
            Self::Real(number) => number.to_string(),
            Self::Chance(chance) => match rounded(*chance, 9) {
                plain if plain == 0.0 || plain >= 1e-4 => plain.to_string(),
                _ => format!("{chance:.8e}"),
            },
        }
    }
}

pub struct Table {
    /// The names of the CSV columns.
    columns: Vec<&'static str>,
    rows: Vec<Vec<Field>>,
}

impl Table {
    pub fn new<const N: usize>(
        columns: [&'static str; N],
        rows: impl IntoIterator<Item = [Field; N]>,
    ) -> Self {
        Self { columns: columns.into(), rows: rows.into_iter().map(Vec::from).collect() }
    }

    pub fn of_one_row(named: impl IntoIterator<Item = (&'static str, Field)>) -> Self {
        let (columns, row) = named.into_iter().unzip();
        Self { columns, rows: vec![row] }
    }

    /// Gives each result a row, with these fields of its JSON.
    pub fn of_json(columns: &[&'static str], results: impl IntoIterator<Item: Serialize>) -> Self {
        let rows = results.into_iter().map(|result| Field::of_json(result, columns));
        Self { columns: columns.into(), rows: rows.collect() }
    }

    /// Leaves out the column with this name.
    pub fn without(mut self, name: &str) -> Self {
        let column =
            self.columns.iter().position(|&other| other == name).expect("it has the column");
        self.columns.remove(column);
        self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn csv(&self) -> Vec<u8> {
        let header = Vec::from_iter(self.columns.iter().map(Field::text));
        [&header].into_iter().chain(&self.rows).flat_map(|row| csv_row(row)).collect()
    }

    pub fn text(&self) -> String {
        let mut lines =
            vec![self.columns.iter().map(|name| name.replace('_', " ")).collect::<Vec<_>>()];
        lines.extend(self.rows.iter().map(|row| row.iter().map(Field::shown).collect()));
        for column in 0..self.columns.len() {
            let width = lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
            let is_text = matches!(self.rows.first().map(|row| &row[column]), Some(Field::Text(_)));
            for field in lines.iter_mut().map(|line| &mut line[column]) {
                *field =
                    if is_text { format!("{field:<width$}") } else { format!("{field:>width$}") };
            }
        }
        lines.iter().map(|line| format!("{}\n", line.join("  ").trim_end())).collect()
    }
}

/// Writes one line of CSV.
pub fn csv_row(fields: &[Field]) -> Vec<u8> {
    let escaped = |field: &Field| match field {
        Field::Text(text) => without_formulas(text),
        Field::Number(number) => number.to_string(),
        Field::Real(number) => number.to_string(),
        Field::Chance(chance) => json!(chance).to_string(),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(fields.iter().map(escaped)).expect("memory can be written to");
    writer.into_inner().expect("memory can be written to")
}

/// A spreadsheet runs a cell that begins with one of four signs, but not after a space. Where it
/// parts cells by semicolons or tabs, it ignores our quotes, so a cell may begin inside a field.
fn without_formulas(text: &str) -> String {
    let defused = |cell: &str| {
        let is_formula = cell.trim_start_matches('"').starts_with(['=', '+', '-', '@']);
        if is_formula { format!(" {cell}") } else { cell.to_owned() }
    };
    text.split_inclusive([';', '\t', '\n', '\r']).map(defused).collect()
}
