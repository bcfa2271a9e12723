//! A census's JSON document, wherever it was computed, in the format that the user asked for.

use hiptrix::Error;
use serde_json::Value;

use crate::output::{self, Format, grouped, print_json};
use crate::table::Table;

const CSV_COLUMNS: [&str; 6] =
    ["pieces", "best", "positions", "example", "layer_positions", "layer_winning"];

pub fn print(census: &Value, format: Format) -> Result<(), Error> {
    let is_hip = census["layers"].is_array();
    match format {
        Format::Json => print_json(census),
        Format::Csv if is_hip => output::print(spread(census, &CSV_COLUMNS).csv()),
        Format::Csv => {
            output::print(Table::from_json(&["cells", "deals"], &census["finishing_cells"]).csv())
        }
        Format::Text if is_hip => output::print(hip(census)),
        Format::Text => output::print(mathrix(census)),
    }
}

fn count(value: &Value) -> u128 {
    value.as_str().and_then(|digits| digits.parse().ok()).unwrap_or(0)
}

fn share(part: &Value, whole: &Value) -> String {
    let (part, whole) = (count(part), count(whole));
    match 100.0 * part as f64 / whole as f64 {
        share if part > 0 && share < 0.0001 => "<0.0001%".to_owned(),
        share if part < whole && share > 99.9999 => ">99.9999%".to_owned(),
        share => format!("{share:.4}%"),
    }
}

/// The rows, each with the share that one of its fields is of `whole`, or of its own positions.
fn with_shares(rows: &Value, part: &str, whole: Option<&Value>) -> Value {
    let mut rows = rows.clone();
    for row in rows.as_array_mut().into_iter().flatten() {
        row["share"] =
            format!("{:>9}", share(&row[part], whole.unwrap_or(&row["positions"]))).into();
    }
    rows
}

fn spread(census: &Value, columns: &[&'static str]) -> Table {
    let rows = census["layers"].as_array().into_iter().flatten().flat_map(|layer| {
        layer["bests"].as_array().into_iter().flatten().map(|best| {
            let mut row = best.clone();
            for (name, field) in [
                ("pieces", "pieces"),
                ("layer_positions", "positions"),
                ("layer_winning", "winning"),
            ] {
                row[name] = layer[field].clone();
            }
            row
        })
    });
    Table::from_json(columns, &rows.collect())
}

fn hip(census: &Value) -> String {
    let layers = with_shares(&census["layers"], "winning", None);
    format!(
        "The fewest pieces that a position can be reduced to. At a dead end, that is all of them.\n\n\
         {}\n{}\nOn {}, {} of {} positions ({}) can be reduced to three pieces, up to symmetry.\n",
        spread(census, &CSV_COLUMNS[..4]).text(),
        Table::from_json(&["pieces", "positions", "dead_ends", "winning", "share"], &layers).text(),
        census["board"].as_str().unwrap_or_default(),
        grouped(count(&census["winning"])),
        grouped(count(&census["positions"])),
        share(&census["winning"], &census["positions"]),
    )
}

fn mathrix(census: &Value) -> String {
    let rows = with_shares(&census["finishing_cells"], "deals", Some(&census["deals"]));
    let interval = [0, 1].map(|end| census["interval"][end].as_f64().map(|share| 100.0 * share));
    let (which, interval) = match interval {
        [Some(low), Some(high)] => {
            ("sampled deals", format!("; 95% interval {low:.4}% to {high:.4}%"))
        }
        _ => ("deals", String::new()),
    };
    format!(
        "The number of cells on which a deal's last coin can lie.\n\n{}\n\
         On {} under the {} rules, {} of {} {which} can be won ({}{interval}).\n",
        Table::from_json(&["cells", "deals", "share"], &rows).text(),
        census["board"].as_str().unwrap_or_default(),
        census["rules"].as_str().unwrap_or_default(),
        grouped(count(&census["solvable_deals"])),
        grouped(count(&census["deals"])),
        share(&census["solvable_deals"], &census["deals"]),
    )
}
