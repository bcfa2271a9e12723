use hiptrix::{Error, Grading, SolveOptions};
use hiptrix_jobs::document::about;
use serde_json::{Value, json};

use crate::args::{PuzzleArgs, without_peg};
use crate::interrupt;
use crate::output::{Exit, Format, heading, print, print_json};
use crate::table::Table;

/// Estimate how hard a Hip or Mathrix puzzle is, and say why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix grade mathrix
  hiptrix grade hip x.x./xxx./x..x/...x --json")]
#[command(mut_args(without_peg))]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    interrupt::exit_saying("interrupted");
    let puzzle = args.puzzle.puzzle()?;
    let (grade, score, reasons) = match puzzle.grade()? {
        Some(Grading { grade, score, reasons, .. }) => {
            (Some(grade.to_string()), Some(score), reasons)
        }
        None => {
            // Only the reason is wanted, and not the best line.
            let mut options = SolveOptions::default();
            options.budget = 1000;
            let reason = puzzle.solve(&options)?.reason;
            (
                None,
                None,
                vec![reason.unwrap_or_else(|| "every line of play has been tried".to_owned())],
            )
        }
    };
    let verdict = match (&grade, score) {
        (Some(grade), Some(score)) => format!("Grade: {grade} (score {score})"),
        _ => "No grade: it cannot be solved".to_owned(),
    };
    let listed: String = reasons.iter().map(|reason| format!("  - {reason}\n")).collect();
    let fields = json!({ "id": puzzle.id(), "solvable": score.is_some(), "grade": grade, "score": score, "reasons": reasons });
    let document = about(&puzzle, fields);
    match format {
        Format::Json => print_json(&document),
        Format::Text => print(format!("{}{verdict}\n{listed}", heading(&puzzle))),
        Format::Csv => print(
            Table::from_json(&["id", "grade", "score", "reasons"], &Value::from([document])).csv(),
        ),
    }?;
    Ok(Exit::answer(score.is_some()))
}
