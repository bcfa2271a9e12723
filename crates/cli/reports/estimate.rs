use bytesize::ByteSize;
use hiptrix_jobs::{Estimate, Request, duration};

use crate::cited::Command;
use crate::error::Error;
use crate::output::{Exit, Format, counted, grouped};
use crate::table::Table;

const COLUMNS: [&str; 6] = ["moves", "seconds", "cores", "memory", "disk", "least_disk"];

pub fn deliver(request: &impl Request, estimate: &Estimate, format: Format) -> Result<Exit, Error> {
    let &Estimate { moves, seconds, cores, memory, disk, least_disk } = estimate;
    let mut text = match (request.spec().kind.as_str(), grouped(roughly(moves))) {
        _ if moves == 0 => String::new(),
        ("count", moves) => format!("Work:    about {moves} moves\n"),
        (_, positions) => format!("Work:    about {positions} positions\n"),
    };
    text += &format!(
        "Time:    about {} on {}\nMemory:  about {}\nDisk:    ",
        duration(seconds.max(1.0)),
        counted(cores as u64, "core"),
        ByteSize(memory)
    );
    text += &match (disk, least_disk) {
        (0, _) => "none\n".to_owned(),
        _ if least_disk == 0 || least_disk == disk => format!("about {}\n", ByteSize(disk)),
        _ => format!("about {}, and at least {}\n", ByteSize(disk), ByteSize(least_disk)),
    };
    let command = Command::of_job(request).flag("estimate", true);
    format.print(command.cite(estimate), Table::of_json(&COLUMNS, [estimate]), text)?;
    Ok(Exit::Done)
}

/// Keeps two digits, as more would claim a precision that a forecast lacks.
fn roughly(number: u64) -> u64 {
    let unit = 10u64.pow(number.max(10).ilog10() - 1);
    number.saturating_add(unit / 2) / unit * unit
}
