use std::path::Path;

use hiptrix_jobs::Request;
use hiptrix_jobs::count::{CountOptions, CountRequest};
use hiptrix_play::GameKind;

use crate::batch::{Batch, BatchArgs};
use crate::error::{Error, bad_input};
use crate::house_rules::HouseRulesArgs;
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
    #[command(flatten)]
    options: CountOptions,
    #[command(flatten)]
    house_rules: HouseRulesArgs,
    /// Print only the number of solutions
    #[arg(long, conflicts_with_all = ["winning", "by_move", "by_length", "endings", "chance"])]
    solutions_only: bool,
}

impl RequestArgs {
    pub fn request(&self) -> Result<CountRequest, Error> {
        let (puzzle, game_options) = self.puzzle.read(None)?;
        Ok(CountRequest::new(&puzzle, game_options, self.options()?, self.solutions_only)?)
    }

    fn options(&self) -> Result<CountOptions, Error> {
        let options = CountOptions { house_rules: self.house_rules.read()?, ..self.options };
        Ok(options.check(Some(self.puzzle.game)).map(|()| options)?)
    }

    /// Counts the tables that were asked for besides the layers.
    fn extra_tables(&self) -> usize {
        let CountOptions { by_move, by_length, endings, .. } = self.options;
        [by_move, by_length, endings].map(usize::from).iter().sum()
    }
}

/// Count every position, game and solution, exactly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix count hip
  hiptrix count hip x.x./xxx./x..x/...x --winning --by-move --by-length --endings
  hiptrix count hip --chance
  hiptrix count hip --batch positions.txt --csv
  hiptrix count mathrix --rules powers --solutions-only
  hiptrix count mathrix --house-rules degrees.txt
  hiptrix count peg english --finish d4 --workers 2 --json
  hiptrix count peg french --memory 4GiB --store french.store
  hiptrix count peg french --disk 4GiB --estimate")]
#[command(mut_arg("plot", |plot| plot.conflicts_with_all(["batch", "estimate"])))]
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

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    if let Some(path) = args.batch.path.as_deref() {
        return run_batch(path, args, format);
    }
    // The chance is a column of the first moves, or else a table of its own.
    let CountOptions { chance, by_move, .. } = args.request.options;
    if format == Format::Csv && args.request.extra_tables() + usize::from(chance && !by_move) > 1 {
        return Err(bad_input(
            "a CSV file holds one table: choose --by-move, --by-length, --endings or --chance, or use --json",
        ));
    }
    let request = args.request.request()?;
    if let Some(exit) = args.place.estimate(&request, format)? {
        return Ok(exit);
    }
    let plot = args.plot.open(!args.request.solutions_only)?;
    let is_full_mathrix = request.puzzle.kind() == GameKind::Mathrix && !request.solutions_only();
    let how_to_need_less = is_full_mathrix.then_some("--solutions-only needs far less");
    let result = args.place.run(&request, None, how_to_need_less)?;
    Counted { request, result }.deliver(plot, format)
}

fn run_batch(path: &Path, args: &Args, format: Format) -> Result<Exit, Error> {
    if format != Format::Json && args.request.extra_tables() > 0 {
        return Err(bad_input(
            "a batch has one row for each position, so --by-move, --by-length and --endings need --json",
        ));
    }
    let RequestArgs { puzzle: ref puzzles, solutions_only, .. } = args.request;
    let options = &args.request.options()?;
    let columns = &Counted::columns(options, solutions_only);
    let run = args.place.options_for_batch()?;
    Batch { path, puzzles, format, columns, run }.run(|puzzle, game_options, run| {
        let request =
            CountRequest::new(puzzle, game_options.clone(), options.clone(), solutions_only)?;
        Ok(Counted { result: request.run(run)?, request })
    })
}
