use hiptrix_jobs::count::{CountRequest, Extras, Question};
use hiptrix_play::{Error, bad_input};

use crate::output::{Exit, Format};
use crate::place::PlaceArgs;
use crate::plot::PlotArgs;
use crate::puzzle_args::PuzzleArgs;
use crate::reports;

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
        let (puzzle, options) = self.puzzle.read(None)?;
        let extras = Extras { winning: self.winning, by_move: self.by_move, endings: self.endings };
        let question =
            if self.solutions_only { Question::SolutionsOnly } else { Question::Full(extras) };
        Ok(CountRequest::new(&puzzle, options, question))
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
    let plot = args.plot.open(!args.request.solutions_only)?;
    let Some(result) = args.place.run(&request, logging)? else { return Ok(Exit::Interrupted) };
    reports::count::deliver(&request.puzzle()?, &result, plot, format)
}
