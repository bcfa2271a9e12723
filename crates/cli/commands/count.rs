use hiptrix::{CountOptions, Error};
use hiptrix_jobs::CountRequest;

use crate::args::PuzzleArgs;
use crate::output::{Exit, Format};
use crate::place::PlaceArgs;
use crate::plot::PlotArgs;
use crate::{bad_input, count_report};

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
    plot: PlotArgs,
    #[command(flatten)]
    place: PlaceArgs,
}

pub fn run(args: &Args, format: Format, logging: &[String]) -> Result<Exit, Error> {
    if format == Format::Csv && args.request.by_move && args.request.endings {
        return Err(bad_input(
            "a CSV file holds one table: choose --by-move or --endings, or use --json",
        ));
    }
    let request = args.request.request()?;
    let plot = args.plot.open(!request.solutions_only)?;
    let count =
        args.place.run(request.spec(), logging, |engine, watcher| request.run(engine, watcher))?;
    let Some(count) = count else { return Ok(Exit::Interrupted) };
    plot.draw(&count)?;
    count_report::print(&request.puzzle, &count, format).map(|()| Exit::Done)
}
