use std::path::PathBuf;

use hiptrix_jobs::census::{CensusOptions, CensusRequest};
use hiptrix_play::GameKind;

use crate::error::Error;
use crate::house_rules::HouseRulesArgs;
use crate::out_file::OutFile;
use crate::output::{Exit, Format};
use crate::place::PlaceArgs;
use crate::plot::PlotArgs;
use crate::reports;

/// Which census to take.
#[derive(clap::Args)]
pub struct RequestArgs {
    #[command(flatten)]
    request: CensusRequest,
    #[command(flatten)]
    house_rules: HouseRulesArgs,
}

impl RequestArgs {
    /// With `table`, the result has the solved table.
    pub fn request(&self, table: bool) -> Result<CensusRequest, Error> {
        let house_rules = self.house_rules.read()?;
        let options = CensusOptions { house_rules, table, ..self.request.options };
        Ok(CensusRequest { options, ..self.request }.normalised())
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
#[command(mut_arg("estimate", |estimate| estimate.conflicts_with_all(["plot", "out"])))]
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

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let request = args.request.request(args.out.is_some())?;
    if let Some(exit) = args.place.estimate(&request, format)? {
        return Ok(exit);
    }
    args.plot.check_apart_from(args.out.as_ref())?;
    let out = args.out.as_deref().map(OutFile::create).transpose()?;
    let plot = args.plot.open(!request.options.solvable_only)?;
    let how_to_need_less = (request.game == GameKind::Hip).then_some("--max-pieces N needs less");
    let result = args.place.run(&request, None, how_to_need_less)?;
    reports::census::deliver(&request, result, out, plot, format)
}
