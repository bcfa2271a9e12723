//! One table, written as aligned text or CSV.

use serde_json::Value;

use crate::output::grouped;

pub enum Cell {
    Text(String),
    Number(u128),
}

pub struct Table {
    /// The names of the CSV columns.
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<Cell>>,
}

impl Cell {
    /// A string of digits is a count, except in the columns that hold names.
    pub fn from_json(column: &str, value: &Value) -> Self {
        let text = match value {
            Value::String(text) => text.clone(),
            Value::Null => String::new(),
            Value::Array(items) => {
                items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("; ")
            }
            other => other.to_string(),
        };
        text.parse()
            .ok()
            .filter(|_| !["id", "position", "example"].contains(&column))
            .map_or(Self::Text(text), Self::Number)
    }

    pub fn shown(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => grouped(*number),
        }
    }
}

impl Table {
    /// `rows` is an array of objects.
    pub fn from_json(columns: &[&'static str], rows: &Value) -> Self {
        let row = |row: &Value| {
            columns.iter().map(|&column| Cell::from_json(column, &row[column])).collect()
        };
        Self {
            columns: columns.to_vec(),
            rows: rows.as_array().into_iter().flatten().map(row).collect(),
        }
    }

    pub fn csv(&self) -> Vec<u8> {
        let field = |cell: &Cell| match cell {
            // A spreadsheet would run these as formulas, but not after a space.
            Cell::Text(text) if text.starts_with(['=', '+', '-', '@']) => format!(" {text}"),
            Cell::Text(text) => text.clone(),
            Cell::Number(number) => number.to_string(),
        };
        let mut writer = csv::Writer::from_writer(Vec::new());
        let header = self.columns.iter().map(|name| name.to_string()).collect::<Vec<_>>();
        for record in
            [header].into_iter().chain(self.rows.iter().map(|row| row.iter().map(field).collect()))
        {
            writer.write_record(record).expect("rows are as long as the header");
        }
        writer.into_inner().expect("memory can be written to")
    }

    pub fn text(&self) -> String {
        let mut lines =
            vec![self.columns.iter().map(|name| name.replace('_', " ")).collect::<Vec<_>>()];
        lines.extend(self.rows.iter().map(|row| row.iter().map(Cell::shown).collect()));
        for column in 0..self.columns.len() {
            let width = lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
            let is_text = matches!(self.rows.first().map(|row| &row[column]), Some(Cell::Text(_)));
            for cell in lines.iter_mut().map(|line| &mut line[column]) {
                *cell = if is_text { format!("{cell:<width$}") } else { format!("{cell:>width$}") };
            }
        }
        lines.iter().map(|line| format!("{}\n", line.join("  ").trim_end())).collect()
    }
}
