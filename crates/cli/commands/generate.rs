use hiptrix_notation::Size;
use hiptrix_play::{DailyGame, Error, GenerateRequest, Grade, RuleSet, failure};

use crate::args::{one_of, rule_set, whole_number};
use crate::output::{Exit, Format};
use crate::place::PlaceArgs;
use crate::reports;

/// Which puzzles.
#[derive(clap::Args)]
pub struct RequestArgs {
    /// The game
    #[arg(ignore_case = true, value_parser = one_of(DailyGame::ALL))]
    game: DailyGame,
    /// How hard
    #[arg(long, default_value = "medium", ignore_case = true, value_parser = one_of(Grade::ALL))]
    grade: Grade,
    /// How many
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u32,
    /// The same seed gives the same puzzles [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Hip: 4x4 to 8x8 [default: 6x6]. Mathrix: up to 24 cells [default: 4x6]
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    board: Option<Size>,
    /// Mathrix: the operations allowed [default: classic]
    #[arg(long, ignore_case = true, value_parser = rule_set())]
    rules: Option<RuleSet>,
    /// Mathrix: give a line with no fraction or negative number; --rules limits its operations
    #[arg(long)]
    whole_numbers: bool,
    /// Hip: make puzzles with exactly one solution
    #[arg(long)]
    unique: bool,
    /// The most candidates to try [default: 200, and 20 for each puzzle]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>)]
    budget: Option<u64>,
}

impl RequestArgs {
    pub fn request(&self) -> Result<GenerateRequest, Error> {
        let Self { game, grade, count, seed, board, rules, whole_numbers, unique, budget } = *self;
        let random = || {
            getrandom::u32()
                .map(u64::from)
                .map_err(|cause| failure(format!("cannot make a seed: {cause}")))
        };
        let seed = seed.map_or_else(random, Ok)?;
        Ok(GenerateRequest {
            game,
            grade,
            count,
            seed,
            board,
            rules,
            whole_numbers,
            unique,
            budget,
        })
    }
}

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
    request: RequestArgs,
    /// Show each puzzle's line. JSON and CSV always have it
    #[arg(long)]
    lines: bool,
    #[command(flatten)]
    place: PlaceArgs,
}

pub fn run(args: &Args, format: Format, logging: &[String]) -> Result<Exit, Error> {
    let request = args.request.request()?;
    let Some(puzzle_set) = args.place.run(&request, logging)? else { return Ok(Exit::Interrupted) };
    reports::puzzle_set::deliver(&request, &puzzle_set, format, args.lines)
}
