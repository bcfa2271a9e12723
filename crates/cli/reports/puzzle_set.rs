use hiptrix_play::{Facts, GenerateRequest, GeneratedPuzzle, Puzzle, PuzzleSet};

use crate::cited::Command;
use crate::error::Error;
use crate::output::{Exit, Format, counted, print, print_json, tell};
use crate::table::{Field, Table};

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
        Format::Csv => print(table(puzzle_set).csv()),
    }?;
    Ok(Exit::answer(is_whole))
}

fn table(puzzle_set: &PuzzleSet) -> Table {
    let rows = puzzle_set.puzzles.iter().map(|puzzle| {
        let [solutions, shortest, discoveries] = facts_fields(puzzle.facts);
        [
            Field::text(puzzle.start.id()),
            Field::text(puzzle.game),
            Field::text(&puzzle.position),
            Field::optional(puzzle.rules),
            Field::text(puzzle.grade),
            Field::number(puzzle.score),
            Field::list(&puzzle.line),
            solutions,
            shortest,
            discoveries,
        ]
    });
    Table::new(COLUMNS, rows)
}

pub fn facts_fields(facts: Option<Facts>) -> [Field; 3] {
    let Facts { solutions, shortest, discoveries } = facts.unwrap_or_default();
    [Field::optional(solutions), Field::optional(shortest), Field::optional(discoveries)]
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
