use std::path::PathBuf;

use clap::value_parser;
use hiptrix::{CountOptions, Error};
use hiptrix_cluster::coordinator::holds_a_ledger;
use hiptrix_jobs::CountRequest;
use hiptrix_search::local::check_cap;
use serde_json::Value;

use crate::args::{KernelArgs, PuzzleArgs, ResourceArgs};
use crate::cluster::access::AccessArgs;
use crate::cluster::launcher::Launch;
use crate::cluster::{error, follow, runtime};
use crate::output::{Exit, Format, tell};
use crate::progress::Progress;
use crate::{bad_input, count_report, interrupt};

/// What to count.
#[derive(clap::Args)]
pub struct RequestArgs {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Add the winning positions, by a backward sweep that must confirm the solutions
    #[arg(long)]
    winning: bool,
    /// Add the solutions after each first move
    #[arg(long)]
    by_move: bool,
    /// Add each class of goal position, with the games that end in it
    #[arg(long)]
    endings: bool,
    /// Print only the number of solutions
    #[arg(long, conflicts_with_all = ["winning", "by_move", "endings"])]
    solutions_only: bool,
}

impl RequestArgs {
    pub fn request(&self) -> Result<CountRequest, Error> {
        let mut options = CountOptions::default();
        (options.winning, options.by_move, options.endings) =
            (self.winning, self.by_move, self.endings);
        Ok(CountRequest {
            puzzle: self.puzzle.puzzle()?,
            options,
            solutions_only: self.solutions_only,
        })
    }
}

/// Count every position, game and solution, exactly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix count hip
  hiptrix count hip x.x./xxx./x..x/...x --winning --by-move --endings
  hiptrix count mathrix --rules powers --solutions-only
  hiptrix count peg english --finish d4 --workers 2 --json
  hiptrix count peg french --memory 4GiB --store french.store")]
pub struct Args {
    #[command(flatten)]
    request: RequestArgs,
    #[command(flatten)]
    resources: ResourceArgs,
    /// Keep progress in a directory or s3://BUCKET/PREFIX, so that the same command resumes
    #[arg(long, value_name = "DIR|URL")]
    store: Option<PathBuf>,
    #[command(flatten)]
    kernel: KernelArgs,
    #[command(flatten)]
    access: AccessArgs,
    /// Run on a coordinator and N worker processes started here; --threads and --memory are for each
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256), conflicts_with = "coordinator")]
    workers: Option<u16>,
}

pub fn run(args: &Args, format: Format, logging: &[String]) -> Result<Exit, Error> {
    if format == Format::Csv && args.request.by_move && args.request.endings {
        return Err(bad_input(
            "a CSV file holds one table: choose --by-move or --endings, or use --json",
        ));
    }
    let mut request = args.request.request()?;
    let options = &mut request.options;
    (options.store, options.portable) = (args.store.clone(), args.kernel.portable);
    options.threads = (options.threads / usize::from(args.workers.unwrap_or(1))).max(1);
    args.resources.apply(&mut options.threads, &mut options.memory);
    let farewell = match args.store {
        Some(_) => "interrupted; the same command resumes",
        None => "interrupted; with --store DIR, a count can resume",
    };
    let count = if let Some(workers) = args.workers {
        let Some(count) = on_own_cluster(&request, workers, logging)? else {
            tell(farewell);
            return Ok(Exit::Interrupted);
        };
        count
    } else if args.access.url().is_some() {
        on_coordinator(&request, &args.access)?
    } else if let Some(store) = args.store.as_ref().filter(|store| holds_a_ledger(store)) {
        return Err(bad_input(format!(
            "the store {} belongs to a cluster: add --workers N to resume it",
            store.display()
        )));
    } else {
        interrupt::exit_saying(farewell);
        request.run(&Progress::start())?
    };
    count_report::print(&request.puzzle, &count, format).map(|()| Exit::Done)
}

fn on_own_cluster(
    request: &CountRequest,
    workers: u16,
    logging: &[String],
) -> Result<Option<Value>, Error> {
    let CountOptions { threads, memory, portable, ref store, .. } = request.options;
    check_cap(memory).map_err(error)?;
    let mut arguments = [format!("--threads={threads}"), format!("--memory={memory}")].to_vec();
    arguments.extend(
        portable.then(|| "--portable".to_owned()).into_iter().chain(logging.iter().cloned()),
    );
    runtime(1)?.block_on(
        Launch { workers: workers.into(), arguments, store: store.clone() }.run(request.spec()),
    )
}

fn on_coordinator(request: &CountRequest, access: &AccessArgs) -> Result<Value, Error> {
    if request.options.store.is_some() {
        return Err(bad_input(
            "--store cannot be used with a coordinator, which has its own store",
        ));
    }
    interrupt::exit_saying("interrupted; the job goes on until `hiptrix job cancel`");
    runtime(1)?.block_on(async {
        let client = access.client()?;
        let id = client.submit(request.spec(), None).await.map_err(error)?.id;
        tell(&format!("note: submitted as job {id}"));
        follow::result(&client, &follow::until_ended(&client, &id).await?).await
    })
}
