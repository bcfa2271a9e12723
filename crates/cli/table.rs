//! One table, written as aligned text, CSV or JSON.

use serde_json::Value;

use crate::output::grouped;

pub enum Cell {
    Text(String),
    /// Small enough for a JSON number.
    Number(u32),
    /// A decimal string in JSON, as it may outgrow a double.
    Count(u128),
}

pub struct Table {
    /// The names of the CSV columns and JSON fields.
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn json(&self) -> Value {
        let field = |(name, cell): (&&str, &Cell)| {
            let value = match cell {
                Cell::Text(text) => Value::from(text.as_str()),
                Cell::Number(number) => Value::from(*number),
                Cell::Count(count) => Value::from(count.to_string()),
            };
            (name.to_string(), value)
        };
        self.rows
            .iter()
            .map(|row| self.columns.iter().zip(row).map(field).collect::<Value>())
            .collect()
    }

    pub fn csv(&self) -> Vec<u8> {
        let field = |cell: &Cell| match cell {
            // A spreadsheet would run these as formulas, but not after a space.
            Cell::Text(text) if text.starts_with(['=', '+', '-', '@']) => format!(" {text}"),
            Cell::Text(text) => text.clone(),
            Cell::Number(number) => number.to_string(),
            Cell::Count(count) => count.to_string(),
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
        let show = |cell: &Cell| match cell {
            Cell::Text(text) => text.clone(),
            Cell::Number(number) => number.to_string(),
            Cell::Count(count) => grouped(*count),
        };
        let mut lines =
            vec![self.columns.iter().map(|name| name.replace('_', " ")).collect::<Vec<_>>()];
        lines.extend(self.rows.iter().map(|row| row.iter().map(show).collect()));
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
