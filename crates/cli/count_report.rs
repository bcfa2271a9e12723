//! A count's JSON document, wherever it was computed, in the format that the user asked for.

use hiptrix::{Error, Puzzle};
use serde_json::Value;

use crate::output::{self, Format, heading, print_json};
use crate::table::{Cell, Table};

const TOTALS: [&str; 6] = ["positions", "winning", "moves", "games", "solutions", "best"];
const LAYER_COLUMNS: [&str; 6] =
    ["pieces", "positions", "moves", "dead_ends", "games_ending", "winning"];

pub fn print(puzzle: &Puzzle, count: &Value, format: Format) -> Result<(), Error> {
    match format {
        Format::Json => print_json(count),
        Format::Text => output::print(text(puzzle, count)),
        Format::Csv => {
            let only_solutions = || Table::from_json(&["solutions"], &Value::from([count.clone()]));
            output::print(tables(count).pop().unwrap_or_else(only_solutions).csv())
        }
    }
}

fn tables(count: &Value) -> Vec<Table> {
    let layer_columns =
        &LAYER_COLUMNS[..LAYER_COLUMNS.len() - usize::from(count.get("winning").is_none())];
    let tables = [
        ("layers", layer_columns),
        ("first_moves", &["move", "solutions"]),
        ("endings", &["position", "games"]),
    ];
    tables
        .into_iter()
        .filter_map(|(name, columns)| Some(Table::from_json(columns, count.get(name)?)))
        .collect()
}

fn text(puzzle: &Puzzle, count: &Value) -> String {
    let mut text = heading(puzzle);
    for table in tables(count).iter().filter(|table| !table.rows.is_empty()) {
        text += &format!("{}\n", table.text());
    }
    let totals: Vec<_> = TOTALS
        .into_iter()
        .filter_map(|name| Some((name, Cell::from_json(name, count.get(name)?).shown())))
        .collect();
    let width = totals.iter().map(|(_, total)| total.len()).max().unwrap_or(0);
    totals
        .into_iter()
        .fold(text, |text, (name, total)| text + &format!("{name:<9}  {total:>width$}\n"))
}
