use hiptrix_jobs::find::{FindOptions, FindRequest, Found};

use crate::cited::Command;
use crate::error::Error;
use crate::output::{Exit, Format, counted, grouped};
use crate::table::{Field, Table};

pub fn deliver(request: &FindRequest, found: &Found, format: Format) -> Result<Exit, Error> {
    format.print(Command::of_job(request).cite(found), table(found), text(request, found))?;
    Ok(Exit::Done)
}

fn table(found: &Found) -> Table {
    let positions = found.positions.iter();
    let rows = positions.map(|one| [Field::text(&one.position), Field::number(one.solutions)]);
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
    let square_free = if options.square_free { ", square-free" } else { "" };
    let solutions = match options.solutions {
        None => String::new(),
        Some(0) => ", unsolvable".to_owned(),
        Some(solutions) => format!(", with exactly {}", counted(solutions, "solution")),
    };
    let most = if options.most_solutions { ", with the most solutions" } else { "" };
    format!("{square_free}{solutions}{most}")
}
