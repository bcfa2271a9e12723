use hiptrix_jobs::solve::grade;
use hiptrix_play::{AsOptionalText, Error, Grade, Header, Puzzle, Solver};
use serde::Serialize;

use crate::interrupt;
use crate::output::{Exit, Format, bullets, heading, print, print_json};
use crate::puzzle_args::{PuzzleArgs, for_daily_games};
use crate::table::{Field, Table};

/// An unsolvable puzzle is solved again only for the reason, and not for its best line.
const BUDGET_FOR_A_REASON: u64 = 1000;

/// Estimate how hard a Hip or Mathrix puzzle is, and say why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix grade mathrix
  hiptrix grade hip x.x./xxx./x..x/...x --json")]
#[command(mut_args(for_daily_games))]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    header: Header,
    id: Option<String>,
    solvable: bool,
    #[serde(with = "AsOptionalText")]
    grade: Option<Grade>,
    score: Option<u32>,
    reasons: Vec<String>,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    interrupt::exit_saying("interrupted");
    let puzzle = args.puzzle.puzzle()?;
    let grading = grade(&puzzle)?;
    let report = Report {
        header: Header::from(&puzzle),
        id: puzzle.id(),
        solvable: grading.is_some(),
        grade: grading.as_ref().map(|grading| grading.grade),
        score: grading.as_ref().map(|grading| grading.score),
        reasons: grading.map_or_else(|| vec![why_unsolvable(&puzzle)], |grading| grading.reasons),
    };
    match format {
        Format::Json => print_json(&report),
        Format::Text => print(text(&puzzle, &report)),
        Format::Csv => print(table(&report).csv()),
    }?;
    Ok(Exit::answer(report.solvable))
}

fn why_unsolvable(puzzle: &Puzzle) -> String {
    let solution = puzzle.solve(&Solver { budget: BUDGET_FOR_A_REASON, ..Solver::default() });
    solution.reason.unwrap_or_else(|| "every line of play has been tried".to_owned())
}

fn text(puzzle: &Puzzle, report: &Report) -> String {
    let verdict = match report.grade.zip(report.score) {
        Some((grade, score)) => format!("Grade: {grade} (score {score})"),
        None => "No grade: it cannot be solved".to_owned(),
    };
    format!("{}{verdict}\n{}", heading(puzzle), bullets(&report.reasons))
}

fn table(report: &Report) -> Table {
    let row = [
        Field::optional(report.id.as_ref()),
        Field::optional(report.grade),
        Field::optional(report.score),
        Field::list(&report.reasons),
    ];
    Table::new(["id", "grade", "score", "reasons"], [row])
}
