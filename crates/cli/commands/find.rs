use std::path::PathBuf;

use hiptrix_jobs::find::{Asked, FindRequest};

use crate::error::{Error, with_advice};
use crate::output::{Exit, Format, tell};
use crate::place::PlaceArgs;
use crate::reports;
use crate::reports::found::List;

/// Find the Hip positions that are square-free, or have so many solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix find hip --board 5x5 --pieces 11 --square-free --solutions 1
  hiptrix find hip --board 4x4 --pieces 8 --most-solutions
  hiptrix find hip --board 5x5 --pieces 9 --symmetric --solutions 2..5
  hiptrix find hip --board 5x5 --pieces 12 --square-free --list | hiptrix count hip --batch -
  hiptrix find hip --board 6x6 --pieces 18 --square-free --limit 0 --workers 2
  hiptrix find hip --board 6x6 --pieces 16 --solutions 0 --table 6x6.table")]
pub struct Args {
    #[command(flatten)]
    request: FindRequest,
    /// A table that `census hip --out` made, which spares --solutions from solving the board again
    #[arg(long, value_name = "PATH")]
    table: Option<PathBuf>,
    #[command(flatten)]
    place: PlaceArgs,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let options = args.request.options;
    let mut table = args.table.clone();
    if table.take_if(|_| !options.can_use_a_table()).is_some() {
        tell("note: --table helps only with --solutions of up to 100, and is not read");
    }
    if table.take_if(|_| args.place.is_remote()).is_some() {
        tell("note: a coordinator's workers cannot read --table, and solve what they need");
    }
    let request = FindRequest { table: table.is_some(), ..args.request };
    if let Some(exit) = args.place.estimate(&request, format)? {
        return Ok(exit);
    }
    let how_to_need_less = Some(match options.asked() {
        Asked::Nothing => "--list and --limit 0 count the solutions of no match",
        Asked::UpTo(_) => "it must know which of all positions with fewer pieces can be won",
        Asked::HowMany => "it must count the solutions of every position with fewer pieces",
    });
    if options.list && format != Format::Json && args.place.is_plain() {
        let run = args.place.options_here(table);
        let mut list = List::new(format);
        let searched = request.for_each(&run, |positions| list.print(positions));
        searched.map_err(|error| with_advice(error, how_to_need_less))?;
        return list.finish();
    }
    let found = args.place.run(&request, table, how_to_need_less)?;
    reports::found::deliver(&request, &found, format)
}
