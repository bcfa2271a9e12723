use hiptrix_core::solver::{DEFAULT_BUDGET, DEFAULT_MEMORY};
use hiptrix_jobs::RunOptions;
use hiptrix_jobs::solve::SolveOptions;
use hiptrix_play::{Cell, Puzzle, Solution, Turn};
use serde::Serialize;

use crate::batch::Answer;
use crate::cited::Command;
use crate::error::Error;
use crate::output::{Exit, Format, counted, heading, print, print_json};
use crate::table::{Field, Table};

const PAGE_WIDTH: usize = 80;
const GUTTER: usize = 4;

/// A solution, with the question that it answers.
pub struct Solved<'a> {
    pub puzzle: Puzzle,
    pub options: &'a SolveOptions,
    pub run: &'a RunOptions,
    pub solution: Solution,
}

impl Solved<'_> {
    pub fn deliver(&self, format: Format) -> Result<Exit, Error> {
        match (format, &self.solution.lines) {
            (Format::Json, _) => print_json(&self.document()),
            (Format::Csv, None) => print(table(&self.solution.line).csv()),
            (Format::Csv, Some(lines)) => print(list(lines).csv()),
            (Format::Text, Some(lines)) if !lines.is_empty() || self.is_solvable() => {
                print(self.list_text(lines))
            }
            (Format::Text, _) => print(self.text()),
        }?;
        Ok(self.exit())
    }

    /// Names the fields of a batch's answer.
    pub fn columns(options: &SolveOptions) -> Vec<&'static str> {
        let listed = options.all.then_some(["lines", "complete"]).into_iter().flatten();
        ["solvable", "best", "proven"].into_iter().chain(listed).chain(["line"]).collect()
    }

    fn is_solvable(&self) -> bool {
        self.solution.solvable == Some(true)
    }

    fn command(&self) -> Command {
        let SolveOptions { shortest, longest, all, budget, .. } = *self.options;
        let RunOptions { memory, table, .. } = self.run;
        Command::on_puzzle("solve", &self.puzzle)
            .flag("shortest", shortest)
            .flag("longest", longest)
            .flag("all", all)
            .option("limit", self.options.list())
            .option("budget", (budget != DEFAULT_BUDGET).then_some(budget))
            .option("memory", (*memory != DEFAULT_MEMORY).then_some(memory))
            .option("table", table.as_ref().map(|path| path.display()))
    }

    fn text(&self) -> String {
        let Self { puzzle, solution, .. } = self;
        let mut text = line_text(puzzle, &solution.line) + &verdict(puzzle, solution);
        if self.is_solvable() && self.options.shortest {
            text += &format!("No solution has fewer {}s.\n", puzzle.move_name());
        } else if self.is_solvable() && self.options.longest {
            text += &format!("No solution has more {}s.\n", puzzle.move_name());
        }
        text
    }

    fn list_text(&self, lines: &[Vec<String>]) -> String {
        let of_length = match self.options.shortest || self.options.longest {
            true => format!(" of {}", length(&self.puzzle, &self.solution)),
            false => String::new(),
        };
        let solutions = counted(lines.len() as u64, "solution");
        let summary = match self.solution.complete {
            Some(true) => format!("{solutions}{of_length}, and no other."),
            _ => format!(
                "The list stops after {solutions}{of_length}, and a higher --limit shows more."
            ),
        };
        format!("{}{}\n{summary}\n", heading(&self.puzzle), list(lines).text())
    }
}

impl Answer for Solved<'_> {
    fn document(&self) -> impl Serialize {
        self.command().cite(&self.solution)
    }

    fn fields(&self) -> Vec<Field> {
        let Solution { solvable, best, proven, line, lines, complete, .. } = &self.solution;
        let mut fields =
            vec![Field::optional(*solvable), Field::number(*best), Field::text(proven)];
        fields.extend(lines.as_ref().map(|lines| Field::number(lines.len() as u64)));
        fields.extend(complete.map(Field::text));
        fields.push(Field::list(&Vec::from_iter(line.iter().map(|turn| turn.notation.clone()))));
        fields
    }

    fn has_list(&self) -> bool {
        self.solution.lines.is_some()
    }

    fn is_final(&self) -> bool {
        self.solution.proven
    }

    fn exit(&self) -> Exit {
        Exit::answer(self.is_solvable())
    }
}

fn length(puzzle: &Puzzle, solution: &Solution) -> String {
    counted(solution.line.len() as u64, puzzle.move_name())
}

fn spaced(cells: &[Cell]) -> String {
    Vec::from_iter(cells.iter().map(Cell::to_string)).join(" ")
}

fn table(line: &[Turn]) -> Table {
    let rows = (1..).zip(line).map(|(number, turn)| {
        [
            Field::Number(number),
            Field::text(&turn.notation),
            Field::text(spaced(&turn.removed)),
            Field::number(turn.remaining),
        ]
    });
    Table::new(["number", "move", "captures", "remaining"], rows)
}

fn list(lines: &[Vec<String>]) -> Table {
    let rows = (1..).zip(lines).map(|(number, line)| {
        [Field::Number(number), Field::number(line.len() as u64), Field::list(line)]
    });
    Table::new(["number", "moves", "line"], rows)
}

fn line_text(puzzle: &Puzzle, line: &[Turn]) -> String {
    let mut text = heading(puzzle);
    if !line.is_empty() {
        text += &diagrams(line);
        text += &format!("({})\n\n", puzzle.legend());
        let width = line.iter().map(|turn| turn.notation.chars().count()).max().unwrap_or(0);
        for (number, turn) in (1..).zip(line) {
            text += &format!("{number:>2}. {:<width$}  # {}\n", turn.notation, turn.explanation);
        }
        text += "\n";
    }
    text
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
        (Some(true), _) => format!("Solved in {}.\n", length(puzzle, solution)),
        (Some(false), reason) => {
            format!("No solution: {}.\n", reason.as_deref().unwrap_or_default())
        }
        (None, _) => "No solution found, but there may be one.\n".to_owned(),
    };
    if let Some(finishes) = solution.finishes.as_ref().filter(|_| solution.solvable == Some(true)) {
        text += &format!("The last coin can be on: {}\n", spaced(finishes));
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
