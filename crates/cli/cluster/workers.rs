//! A coordinator's workers, in the format that the user asked for.

use bytesize::ByteSize;
use hiptrix_wire::WorkerStatus;
use jiff::Timestamp;
use serde::Serialize;

use crate::error::Error;
use crate::output::{Format, print, print_json};
use crate::table::{Field, Table};

const COLUMNS: [&str; 6] = ["name", "threads", "memory", "version", "last_seen", "tasks_done"];

#[derive(Serialize)]
struct WorkerList {
    workers: Vec<Worker>,
}

#[derive(Serialize)]
struct Worker {
    name: String,
    threads: u32,
    memory: u64,
    version: String,
    last_seen: u64,
    tasks_done: u64,
}

impl From<WorkerStatus> for Worker {
    fn from(
        WorkerStatus { name, threads, memory, version, last_seen, tasks_done }: WorkerStatus,
    ) -> Self {
        // Another program wrote these, so they must not be able to steer the terminal.
        let [name, version] = [name, version].map(|text| text.replace(char::is_control, " "));
        Self { name, threads, memory, version, last_seen, tasks_done }
    }
}

impl Worker {
    fn row(&self, memory: Field, last_seen: Field) -> [Field; 6] {
        let name = Field::text(&self.name);
        let version = Field::text(&self.version);
        [
            name,
            Field::number(self.threads),
            memory,
            version,
            last_seen,
            Field::number(self.tasks_done),
        ]
    }

    fn for_programs(&self) -> [Field; 6] {
        self.row(Field::number(self.memory), Field::number(self.last_seen))
    }

    fn for_people(&self) -> [Field; 6] {
        let last_seen = Timestamp::from_second((self.last_seen / 1000) as i64).ok();
        self.row(Field::text(ByteSize(self.memory)), Field::optional(last_seen))
    }
}

pub fn print_workers(workers: Vec<WorkerStatus>, format: Format) -> Result<(), Error> {
    let workers: Vec<Worker> = workers.into_iter().map(Worker::from).collect();
    match format {
        Format::Json => print_json(&WorkerList { workers }),
        Format::Csv => print(Table::new(COLUMNS, workers.iter().map(Worker::for_programs)).csv()),
        Format::Text => print(Table::new(COLUMNS, workers.iter().map(Worker::for_people)).text()),
    }
}
