use hiptrix_jobs::census::{CensusRequest, CensusResult, HipCensus, MathrixCensus};

use crate::cited::Command;
use crate::error::{Error, bad_input, failure};
use crate::house_rules;
use crate::out_file::OutFile;
use crate::output::{Exit, Format, grouped};
use crate::plot::Plot;
use crate::table::{Field, Table};

/// The solved table goes to `out` if that is given, and is never printed.
pub fn deliver(
    request: &CensusRequest,
    mut result: CensusResult,
    out: Option<OutFile>,
    plot: Plot,
    format: Format,
) -> Result<Exit, Error> {
    let table = match &mut result {
        CensusResult::Hip(census) => census.table.take(),
        CensusResult::Mathrix(_) => None,
    };
    if let Some(mut out) = out {
        let written = table.ok_or_else(no_table)?.write(out.writer());
        written.map_err(|cause| failure(format!("cannot write the table: {cause}")))?;
        out.finish(&[])?;
    }
    plot.draw_census(&result)?;
    let (table, text) = match &result {
        CensusResult::Hip(census) => (bests(census), hip_text(census)),
        CensusResult::Mathrix(census) => (mathrix_table(census), mathrix_text(census)),
    };
    format.print(Command::of_job(request).cite(&result), table, text)?;
    Ok(Exit::Done)
}

/// The error for `--out` with a result that has no solved table.
pub fn no_table() -> Error {
    bad_input("--out needs a Hip census that was submitted with --table")
}

/// Words a share as a percentage, which is never rounded to none or to all.
fn share(part: u128, whole: u128) -> String {
    match 100.0 * part as f64 / whole as f64 {
        share if part > 0 && share < 0.0001 => "<0.0001%".to_owned(),
        share if part < whole && share > 99.9999 => ">99.9999%".to_owned(),
        share => format!("{share:.4}%"),
    }
}

fn share_field(part: u64, whole: u64) -> Field {
    Field::Text(format!("{:>9}", share(part.into(), whole.into())))
}

fn bests(census: &HipCensus) -> Table {
    let rows = census.layers.iter().flat_map(|layer| {
        layer.bests.iter().map(|result| {
            [
                Field::number(layer.pieces),
                Field::number(result.best),
                Field::number(result.positions),
                Field::text(&result.example),
                Field::number(layer.positions),
                Field::number(layer.winning),
            ]
        })
    });
    Table::new(["pieces", "best", "positions", "example", "layer_positions", "layer_winning"], rows)
}

fn layers(census: &HipCensus) -> Table {
    let rows = census.layers.iter().map(|layer| {
        [
            Field::number(layer.pieces),
            Field::number(layer.positions),
            Field::number(layer.dead_ends),
            Field::number(layer.winning),
            share_field(layer.winning, layer.positions),
        ]
    });
    Table::new(["pieces", "positions", "dead_ends", "winning", "share"], rows)
}

fn hip_text(census: &HipCensus) -> String {
    let cut =
        census.max_pieces.map_or_else(String::new, |most| format!(" with at most {most} pieces"));
    format!(
        "The fewest pieces that a position can be reduced to. At a dead end, that is all of them.\n\n\
         {}\n{}\nOn {}{cut}, {} of {} positions ({}) can be reduced to three pieces, up to symmetry.\n",
        bests(census).without("layer_positions").without("layer_winning").text(),
        layers(census).text(),
        census.board,
        grouped(census.winning),
        grouped(census.positions),
        share(census.winning, census.positions),
    )
}

fn finishing_cells(census: &MathrixCensus) -> Table {
    let rows = census.finishing_cells.iter().map(|row| {
        [
            Field::number(row.cells),
            Field::number(row.deals),
            share_field(row.deals, census.deals),
            Field::optional(row.example.as_ref()),
        ]
    });
    Table::new(["cells", "deals", "share", "example"], rows)
}

fn mathrix_table(census: &MathrixCensus) -> Table {
    if census.finishing_cells.is_empty() {
        let with_good_pair = Field::optional(census.good_pair.as_ref().map(|pair| pair.deals));
        let totals =
            [Field::number(census.deals), Field::number(census.solvable_deals), with_good_pair];
        return Table::new(["deals", "solvable_deals", "good_pair_deals"], [totals]);
    }
    finishing_cells(census).without("share")
}

fn mathrix_text(census: &MathrixCensus) -> String {
    let (which, interval) = match census.interval.map(|ends| ends.map(|share| 100.0 * share)) {
        Some([low, high]) => ("sampled deals", format!("; 95% interval {low:.4}% to {high:.4}%")),
        None => ("deals", String::new()),
    };
    let mut text = house_rules::line(census.house_rules.as_ref());
    if !census.finishing_cells.is_empty() {
        text += "The number of cells on which a deal's last coin can lie.\n\n";
        text += &(finishing_cells(census).text() + "\n");
    }
    text += &format!(
        "On {} under the {} rules{}, {} of {} {which} can be won ({}{interval}).\n",
        census.board,
        census.rules,
        if census.house_rules.is_some() { " and those house rules" } else { "" },
        grouped(census.solvable_deals),
        grouped(census.deals),
        share(census.solvable_deals.into(), census.deals.into()),
    );
    if let Some(pair) = &census.good_pair {
        let whole = share(pair.deals.into(), census.deals.into());
        text += &format!(
            "{} ({whole}) have a good pair: two neighbours that make an equation.\n",
            grouped(pair.deals)
        );
        if pair.deals > 0 {
            let won = share(pair.solvable_deals.into(), pair.deals.into());
            text += &format!(
                "Of those, {won} can be won. No other deal can, as every win ends with such a pair.\n"
            );
        }
    }
    text
}
