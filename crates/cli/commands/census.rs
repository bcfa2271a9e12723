use std::path::PathBuf;

use hiptrix_jobs::census::{CensusGame, CensusRequest};
use hiptrix_notation::Size;
use hiptrix_play::{Error, RuleSet};

use crate::args::{one_of, rule_set, whole_number};
use crate::out_file::OutFile;
use crate::output::{Exit, Format};
use crate::place::PlaceArgs;
use crate::plot::PlotArgs;
use crate::reports;

/// Which census.
#[derive(clap::Args)]
pub struct RequestArgs {
    /// The game
    #[arg(ignore_case = true, value_parser = one_of(CensusGame::ALL))]
    game: CensusGame,
    /// The board, such as 5x5
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    board: Size,
    /// Hip: stop after the positions with N pieces [default: the whole board]
    #[arg(long, value_name = "N")]
    max_pieces: Option<u8>,
    /// Mathrix: the operations allowed [default: classic]
    #[arg(long, ignore_case = true, value_parser = rule_set())]
    rules: Option<RuleSet>,
    /// Mathrix: take N random deals, and not all of them
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>)]
    sample: Option<u64>,
    /// Mathrix: which sample [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Mathrix: count only the deals that can be won, and not their finishing cells
    #[arg(long)]
    solvable_only: bool,
}

impl RequestArgs {
    pub fn request(&self, table: bool) -> CensusRequest {
        let Self { game, board, max_pieces, rules, sample, seed, solvable_only } = *self;
        CensusRequest { game, board, rules, sample, seed, max_pieces, solvable_only, table }
            .normalised()
    }
}

/// Solve every Hip position of a board, or find how many Mathrix deals can be won
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix census hip --board 5x5 --plot 5x5.svg
  hiptrix census hip --board 6x6 --max-pieces 10 --out small.table
  hiptrix census mathrix --board 3x4 --rules powers --workers 2
  hiptrix census mathrix --board 4x6 --solvable-only --store 4x6.store
  hiptrix census mathrix --board 4x6 --sample 10,000,000 --seed 1")]
pub struct Args {
    #[command(flatten)]
    request: RequestArgs,
    /// Hip: keep the solved table, for `solve --table` and `find --table`
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    #[command(flatten)]
    plot: PlotArgs,
    #[command(flatten)]
    place: PlaceArgs,
}

pub fn run(args: &Args, format: Format, logging: &[String]) -> Result<Exit, Error> {
    let request = args.request.request(args.out.is_some());
    args.plot.check_apart_from(args.out.as_ref())?;
    let out = args.out.as_deref().map(OutFile::create).transpose()?;
    let plot = args.plot.open(!request.solvable_only)?;
    let Some(result) = args.place.run(&request, logging)? else { return Ok(Exit::Interrupted) };
    reports::census::deliver(&request, result, out, plot, format)
}
