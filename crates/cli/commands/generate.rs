use clap::builder::{PossibleValuesParser, TypedValueParser};
use hiptrix::{Error, GameKind, Grade, Puzzle, RuleSet};
use hiptrix_jobs::GenerateRequest;
use hiptrix_notation::Size;
use serde_json::Value;

use crate::args::{game, rule_set, whole_number};
use crate::failure;
use crate::output::{Exit, Format, counted, print, print_json, tell};
use crate::place::PlaceArgs;
use crate::table::{Cell, Table};

/// Which puzzles.
#[derive(clap::Args)]
pub struct RequestArgs {
    /// The game
    #[arg(ignore_case = true, value_parser = game(&["hip", "mathrix"]))]
    game: GameKind,
    /// How hard
    #[arg(long, default_value = "medium", ignore_case = true, value_parser = grade())]
    grade: Grade,
    /// How many
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u32,
    /// The same seed gives the same puzzles [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Mathrix: a smaller board [default: 4x6]
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    board: Option<Size>,
    /// Mathrix: the operations allowed [default: classic]
    #[arg(long, ignore_case = true, value_parser = rule_set())]
    rules: Option<RuleSet>,
    /// Mathrix: give a line with no fraction or negative number; --rules limits its operations
    #[arg(long)]
    whole_numbers: bool,
    /// The most candidates to try [default: 200, and 20 for each puzzle]
    #[arg(long, value_name = "N", value_parser = whole_number)]
    budget: Option<u64>,
}

pub fn grade() -> impl TypedValueParser<Value = Grade> {
    PossibleValuesParser::new(["easy", "medium", "hard", "expert"])
        .try_map(|name| name.parse::<Grade>())
}

impl RequestArgs {
    pub fn request(&self) -> Result<GenerateRequest, Error> {
        let Self { game, grade, count, seed, board, rules, whole_numbers, budget } = *self;
        let random = || {
            getrandom::u32()
                .map(u64::from)
                .map_err(|cause| failure(format!("cannot make a seed: {cause}")))
        };
        let seed = seed.map_or_else(random, Ok)?;
        Ok(GenerateRequest { game, grade, count, seed, board, rules, whole_numbers, budget })
    }
}

/// Make puzzles of one grade, all different, each with a winning line
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix generate hip --grade expert --count 30 --seed 1
  hiptrix generate mathrix --grade easy --rules arithmetic --whole-numbers --board 3x4
  hiptrix generate mathrix --grade hard --count 365 --workers 2 --json")]
pub struct Args {
    #[command(flatten)]
    request: RequestArgs,
    /// Show each puzzle's line. JSON and CSV always have it
    #[arg(long)]
    lines: bool,
    #[command(flatten)]
    place: PlaceArgs,
}

pub fn run(args: &Args, format: Format, logging: &[String]) -> Result<Exit, Error> {
    let request = args.request.request()?;
    let batch =
        args.place.run(request.spec(), logging, |engine, watcher| request.run(engine, watcher))?;
    batch.map_or(Ok(Exit::Interrupted), |batch| report(batch, format, args.lines))
}

pub fn report(batch: Value, format: Format, with_lines: bool) -> Result<Exit, Error> {
    let found = batch["puzzles"].as_array().map_or(0, Vec::len);
    let is_whole = batch["asked"] == found;
    if !is_whole {
        tell(&format!(
            "note: found {found} of {} within the budget of {}; try a larger --budget, or another grade or board",
            batch["asked"],
            counted(batch["candidates"].as_u64().unwrap_or(0), "candidate"),
        ));
    }
    match format {
        Format::Json => print_json(&batch),
        Format::Text => print(text(&batch, with_lines)?),
        Format::Csv => {
            let columns = ["id", "game", "position", "rules", "grade", "score", "line"];
            print(Table::from_json(&columns, &batch["puzzles"]).csv())
        }
    }?;
    Ok(Exit::answer(is_whole))
}

fn text(batch: &Value, with_lines: bool) -> Result<String, Error> {
    let mut text = String::new();
    for (number, puzzle) in (1..).zip(batch["puzzles"].as_array().into_iter().flatten()) {
        let [id, grade] = ["id", "grade"].map(|name| puzzle[name].as_str().unwrap_or_default());
        let diagram = hiptrix_jobs::analysis(&Puzzle::from_id(id)?).start_diagram();
        text += &format!("{number}. {id}  {grade}, score {}\n\n{diagram}\n\n", puzzle["score"]);
        if with_lines {
            text += &format!("{}\n\n", Cell::from_json("line", &puzzle["line"]).shown());
        }
    }
    Ok(text + &format!("seed {}\n", batch["seed"].as_str().unwrap_or_default()))
}
