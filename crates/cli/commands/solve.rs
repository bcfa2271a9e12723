use std::path::PathBuf;

use hiptrix_jobs::RunOptions;
use hiptrix_jobs::census::SolvedTable;
use hiptrix_jobs::solve::{SolveOptions, solve};

use crate::args::ResourceArgs;
use crate::batch::{Batch, BatchArgs};
use crate::error::Error;
use crate::interrupt;
use crate::output::{Exit, Format, tell};
use crate::plot::PlotArgs;
use crate::progress::watched;
use crate::puzzle_args::PuzzleArgs;
use crate::reports::solution::Solved;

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
    #[command(flatten)]
    options: SolveOptions,
    /// Start at once, even if the search for the shortest, the longest or all seems too large to fit
    #[arg(long, help_heading = "Solutions")]
    no_estimate: bool,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    resources: ResourceArgs,
    /// Hip: answer from a table that `census hip --out` made
    #[arg(long, value_name = "PATH")]
    table: Option<PathBuf>,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let Args { options, table, no_estimate, .. } = args;
    let run =
        &RunOptions { table: table.clone(), no_estimate: *no_estimate, ..args.resources.options() };
    options.check(run)?;
    if let Some(path) = args.batch.path.as_deref() {
        if let Some(table) = table {
            SolvedTable::open(table).map_err(|error| error.of_file(table))?;
        }
        let columns = &Solved::columns(options);
        let batch = Batch { path, puzzles: &args.puzzle, format, columns, run: run.clone() };
        return batch.run(|puzzle, _, share| {
            let solution = solve(puzzle, options, share)?;
            Ok(Solved { puzzle: puzzle.clone(), options, run, solution })
        });
    }
    let puzzle = args.puzzle.puzzle()?;
    args.plot.check_apart_from(table.as_ref())?;
    let plot = args.plot.open(true)?;
    interrupt::exit_saying("interrupted");
    if let Some(reason) = puzzle.impossibility() {
        tell(&format!("note: no solution: {reason}; looking for the best game instead"));
    }
    let solution = solve(&puzzle, options, &watched(run.clone()))?;
    if table.is_some() && solution.searched > 0 {
        tell("note: the table stops short of this many pieces, so this is the result of a search");
    }
    plot.draw_line(&puzzle, &solution)?;
    Solved { puzzle, options, run, solution }.deliver(format)
}
