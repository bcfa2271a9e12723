use std::path::{Path, PathBuf};

use hiptrix_jobs::census::SolvedTable;
use hiptrix_jobs::solve::{Extreme, SolveOptions, solve};
use hiptrix_play::Error;

use crate::args::{ResourceArgs, whole_number};
use crate::batch::{Batch, BatchArgs, Share};
use crate::interrupt;
use crate::output::{Exit, Format, tell};
use crate::plot::PlotArgs;
use crate::progress::Progress;
use crate::puzzle_args::PuzzleArgs;
use crate::reports::solution::Solved;

const DEFAULT_LIMIT: usize = 1000;

/// Find a line that reaches the goal, or else the best there is
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix solve hip
  hiptrix solve hip --shortest --plot win.svg
  hiptrix solve hip x.x./xxx./x..x/...x --all
  hiptrix solve mathrix 101455/043233/225251/441030 --finish a4
  hiptrix solve mathrix --batch deals.txt --json
  hiptrix solve peg english --finish d4 --marked d6
  hiptrix solve hip --csv | hiptrix check hip --moves -")]
#[command(mut_arg("plot", |plot| plot.help("Draw the line move by move in an SVG file").conflicts_with("batch")))]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    batch: BatchArgs,
    /// Find a solution with the fewest moves
    #[arg(long, conflicts_with = "longest", help_heading = "Solutions")]
    shortest: bool,
    /// Find a solution with the most moves
    #[arg(long, help_heading = "Solutions")]
    longest: bool,
    /// List the solutions; with --shortest or --longest, only those
    #[arg(long, help_heading = "Solutions")]
    all: bool,
    /// List no more than N [default: 1000]
    #[arg(long, value_name = "N", requires = "all", value_parser = whole_number::<usize>, help_heading = "Solutions")]
    limit: Option<usize>,
    /// Start at once, even if the search for those seems too large to fit
    #[arg(long, help_heading = "Solutions")]
    no_estimate: bool,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    resources: ResourceArgs,
    /// The most positions to examine for any one line
    #[arg(long, value_name = "N", default_value_t = SolveOptions::default().budget, value_parser = whole_number::<u64>)]
    budget: u64,
    /// Hip: answer from a table that `census hip --out` made
    #[arg(long, value_name = "PATH", conflicts_with_all = ["shortest", "longest", "all"])]
    table: Option<PathBuf>,
}

impl Args {
    fn options(&self) -> SolveOptions {
        let mut options = SolveOptions::default();
        options.budget = self.budget;
        options.table = self.table.clone();
        options.length =
            self.shortest.then_some(Extreme::Shortest).or(self.longest.then_some(Extreme::Longest));
        options.list = self.all.then(|| self.limit.unwrap_or(DEFAULT_LIMIT));
        options.no_estimate = self.no_estimate;
        self.resources.apply(&mut options.threads, &mut options.memory);
        options
    }
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let options = &args.options();
    if let Some(path) = args.batch.path() {
        return run_batch(path, &args.puzzle, options, format);
    }
    let puzzle = args.puzzle.puzzle()?;
    args.plot.check_apart_from(args.table.as_ref())?;
    let plot = args.plot.open(true)?;
    interrupt::exit_saying("interrupted");
    if let Some(reason) = puzzle.impossibility() {
        tell(&format!("note: no solution: {reason}; looking for the best game instead"));
    }
    let solution = solve(&puzzle, options, &Progress::start())?;
    if args.table.is_some() && solution.searched > 0 {
        tell("note: the table stops short of this many pieces, so this is the result of a search");
    }
    plot.draw_line(&puzzle, &solution)?;
    Solved { puzzle, options, solution }.deliver(format)
}

fn run_batch(
    path: &Path,
    puzzles: &PuzzleArgs,
    options: &SolveOptions,
    format: Format,
) -> Result<Exit, Error> {
    if let Some(table) = &options.table {
        SolvedTable::open(table).map_err(|error| error.of_file(table))?;
    }
    let columns = &Solved::columns(options);
    let batch =
        Batch { path, puzzles, format, columns, threads: options.threads, memory: options.memory };
    batch.run(|puzzle, _, sharing| {
        let solve_within = |Share { threads, memory }| {
            let mut options = options.clone();
            options.threads = threads;
            options.memory = memory;
            solve(&puzzle, &options, &())
        };
        let solution = sharing.run(solve_within, |solution| solution.proven)?;
        Ok(Solved { puzzle, options, solution })
    })
}
