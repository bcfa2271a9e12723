use std::path::Path;

use hiptrix_jobs::Engine;
use hiptrix_jobs::count::{CountRequest, Extras, Question, prepare};
use hiptrix_play::{Error, bad_input};

use crate::batch::{Batch, BatchArgs, Share};
use crate::output::{Exit, Format};
use crate::place::PlaceArgs;
use crate::plot::PlotArgs;
use crate::puzzle_args::PuzzleArgs;
use crate::reports::count::Counted;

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
    /// Add the solutions of each length
    #[arg(long)]
    by_length: bool,
    /// Add each class of goal position, with the games that end in it
    #[arg(long)]
    endings: bool,
    /// Print only the number of solutions
    #[arg(long, conflicts_with_all = ["winning", "by_move", "by_length", "endings"])]
    solutions_only: bool,
}

impl RequestArgs {
    pub fn request(&self) -> Result<CountRequest, Error> {
        let (puzzle, options) = self.puzzle.read(None)?;
        Ok(CountRequest::new(&puzzle, options, self.question()))
    }

    fn question(&self) -> Question {
        let Self { winning, by_move, by_length, endings, .. } = *self;
        let extras = Extras { winning, by_move, by_length, endings };
        if self.solutions_only { Question::SolutionsOnly } else { Question::Full(extras) }
    }

    /// Counts the tables that were asked for besides the layers.
    fn extra_tables(&self) -> usize {
        [self.by_move, self.by_length, self.endings]
            .into_iter()
            .filter(|&is_asked| is_asked)
            .count()
    }
}

/// Count every position, game and solution, exactly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix count hip
  hiptrix count hip x.x./xxx./x..x/...x --winning --by-move --by-length --endings
  hiptrix count hip --batch positions.txt --csv
  hiptrix count mathrix --rules powers --solutions-only
  hiptrix count peg english --finish d4 --workers 2 --json
  hiptrix count peg french --memory 4GiB --store french.store")]
#[command(mut_arg("plot", |plot| plot.conflicts_with("batch")))]
pub struct Args {
    #[command(flatten)]
    request: RequestArgs,
    #[command(flatten)]
    batch: BatchArgs,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    place: PlaceArgs,
}

pub fn run(args: &Args, format: Format, logging: &[String]) -> Result<Exit, Error> {
    if let Some(path) = args.batch.path() {
        return run_batch(path, args, format);
    }
    if format == Format::Csv && args.request.extra_tables() > 1 {
        return Err(bad_input(
            "a CSV file holds one table: choose --by-move, --by-length or --endings, or use --json",
        ));
    }
    let request = args.request.request()?;
    let plot = args.plot.open(!args.request.solutions_only)?;
    let Some(result) = args.place.run(&request, logging)? else { return Ok(Exit::Interrupted) };
    Counted { request, result }.deliver(plot, format)
}

fn run_batch(path: &Path, args: &Args, format: Format) -> Result<Exit, Error> {
    if format != Format::Json && args.request.extra_tables() > 0 {
        return Err(bad_input(
            "a batch has one row for each position, so --by-move, --by-length and --endings need --json",
        ));
    }
    let engine = args.place.engine_for_batch()?;
    let question = args.request.question();
    let columns = &Counted::columns(question);
    let batch = Batch {
        path,
        puzzles: &args.request.puzzle,
        format,
        columns,
        threads: engine.threads,
        memory: engine.memory,
    };
    batch.run(|puzzle, options, sharing| {
        let count_within = |Share { threads, memory }| {
            let engine = Engine { threads, memory, ..engine.clone() };
            let job = prepare(&puzzle, question, &engine);
            if args.place.estimates() {
                engine.check_room(job.needs())?;
            }
            job.run(&())
        };
        let result = sharing.run(count_within, |_| true)?;
        Ok(Counted { request: CountRequest::new(&puzzle, options, question), result })
    })
}
