use std::path::PathBuf;

use hiptrix_cluster::client::spec_of;
use hiptrix_exec::Spec;
use hiptrix_jobs::census::CensusRequest;
use hiptrix_jobs::count::CountRequest;
use hiptrix_jobs::find::FindRequest;
use hiptrix_jobs::{Request, RunOptions};
use hiptrix_play::GenerateRequest;

use super::{census, count};
use crate::cluster::access::AccessArgs;
use crate::cluster::follow;
use crate::cluster::status::{
    print_changed, print_job, print_list, print_submitted, print_workers,
};
use crate::error::Error;
use crate::interrupt::{self, runtime};
use crate::out_file::OutFile;
use crate::output::{Exit, Format};
use crate::place::check_for_coordinator;
use crate::plot::PlotArgs;
use crate::reports;
use crate::reports::count::Counted;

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
        /// A job with a higher priority runs first
        #[arg(
            long,
            global = true,
            value_name = "N",
            default_value = "0",
            allow_negative_numbers = true
        )]
        priority: i32,
        #[command(subcommand)]
        question: Question,
    },
    /// List the jobs, newest first
    List,
    /// Show a job's progress, time left and stages
    Status { id: String },
    /// Show a job's progress until it ends
    Watch { id: String },
    /// Stop a job, and delete its data
    Cancel { id: String },
    /// Begin no more of a job's tasks; nothing is lost
    Pause { id: String },
    /// Let a paused job go on
    Resume { id: String },
    /// Change a job's priority; a higher one runs first
    Priority {
        id: String,
        #[arg(value_name = "N", allow_negative_numbers = true)]
        priority: i32,
    },
    /// Forget a job that has ended, and its result
    Delete { id: String },
    /// List the workers
    Workers,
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
enum Question {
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
    /// Find the Hip positions that are square-free, or have so many solutions
    Find(FindRequest),
    /// Make puzzles of one grade, all different, each with a winning line
    Generate(GenerateRequest),
}

impl Question {
    fn estimated_spec(&self) -> Result<Spec, Error> {
        match self {
            Self::Count(request) => estimated_spec(&request.request()?),
            Self::Census { request, table } => estimated_spec(&request.request(*table)?),
            Self::Find(request) => estimated_spec(request),
            Self::Generate(request) => estimated_spec(request),
        }
    }
}

fn estimated_spec(request: &impl Request) -> Result<Spec, Error> {
    check_for_coordinator(request, &RunOptions::default())?;
    Ok(request.spec())
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    interrupt::exit_saying("interrupted; the job is not affected");
    runtime(1)?.block_on(async {
        let client = args.access.client()?;
        match &args.action {
            Action::Submit { idempotency_key, priority, question } => {
                let spec = question.estimated_spec()?;
                let job = client.submit(spec, idempotency_key.as_deref(), *priority).await?;
                print_submitted(&job, format)
            }
            Action::List => print_list(&client.list().await?, format),
            Action::Status { id } => print_job(&client.status(id).await?, format),
            Action::Cancel { id } => print_job(&client.cancel(id).await?, format),
            Action::Pause { id } => print_changed(&client.pause(id).await?, "paused", format),
            Action::Resume { id } => print_changed(&client.resume(id).await?, "resumed", format),
            Action::Priority { id, priority } => {
                let job = client.set_priority(id, *priority).await?;
                print_changed(&job, &format!("has priority {priority}"), format)
            }
            Action::Delete { id } => print_changed(&client.delete(id).await?, "deleted", format),
            Action::Workers => print_workers(&client.workers().await?, format),
            Action::Watch { id } => {
                let job = follow::until_ended(&client, id).await?;
                follow::check_not_lost(&job).and_then(|()| print_job(&job, format))
            }
            Action::Result { id, out, plot } => {
                let job = client.status(id).await?;
                let json = follow::result(&client, &job).await?;
                return deliver(&spec_of(job.spec), &json, out.as_ref(), plot, format);
            }
        }?;
        Ok(Exit::Done)
    })
}

/// Prints a job's result just as the command that runs the job here would.
fn deliver(
    spec: &Spec,
    json: &str,
    out: Option<&PathBuf>,
    plot: &PlotArgs,
    format: Format,
) -> Result<Exit, Error> {
    plot.check_apart_from(out)?;
    if out.is_some() && spec.kind != CensusRequest::KIND {
        return Err(reports::census::no_table());
    }
    match spec.kind.as_str() {
        CountRequest::KIND => {
            let request = CountRequest::from_spec(spec)?;
            let plot = plot.open(!request.solutions_only())?;
            Counted { request, result: CountRequest::receive(json)? }.deliver(plot, format)
        }
        CensusRequest::KIND => {
            let request = CensusRequest::from_spec(spec)?;
            let plot = plot.open(!request.options.solvable_only)?;
            let out = out.map(|path| OutFile::create(path)).transpose()?;
            reports::census::deliver(&request, CensusRequest::receive(json)?, out, plot, format)
        }
        FindRequest::KIND => {
            plot.open(false)?;
            let request = FindRequest::from_spec(spec)?;
            reports::found::deliver(&request, &FindRequest::receive(json)?, format)
        }
        GenerateRequest::KIND => {
            plot.open(false)?;
            let puzzle_set = GenerateRequest::receive(json)?;
            reports::puzzle_set::deliver(&Request::from_spec(spec)?, &puzzle_set, format, false)
        }
        other => Err(hiptrix_jobs::Error::UnknownJob(other.to_owned()).into()),
    }
}
