use std::path::PathBuf;

use hiptrix_jobs::find::{DEFAULT_LIMIT, FindRequest};
use hiptrix_notation::Size;
use hiptrix_play::{Error, GameKind};

use crate::args::{one_of, whole_number};
use crate::output::{Exit, Format, tell};
use crate::place::PlaceArgs;
use crate::reports;

/// Which positions.
#[derive(clap::Args)]
pub struct RequestArgs {
    /// The game
    #[arg(ignore_case = true, value_parser = one_of(&[GameKind::Hip]))]
    game: GameKind,
    /// The board, such as 5x5
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    board: Size,
    /// The number of pieces
    #[arg(long, value_name = "N")]
    pieces: u8,
    /// No four pieces stand at the corners of a square
    #[arg(long, help_heading = "Filters")]
    square_free: bool,
    /// There are exactly K solutions; 0 is unsolvable
    #[arg(long, value_name = "K", value_parser = whole_number::<u128>, help_heading = "Filters")]
    solutions: Option<u128>,
    /// No position that passes the other filters has more solutions
    #[arg(long, help_heading = "Filters")]
    most_solutions: bool,
    /// List N of the matches, each with its solutions
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT, value_parser = whole_number::<u32>)]
    limit: u32,
}

impl RequestArgs {
    pub fn request(&self, table: bool) -> FindRequest {
        let Self { game, board, pieces, square_free, solutions, most_solutions, limit } = *self;
        FindRequest { game, board, pieces, square_free, solutions, most_solutions, limit, table }
    }
}

/// Find the Hip positions that are square-free, or have so many solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix find hip --board 5x5 --pieces 11 --square-free --solutions 1
  hiptrix find hip --board 4x4 --pieces 8 --most-solutions
  hiptrix find hip --board 6x6 --pieces 18 --square-free --limit 0 --workers 2
  hiptrix find hip --board 6x6 --pieces 16 --solutions 0 --table 6x6.table")]
pub struct Args {
    #[command(flatten)]
    request: RequestArgs,
    /// A table that `census hip --out` made, which spares --solutions from solving the board again
    #[arg(long, value_name = "PATH")]
    table: Option<PathBuf>,
    #[command(flatten)]
    place: PlaceArgs,
}

pub fn run(args: &Args, format: Format, logging: &[String]) -> Result<Exit, Error> {
    let table = args.table.clone().filter(|_| args.request.request(true).can_use_a_table());
    if table != args.table {
        tell("note: --table helps only with --solutions of up to 100, and is not read");
    }
    let place = args.place.clone().with_table(table);
    let request = args.request.request(place.has_table());
    let Some(found) = place.run(&request, logging)? else { return Ok(Exit::Interrupted) };
    reports::found::deliver(&request, &found, format)
}
