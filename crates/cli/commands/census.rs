use std::io::sink;
use std::path::PathBuf;

use hiptrix::{Error, GameKind, RuleSet};
use hiptrix_jobs::{CensusRequest, unpack_table};
use hiptrix_notation::Size;

use crate::args::{game, rule_set, whole_number};
use crate::census_report;
use crate::out_file::OutFile;
use crate::output::{Exit, Format};
use crate::place::PlaceArgs;
use crate::plot::PlotArgs;

/// Which census.
#[derive(clap::Args)]
pub struct RequestArgs {
    /// The game
    #[arg(ignore_case = true, value_parser = game(&["hip", "mathrix"]))]
    game: GameKind,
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
    #[arg(long, value_name = "N", value_parser = whole_number)]
    sample: Option<u64>,
    /// Mathrix: which sample [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl RequestArgs {
    pub fn request(&self, wants_table: bool) -> CensusRequest {
        let Self { game, board, max_pieces, rules, sample, seed } = *self;
        CensusRequest { game, board, rules, sample, seed, most_pieces: max_pieces, wants_table }
    }
}

/// Solve every Hip position of a board, or find how many Mathrix deals can be won
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix census hip --board 5x5 --plot 5x5.svg
  hiptrix census hip --board 6x6 --max-pieces 10 --out small.table
  hiptrix census mathrix --board 3x4 --rules powers --workers 2
  hiptrix census mathrix --board 4x6 --sample 10,000,000 --seed 1")]
pub struct Args {
    #[command(flatten)]
    request: RequestArgs,
    /// Hip: keep the solved table, for `solve --table`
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
    let mut table = args.out.as_deref().map(OutFile::create).transpose()?;
    let (plot, mut nowhere) = (args.plot.open(true)?, sink());
    let out = table.as_mut().map_or(&mut nowhere as _, OutFile::writer);
    let census = args
        .place
        .run(request.spec(), logging, |engine, watcher| request.run(engine, watcher, out))?;
    let Some(mut census) = census else { return Ok(Exit::Interrupted) };
    unpack_table(&mut census, out)?;
    table.map_or(Ok(()), |table| table.finish(&[]))?;
    plot.draw(&census)?;
    census_report::print(&census, format).map(|()| Exit::Done)
}
