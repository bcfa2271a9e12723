use std::path::PathBuf;

use hiptrix::{Error, Puzzle, Solution, SolveOptions, Turn};
use hiptrix_jobs::document::about;
use serde_json::json;

use crate::args::{PuzzleArgs, ResourceArgs, whole_number};
use crate::interrupt;
use crate::output::{Exit, Format, counted, heading, pieces, print, print_json, tell};
use crate::progress::Progress;
use crate::table::{Cell, Table};

const PAGE_WIDTH: usize = 80;
const GUTTER: usize = 4;

/// Find a line that reaches the goal, or else the best there is
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix solve hip
  hiptrix solve mathrix 101455/043233/225251/441030 --finish a4
  hiptrix solve peg english --finish d4 --marked d6
  hiptrix solve hip --csv | hiptrix check hip --moves -")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    resources: ResourceArgs,
    /// The most positions to examine
    #[arg(long, value_name = "N", default_value_t = SolveOptions::default().budget, value_parser = whole_number)]
    budget: u64,
    /// Hip: answer from a table that `census hip --out` made
    #[arg(long, value_name = "PATH")]
    table: Option<PathBuf>,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let puzzle = args.puzzle.puzzle()?;
    let mut options = SolveOptions::default();
    (options.budget, options.table) = (args.budget, args.table.clone());
    args.resources.apply(&mut options.threads, &mut options.memory);
    let analysis = hiptrix_jobs::analysis(&puzzle);
    interrupt::exit_saying("interrupted");
    if let Some(reason) = analysis.impossibility() {
        tell(&format!("note: no solution: {reason}; looking for the best game instead"));
    }
    let progress = Progress::start();
    let solution = analysis
        .solve(&options, &|searched| progress.update("budget", "positions", searched, args.budget));
    drop(progress);
    let solution = solution?;
    if args.table.is_some() && solution.searched > 0 {
        tell("note: the table stops short of this many pieces, so this is the result of a search");
    }
    match format {
        Format::Json => print_json(&json(&puzzle, &solution)),
        Format::Csv => print(table(&solution.line).csv()),
        Format::Text => print(text(&puzzle, &solution)),
    }?;
    Ok(Exit::answer(solution.solvable == Some(true)))
}

fn json(puzzle: &Puzzle, solution: &Solution) -> serde_json::Value {
    let line: Vec<&str> = solution.line.iter().map(|turn| turn.notation.as_str()).collect();
    let Solution { solvable, best, proven, .. } = solution;
    let fields = json!({ "solvable": solvable, "best": best, "proven": proven, "line": line });
    let mut document = about(puzzle, fields);
    document["searched"] = solution.searched.to_string().into();
    if let Some(finishes) = &solution.finishes {
        document["finishes"] = json!(finishes);
    }
    if let Some(reason) = &solution.reason {
        document["reason"] = reason.as_str().into();
    }
    document
}

fn table(line: &[Turn]) -> Table {
    let rows = (1..).zip(line).map(|(number, turn)| {
        let (notation, removed) =
            (Cell::Text(turn.notation.clone()), Cell::Text(turn.removed.join(" ")));
        vec![Cell::Number(number), notation, removed, Cell::Number(turn.remaining.into())]
    });
    Table { columns: vec!["number", "move", "captures", "remaining"], rows: rows.collect() }
}

fn text(puzzle: &Puzzle, solution: &Solution) -> String {
    let mut text = heading(puzzle);
    if !solution.line.is_empty() {
        text += &diagrams(&solution.line);
        let width =
            solution.line.iter().map(|turn| turn.notation.chars().count()).max().unwrap_or(0);
        for (number, turn) in (1..).zip(&solution.line) {
            text += &format!("{number:>2}. {:<width$}  # {}\n", turn.notation, turn.explanation);
        }
        text += "\n";
    }
    text + &verdict(puzzle, solution)
}

/// Each move's diagram under its name, several side by side.
fn diagrams(line: &[Turn]) -> String {
    let panels: Vec<String> = (1..)
        .zip(line)
        .map(|(number, turn)| format!("{number}. {}\n{}", turn.notation, turn.diagram))
        .collect();
    let width = GUTTER
        + panels
            .iter()
            .flat_map(|panel| panel.lines())
            .map(|line| line.chars().count())
            .max()
            .unwrap_or(0);
    let mut text = String::new();
    for band in panels.chunks(((PAGE_WIDTH + GUTTER) / width).max(1)) {
        for row in 0..band[0].lines().count() {
            let parts = band
                .iter()
                .map(|panel| format!("{:<width$}", panel.lines().nth(row).unwrap_or_default()));
            text += parts.collect::<String>().trim_end();
            text += "\n";
        }
        text += "\n";
    }
    let steps = line.iter().any(|turn| turn.diagram.contains('@'));
    text + if steps {
        "(@ the piece that moved, - the cell it left, * captured)\n\n"
    } else {
        "(* removed)\n\n"
    }
}

fn verdict(puzzle: &Puzzle, solution: &Solution) -> String {
    let best = pieces(puzzle, solution.best);
    let mut text = match (solution.solvable, &solution.reason) {
        (Some(true), _) => format!("Solved in {}.\n", counted(solution.line.len() as u64, "move")),
        (Some(false), reason) => {
            format!("No solution: {}.\n", reason.as_deref().unwrap_or_default())
        }
        (None, _) => "No solution found, but there may be one.\n".to_owned(),
    };
    if let Some(finishes) = solution.finishes.as_ref().filter(|_| solution.solvable == Some(true)) {
        text += &format!("The last coin can be on: {}\n", finishes.join(" "));
    }
    if !solution.proven {
        let searched = counted(solution.searched, "position");
        text += &format!(
            "The best game found leaves {best}. The budget ran out after {searched}, so a larger --budget may find a better one.\n"
        );
    } else if solution.solvable != Some(true)
        || solution.line.last().is_some_and(|turn| turn.remaining > solution.best)
    {
        text += &format!("The best possible game leaves {best}.\n");
    }
    text
}
