use std::path::PathBuf;

use hiptrix_play::{Puzzle, Verdict};

use crate::cited::Command;
use crate::error::{Error, bad_input};
use crate::input;
use crate::output::{Exit, Format, counted};
use crate::puzzle_args::PuzzleArgs;
use crate::table::Table;

const COLUMNS: [&str; 5] = ["legal", "solved", "remaining", "move_number", "reason"];

/// Replay a list of moves, and say which is illegal and why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix check hip --moves game.txt
  echo '4=4; 2+2=4; 2=2' | hiptrix check mathrix 224/..4 --moves -
  echo d2-d4 f3-d3 | hiptrix check peg english --moves -")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// A file of moves, such as c3-b3 or 5-4=1 [e4]; a deal's may all lack their cells; - is standard input
    #[arg(long, value_name = "PATH")]
    moves: PathBuf,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let puzzle = args.puzzle.puzzle()?;
    let typed = args.moves.to_string_lossy();
    let moves = input::read(&args.moves).map_err(|error| match puzzle.check(&typed) {
        Ok(verdict) if verdict.played > 0 || verdict.fault.is_some() => bad_input(format!(
            "{error}; --moves takes a file, or - to read moves from standard input"
        )),
        _ => error,
    })?;
    let verdict = puzzle.check(&moves)?;
    let command = Command::on_puzzle("check", &puzzle).option("moves", Some(typed));
    let table = Table::of_json(&COLUMNS, [&verdict]);
    format.print(command.cite(&verdict), table, text(&puzzle, &verdict))?;
    Ok(Exit::answer(verdict.legal))
}

fn text(puzzle: &Puzzle, verdict: &Verdict) -> String {
    let played = counted(verdict.played as u64, &format!("legal {}", puzzle.move_name()));
    let left = puzzle.pieces_text(verdict.remaining);
    let goal = puzzle.goal_text();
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
            counted(verdict.moves_left as u64, puzzle.move_name())
        ),
    };
    let how = if verdict.is_reversed { "From the bottom up, with" } else { "With" };
    let chosen = verdict.line.iter().filter(|line| !line.is_empty());
    let chosen =
        chosen.map(|line| format!("{how} the best choice of coins: {}\n\n", line.join("; ")));
    format!("{}{}\n\n{summary}\n", String::from_iter(chosen), verdict.diagram)
}
