use hiptrix_play::GenerateRequest;

use crate::error::Error;
use crate::output::{Exit, Format};
use crate::place::PlaceArgs;
use crate::reports;

/// Make puzzles of one grade, all different, each with a winning line
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix generate hip --grade expert --count 30 --seed 1
  hiptrix generate hip --grade hard --board 5x5 --unique
  hiptrix generate mathrix --grade easy --rules sums --board 3x4
  hiptrix generate mathrix --grade hard --count 365 --workers 2 --json")]
pub struct Args {
    #[command(flatten)]
    request: GenerateRequest,
    /// Show each puzzle's line. JSON and CSV always have it
    #[arg(long)]
    lines: bool,
    #[command(flatten)]
    place: PlaceArgs,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    if let Some(exit) = args.place.estimate(&args.request, format)? {
        return Ok(exit);
    }
    let puzzle_set = args.place.run(&args.request, None, None)?;
    reports::puzzle_set::deliver(&args.request, &puzzle_set, format, args.lines)
}
