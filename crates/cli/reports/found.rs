use hiptrix_jobs::find::{FindOptions, FindRequest, Found};

use crate::cited::Command;
use crate::error::Error;
use crate::output::{Exit, Format, counted, grouped, print, print_json};
use crate::table::{Field, Table};

pub fn deliver(request: &FindRequest, found: &Found, format: Format) -> Result<Exit, Error> {
    match format {
        Format::Json => print_json(&Command::of_job(request).cite(found)),
        Format::Csv => print(table(found).csv()),
        Format::Text => print(text(request, found)),
    }?;
    Ok(Exit::Done)
}

fn table(found: &Found) -> Table {
    let rows = found
        .positions
        .iter()
        .map(|one| [Field::text(&one.position), Field::number(one.solutions)]);
    Table::new(["position", "solutions"], rows)
}

fn text(request: &FindRequest, found: &Found) -> String {
    let listed = found.positions.len() as u64;
    let mut text = if listed > 0 { table(found).text() + "\n" } else { String::new() };
    text += &format!(
        "On {} with {}{}: {} up to symmetry, or {} in all.\n",
        found.board,
        counted(found.pieces, "piece"),
        filters(&request.options),
        counted(found.matches, "position"),
        counted(found.arrangements, "arrangement"),
    );
    if 0 < listed && listed < found.matches {
        text += &format!(
            "The list stops after {}, and a higher --limit shows more.\n",
            grouped(listed)
        );
    }
    text
}

/// Words the filters, each after a comma.
fn filters(options: &FindOptions) -> String {
    let solutions = options.solutions.map(|solutions| match solutions {
        0 => "unsolvable".to_owned(),
        _ => format!("with exactly {}", counted(solutions, "solution")),
    });
    let square_free = options.square_free.then(|| "square-free".to_owned());
    let most = options.most_solutions.then(|| "with the most solutions".to_owned());
    [square_free, solutions, most]
        .into_iter()
        .flatten()
        .map(|filter| format!(", {filter}"))
        .collect()
}
