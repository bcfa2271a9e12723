use std::path::PathBuf;

use hiptrix_jobs::solve::{SolveOptions, solve};
use hiptrix_play::{AsText, Error, Header, Puzzle, Solution, Turn};
use serde::Serialize;

use crate::args::{ResourceArgs, whole_number};
use crate::interrupt;
use crate::output::{Exit, Format, counted, heading, print, print_json, tell};
use crate::progress::Progress;
use crate::puzzle_args::PuzzleArgs;
use crate::table::{Field, Table};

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
    options.budget = args.budget;
    options.table = args.table.clone();
    args.resources.apply(&mut options.threads, &mut options.memory);
    interrupt::exit_saying("interrupted");
    if let Some(reason) = puzzle.impossibility() {
        tell(&format!("note: no solution: {reason}; looking for the best game instead"));
    }
    let progress = Progress::start();
    let show = |searched| progress.update("budget", "positions", searched, args.budget);
    let solution = solve(&puzzle, &options, &show);
    drop(progress);
    let solution = solution?;
    if args.table.is_some() && solution.searched > 0 {
        tell("note: the table stops short of this many pieces, so this is the result of a search");
    }
    match format {
        Format::Json => print_json(&Report::new(&puzzle, &solution)),
        Format::Csv => print(table(&solution.line).csv()),
        Format::Text => print(text(&puzzle, &solution)),
    }?;
    Ok(Exit::answer(solution.solvable == Some(true)))
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    header: Header,
    solvable: Option<bool>,
    best: u8,
    proven: bool,
    line: Vec<&'a str>,
    #[serde(with = "AsText")]
    searched: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    finishes: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
}

impl<'a> Report<'a> {
    fn new(puzzle: &Puzzle, solution: &'a Solution) -> Self {
        Self {
            header: puzzle.into(),
            solvable: solution.solvable,
            best: solution.best,
            proven: solution.proven,
            line: solution.line.iter().map(|turn| turn.notation.as_str()).collect(),
            searched: solution.searched,
            finishes: solution.finishes.as_deref(),
            reason: solution.reason.as_deref(),
        }
    }
}

fn table(line: &[Turn]) -> Table {
    let rows = (1..).zip(line).map(|(number, turn)| {
        [
            Field::Number(number),
            Field::text(&turn.notation),
            Field::text(turn.removed.join(" ")),
            Field::number(turn.remaining),
        ]
    });
    Table::new(["number", "move", "captures", "remaining"], rows)
}

fn text(puzzle: &Puzzle, solution: &Solution) -> String {
    let mut text = heading(puzzle);
    if !solution.line.is_empty() {
        text += &diagrams(&solution.line);
        text += &format!("({})\n\n", puzzle.legend());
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
    let rows = panels.iter().flat_map(|panel| panel.lines());
    let width = GUTTER + rows.map(|row| row.chars().count()).max().unwrap_or(0);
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
    text
}

fn verdict(puzzle: &Puzzle, solution: &Solution) -> String {
    let best = puzzle.pieces_text(solution.best);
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
