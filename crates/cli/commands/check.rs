use std::path::PathBuf;

use hiptrix::{Error, Puzzle, Verdict};
use hiptrix_jobs::document::about;
use serde_json::json;

use crate::args::PuzzleArgs;
use crate::output::{Exit, Format, counted, pieces, print, print_json};
use crate::table::{Cell, Table};
use crate::{bad_input, input};

/// Replay a list of moves, and say which is illegal and why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix check hip --moves game.txt
  echo d2-d4 f3-d3 | hiptrix check peg english --moves -")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// A file of moves, such as c3-b3 or 5-4=1 [e4]; - is standard input
    #[arg(long, value_name = "PATH")]
    moves: PathBuf,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    if input::is_standard_input(&args.moves)
        && args.puzzle.file.as_deref().is_some_and(input::is_standard_input)
    {
        return Err(bad_input("--file and --moves cannot both be standard input"));
    }
    let puzzle = args.puzzle.puzzle()?;
    let typed = args.moves.to_string_lossy();
    let moves = input::read(&args.moves).map_err(|error| match puzzle.check(&typed) {
        Ok(verdict) if verdict.played > 0 || verdict.fault.is_some() => bad_input(format!(
            "{error}; --moves takes a file, or - to read moves from standard input"
        )),
        _ => error,
    })?;
    let verdict = puzzle.check(&moves)?;
    match format {
        Format::Json => print_json(&json(&puzzle, &verdict)),
        Format::Csv => print(table(&verdict).csv()),
        Format::Text => print(text(&puzzle, &verdict)),
    }?;
    Ok(Exit::answer(verdict.fault.is_none()))
}

fn json(puzzle: &Puzzle, verdict: &Verdict) -> serde_json::Value {
    let Verdict { fault, solved, remaining, position, .. } = verdict;
    let fields = json!({ "legal": fault.is_none(), "solved": solved, "remaining": remaining, "position": position });
    let mut document = about(puzzle, fields);
    if let Some(fault) = fault {
        document["move_number"] = fault.move_number.into();
        document["move"] = fault.notation.as_str().into();
        document["reason"] = fault.reason.as_str().into();
    }
    document
}

fn table(verdict: &Verdict) -> Table {
    let fault = verdict.fault.as_ref();
    let row = [
        fault.is_none().to_string(),
        verdict.solved.to_string(),
        verdict.remaining.to_string(),
        fault.map(|fault| fault.move_number.to_string()).unwrap_or_default(),
        fault.map(|fault| fault.reason.clone()).unwrap_or_default(),
    ];
    let columns = vec!["legal", "solved", "remaining", "move_number", "reason"];
    Table { columns, rows: vec![row.map(Cell::Text).into()] }
}

fn text(puzzle: &Puzzle, verdict: &Verdict) -> String {
    let played = counted(verdict.played as u64, "legal move");
    let left = pieces(puzzle, verdict.remaining);
    let goal = hiptrix_jobs::analysis(puzzle).goal_text();
    let summary = match &verdict.fault {
        Some(fault) => format!(
            "Move {}, {}, is illegal here: {}.",
            fault.move_number, fault.notation, fault.reason
        ),
        None if verdict.solved => format!("Solved: {played}, leaving {left}."),
        None if verdict.moves_left == 0 => {
            format!("{played}, leaving {left}. No move is left, and the goal was {goal}.")
        }
        None => format!(
            "{played}, leaving {left}. The game goes on, with {} to choose from.",
            counted(verdict.moves_left as u64, "move")
        ),
    };
    format!("{}\n\n{summary}\n", verdict.diagram)
}
