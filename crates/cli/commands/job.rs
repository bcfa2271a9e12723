use std::path::PathBuf;

use hiptrix::Error;
use hiptrix_cluster::client::{spec_of, state_name};
use hiptrix_jobs::{Engine, Request, unpack_table};
use hiptrix_search::Spec;
use hiptrix_wire::Job;
use serde_json::{Value, json};

use super::{census, count, generate};
use crate::cluster::access::AccessArgs;
use crate::cluster::{error, follow, runtime};
use crate::out_file::OutFile;
use crate::output::{Exit, Format, print, print_json};
use crate::plot::PlotArgs;
use crate::table::Table;
use crate::{bad_input, census_report, count_report, estimate, interrupt};

/// Submit jobs to a coordinator, and follow them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  export HIPTRIX_COORDINATOR=http://127.0.0.1:7370
  id=$(hiptrix job submit count hip --winning)
  hiptrix job watch $id && hiptrix job result $id")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    access: AccessArgs,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Queue a job, and print its id
    Submit {
        /// Submitting the same job with the same key again returns the first one
        #[arg(long, global = true, value_name = "KEY")]
        idempotency_key: Option<String>,
        #[command(subcommand)]
        kind: Kind,
    },
    /// List the jobs, newest first
    List,
    /// Show a job's state and stages
    Status { id: String },
    /// Show a job's progress until it ends
    Watch { id: String },
    /// Stop a job, and delete its data
    Cancel { id: String },
    /// Print the result of a job that is done
    Result {
        id: String,
        /// Keep the solved table of a Hip census that was submitted with --table
        #[arg(long, value_name = "PATH")]
        out: Option<PathBuf>,
        #[command(flatten)]
        plot: PlotArgs,
    },
}

#[derive(clap::Subcommand)]
enum Kind {
    /// Count every position, game and solution, exactly
    Count(count::RequestArgs),
    /// Solve every Hip position of a board, or find how many Mathrix deals can be won
    Census {
        #[command(flatten)]
        request: census::RequestArgs,
        /// Hip: put the solved table in the result, for `job result --out`
        #[arg(long)]
        table: bool,
    },
    /// Make puzzles of one grade, all different, each with a winning line
    Generate(generate::RequestArgs),
}

impl Kind {
    fn spec(&self) -> Result<Spec, Error> {
        Ok(match self {
            Self::Count(request) => request.request()?.spec(),
            Self::Census { request, table } => request.request(*table).spec(),
            Self::Generate(request) => request.request()?.spec(),
        })
    }
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    interrupt::exit_saying("interrupted; the job is not affected");
    runtime(1)?.block_on(async {
        let client = args.access.client()?;
        match &args.action {
            Action::Submit { idempotency_key, kind } => {
                let spec = kind.spec()?;
                estimate::announce(
                    &Request::from_spec(&spec)?,
                    &Engine::default().on_disk(),
                    true,
                )?;
                let job = client.submit(spec, idempotency_key.as_deref()).await.map_err(error)?;
                if format == Format::Json {
                    print_json(&document(&job))
                } else {
                    print(format!("{}\n", job.id))
                }
            }
            Action::List => print_list(&client.list().await.map_err(error)?, format),
            Action::Status { id } => print_job(&client.status(id).await.map_err(error)?, format),
            Action::Cancel { id } => print_job(&client.cancel(id).await.map_err(error)?, format),
            Action::Watch { id } => {
                let job = follow::until_ended(&client, id).await?;
                follow::check_not_lost(&job).and_then(|()| print_job(&job, format))
            }
            Action::Result { id, out, plot } => {
                let job = client.status(id).await.map_err(error)?;
                let result = follow::result(&client, &job).await?;
                return deliver(
                    &Request::from_spec(&spec_of(job.spec))?,
                    result,
                    out.as_ref(),
                    plot,
                    format,
                );
            }
        }?;
        Ok(Exit::Done)
    })
}

fn deliver(
    request: &Request,
    mut result: Value,
    out: Option<&PathBuf>,
    plot: &PlotArgs,
    format: Format,
) -> Result<Exit, Error> {
    plot.check_apart_from(out)?;
    let plot = plot.open(result["layers"].is_array() || result["deals"].is_string())?;
    match out.map(|path| OutFile::create(path)).transpose()? {
        None => drop(unpack_table(&mut result, &mut std::io::sink())?),
        Some(mut file) => match unpack_table(&mut result, file.writer())? {
            true => file.finish(&[])?,
            false => {
                return Err(bad_input("--out needs a Hip census that was submitted with --table"));
            }
        },
    }
    plot.draw(&result)?;
    match request {
        Request::Count(count) => count_report::print(&count.puzzle, &result, format),
        Request::Census(_) => census_report::print(&result, format),
        Request::Generate(_) => return generate::report(result, format, false),
    }?;
    Ok(Exit::Done)
}

/// A job as the command that would run it.
pub fn describe(spec: &Spec) -> String {
    let mut flags = spec.parameters.clone();
    let mut words = vec![spec.kind.clone()];
    words.extend(["game", "position"].into_iter().filter_map(|name| flags.remove(name)));
    words.extend(flags.into_iter().filter(|(_, value)| value != "false").map(|(name, value)| {
        match value.as_str() {
            "true" => format!("--{name}"),
            _ => format!("--{name} {value}"),
        }
    }));
    // Another client wrote this, so it must not be able to steer the terminal.
    words.join(" ").replace(char::is_control, " ")
}

fn document(job: &Job) -> Value {
    let stages = job.stages.iter().map(|stage| {
        json!({
            "stage": stage.label,
            "tasks": stage.tasks,
            "tasks_done": stage.tasks_done,
            "work": stage.work.to_string(),
            "unit": stage.unit,
            "bytes_written": stage.bytes_written.to_string(),
        })
    });
    json!({
        "id": job.id,
        "state": state_name(job.state()),
        "job": describe(&spec_of(job.spec.clone())),
        "submitted_at": job.submitted_at,
        "reason": Some(&job.error).filter(|error| !error.is_empty()),
        "stages": stages.collect::<Value>(),
    })
}

fn print_list(jobs: &[Job], format: Format) -> Result<(), Error> {
    let jobs: Value = jobs.iter().map(document).collect();
    let table = Table::from_json(&["id", "state", "job"], &jobs);
    match format {
        Format::Json => print_json(&json!({ "jobs": jobs })),
        Format::Csv => print(table.csv()),
        Format::Text => print(table.text()),
    }
}

fn print_job(job: &Job, format: Format) -> Result<(), Error> {
    let document = document(job);
    let stages =
        Table::from_json(&["stage", "tasks", "tasks_done", "bytes_written"], &document["stages"]);
    match format {
        Format::Json => print_json(&document),
        Format::Csv => print(stages.csv()),
        Format::Text => print(format!(
            "{}\n\n{}\njob {} {}\n",
            describe(&spec_of(job.spec.clone())),
            stages.text(),
            job.id,
            follow::summary(job)
        )),
    }
}
