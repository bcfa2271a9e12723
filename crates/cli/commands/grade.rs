use hiptrix_jobs::Engine;
use hiptrix_jobs::solve::grade;
use hiptrix_play::{AsOptionalText, Error, Grade, Grading, Header, Puzzle, Solver};
use serde::Serialize;

use crate::args::thread_count;
use crate::batch::{Answer, Batch, BatchArgs};
use crate::cited::Command;
use crate::interrupt;
use crate::output::{Exit, Format, bullets, heading, print, print_json};
use crate::puzzle_args::{PuzzleArgs, for_daily_games};
use crate::table::{Field, Table};

/// An unsolvable puzzle is solved again only for the reason, and not for its best line.
const BUDGET_FOR_A_REASON: u64 = 1000;
const COLUMNS: [&str; 4] = ["id", "grade", "score", "reasons"];

/// Estimate how hard a Hip or Mathrix puzzle is, and say why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix grade mathrix
  hiptrix grade mathrix --batch deals.txt --csv
  hiptrix grade hip x.x./xxx./x..x/...x --json")]
#[command(mut_args(for_daily_games))]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    batch: BatchArgs,
    /// Threads to use [default: one per core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<u16>,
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

struct Graded {
    puzzle: Puzzle,
    report: Report,
}

impl Graded {
    fn new(puzzle: Puzzle, grading: Option<Grading>) -> Self {
        let report = Report {
            header: Header::from(&puzzle),
            id: puzzle.id(),
            solvable: grading.is_some(),
            grade: grading.as_ref().map(|grading| grading.grade),
            score: grading.as_ref().map(|grading| grading.score),
            reasons: grading
                .map_or_else(|| vec![why_unsolvable(&puzzle)], |grading| grading.reasons),
        };
        Self { puzzle, report }
    }
}

impl Answer for Graded {
    fn document(&self) -> impl Serialize {
        Command::on_puzzle("grade", &self.puzzle).cite(&self.report)
    }

    fn fields(&self) -> Vec<Field> {
        [Field::text(self.report.solvable)].into_iter().chain(row(&self.report)).collect()
    }

    fn exit(&self) -> Exit {
        Exit::answer(self.report.solvable)
    }
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let Engine { threads, memory, .. } = Engine::default();
    let threads = args.threads.map_or(threads, usize::from);
    if let Some(path) = args.batch.path() {
        let columns = &[&["solvable"][..], &COLUMNS].concat();
        let batch = Batch { path, puzzles: &args.puzzle, format, columns, threads, memory };
        return batch.run(|puzzle, _, sharing| {
            let grading = sharing.run(|share| grade(&puzzle, share.threads), |_| true)?;
            Ok(Graded::new(puzzle, grading))
        });
    }
    interrupt::exit_saying("interrupted");
    let puzzle = args.puzzle.puzzle()?;
    let grading = grade(&puzzle, threads)?;
    let graded = Graded::new(puzzle, grading);
    match format {
        Format::Json => print_json(&graded.document()),
        Format::Text => print(text(&graded.puzzle, &graded.report)),
        Format::Csv => print(Table::new(COLUMNS, [row(&graded.report)]).csv()),
    }?;
    Ok(graded.exit())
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

fn row(report: &Report) -> [Field; 4] {
    [
        Field::optional(report.id.as_ref()),
        Field::optional(report.grade),
        Field::optional(report.score),
        Field::list(&report.reasons),
    ]
}
