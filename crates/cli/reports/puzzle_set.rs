use hiptrix_play::{GenerateRequest, GeneratedPuzzle, Puzzle, PuzzleSet};

use crate::cited::Command;
use crate::error::Error;
use crate::output::{Exit, Format, counted, print, print_json, tell};
use crate::table::Table;

const COLUMNS: [&str; 10] = [
    "id",
    "game",
    "position",
    "rules",
    "grade",
    "score",
    "line",
    "solutions",
    "shortest",
    "discoveries",
];

/// Text shows each puzzle's line only `with_lines`, as it gives the answer away.
pub fn deliver(
    request: &GenerateRequest,
    puzzle_set: &PuzzleSet,
    format: Format,
    with_lines: bool,
) -> Result<Exit, Error> {
    let found = puzzle_set.puzzles.len();
    let is_whole = found == puzzle_set.asked as usize;
    if !is_whole {
        tell(&format!(
            "note: found {found} of {} within the budget of {}; try a larger --budget, or another grade or board",
            puzzle_set.asked,
            counted(puzzle_set.candidates, "candidate"),
        ));
    }
    match format {
        Format::Json => print_json(&Command::of_job(request).cite(puzzle_set)),
        Format::Text => print(text(puzzle_set, with_lines)?),
        Format::Csv => print(Table::of_json(&COLUMNS, &puzzle_set.puzzles).csv()),
    }?;
    Ok(Exit::answer(is_whole))
}

fn text(puzzle_set: &PuzzleSet, with_lines: bool) -> Result<String, Error> {
    let mut text = String::new();
    for (number, GeneratedPuzzle { start, grade, score, line, facts, .. }) in
        (1..).zip(&puzzle_set.puzzles)
    {
        let diagram = Puzzle::from_start(start)?.diagram();
        text += &format!("{number}. {}  {grade}, score {score}\n\n{diagram}\n\n", start.id());
        text.extend(facts.map(|facts| format!("{facts}\n\n")));
        if with_lines {
            text += &format!("{}\n\n", line.join("; "));
        }
    }
    Ok(text + &format!("seed {}\n", puzzle_set.seed))
}
