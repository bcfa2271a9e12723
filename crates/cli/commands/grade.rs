use hiptrix_jobs::RunOptions;
use hiptrix_jobs::grade::{SECONDS_ALONE, facts, grade};
use hiptrix_play::{ALL_TRIED, Facts, GameKind, Grade, Puzzle, Solver};
use serde::Serialize;

use crate::args::ResourceArgs;
use crate::batch::{Answer, Batch, BatchArgs};
use crate::cited::Command;
use crate::error::Error;
use crate::interrupt;
use crate::output::{Exit, Format, bullets, heading};
use crate::progress::watched;
use crate::puzzle_args::{PuzzleArgs, for_daily_games};
use crate::table::{Field, Table};

/// An unsolvable puzzle is solved again only for the reason, and not for its best line.
const BUDGET_FOR_A_REASON: u64 = 1000;
const COLUMNS: [&str; 9] = [
    "solvable",
    "id",
    "grade",
    "score",
    "reasons",
    "solutions",
    "shortest",
    "discoveries",
    "chance",
];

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
    #[command(flatten)]
    resources: ResourceArgs,
}

#[derive(Serialize)]
struct Graded {
    #[serde(skip)]
    puzzle: Puzzle,
    id: Option<String>,
    solvable: bool,
    grade: Option<Grade>,
    score: Option<u32>,
    reasons: Vec<String>,
    facts: Option<Facts>,
    /// Mathrix: the solution that the reasons speak of.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<Vec<String>>,
}

impl Graded {
    fn new(puzzle: Puzzle, run: &RunOptions) -> Result<Self, Error> {
        let grading = grade(&puzzle, run)?;
        let has_line = grading.is_some() && puzzle.kind() == GameKind::Mathrix;
        let line = || puzzle.solve(&Solver::default()).line.into_iter().map(|turn| turn.notation);
        Ok(Self {
            id: puzzle.id(),
            solvable: grading.is_some(),
            grade: grading.as_ref().map(|grading| grading.grade),
            score: grading.as_ref().map(|grading| grading.score),
            facts: grading.as_ref().map(|_| facts(&puzzle, SECONDS_ALONE, run)).transpose()?,
            line: has_line.then(|| line().collect()),
            reasons: grading
                .map_or_else(|| vec![why_unsolvable(&puzzle)], |grading| grading.reasons),
            puzzle,
        })
    }

    fn text(&self) -> String {
        let verdict = match self.grade.zip(self.score) {
            Some((grade, score)) => format!("Grade: {grade} (score {score})"),
            None => "No grade: it cannot be solved".to_owned(),
        };
        let facts = self.facts.map(|facts| format!("Facts: {facts}\n")).unwrap_or_default();
        format!("{}{verdict}\n{}{facts}", heading(&self.puzzle), bullets(&self.reasons))
    }
}

impl Answer for Graded {
    fn document(&self) -> impl Serialize {
        Command::on_puzzle("grade", &self.puzzle).cite(self)
    }

    fn fields(&self) -> Vec<Field> {
        Field::of_json(self, &COLUMNS)
    }

    fn is_final(&self) -> bool {
        self.facts.is_none_or(|facts| facts.solutions.is_some())
    }

    fn exit(&self) -> Exit {
        Exit::answer(self.solvable)
    }
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let run = args.resources.options();
    if let Some(path) = args.batch.path.as_deref() {
        let batch = Batch { path, puzzles: &args.puzzle, format, columns: &COLUMNS, run };
        return batch.run(|puzzle, _, run| Graded::new(puzzle.clone(), run));
    }
    interrupt::exit_saying("interrupted");
    let graded = Graded::new(args.puzzle.puzzle()?, &watched(run))?;
    let table = Table::of_json(&COLUMNS, [&graded]).without("solvable");
    format.print(graded.document(), table, graded.text())?;
    Ok(graded.exit())
}

fn why_unsolvable(puzzle: &Puzzle) -> String {
    let solution = puzzle.solve(&Solver { budget: BUDGET_FOR_A_REASON, ..Solver::default() });
    solution.reason.unwrap_or_else(|| ALL_TRIED.to_owned())
}
