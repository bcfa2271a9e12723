//! A coordinator's workers, in the format that the user asked for.

use bytesize::ByteSize;
use hiptrix_wire::WorkerStatus;
use jiff::Timestamp;
use serde_json::json;

use crate::error::Error;
use crate::output::{Format, print, print_json};
use crate::table::{Field, Table};

pub fn print_workers(workers: Vec<WorkerStatus>, format: Format) -> Result<(), Error> {
    let rows = workers.iter().map(|worker| {
        let (memory, last_seen) = if format == Format::Text {
            let last_seen = Timestamp::from_second((worker.last_seen / 1000) as i64).ok();
            (Field::text(ByteSize(worker.memory)), Field::optional(last_seen))
        } else {
            (Field::number(worker.memory), Field::number(worker.last_seen))
        };
        let [name, version] = [&worker.name, &worker.version].map(Field::text);
        [
            name,
            Field::number(worker.threads),
            memory,
            version,
            last_seen,
            Field::number(worker.tasks_done),
        ]
    });
    let columns = ["name", "threads", "memory", "version", "last_seen", "tasks_done"];
    match format {
        Format::Json => print_json(&json!({ "workers": workers })),
        Format::Csv => print(Table::new(columns, rows).csv()),
        Format::Text => print(Table::new(columns, rows).text()),
    }
}
