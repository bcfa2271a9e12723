use hiptrix_jobs::solve::{Extreme, SolveOptions};
use hiptrix_play::{AsText, Error, Header, Puzzle, Solution, Turn};
use serde::Serialize;

use crate::batch::Answer;
use crate::cited::Command;
use crate::output::{Exit, Format, counted, heading, print, print_json};
use crate::table::{Field, Table};

const PAGE_WIDTH: usize = 80;
const GUTTER: usize = 4;

/// A solution, with the question that it answers.
pub struct Solved<'a> {
    pub puzzle: Puzzle,
    pub options: &'a SolveOptions,
    pub solution: Solution,
}

impl Solved<'_> {
    pub fn deliver(&self, format: Format) -> Result<Exit, Error> {
        match (format, &self.solution.lines) {
            (Format::Json, _) => print_json(&self.document()),
            (Format::Csv, None) => print(table(&self.solution.line).csv()),
            (Format::Csv, Some(lines)) => print(list(lines).csv()),
            (Format::Text, None) => print(self.text()),
            (Format::Text, Some(lines)) if lines.is_empty() && !self.is_solvable() => {
                print(self.text())
            }
            (Format::Text, Some(lines)) => print(self.list_text(lines)),
        }?;
        Ok(self.exit())
    }

    /// Names the fields of a batch's answer.
    pub fn columns(options: &SolveOptions) -> Vec<&'static str> {
        let listed = options.list.map(|_| ["lines", "complete"]).into_iter().flatten();
        ["solvable", "best", "proven"].into_iter().chain(listed).chain(["line"]).collect()
    }

    fn is_solvable(&self) -> bool {
        self.solution.solvable == Some(true)
    }

    fn command(&self) -> Command {
        let options = self.options;
        let usual = SolveOptions::default();
        Command::on_puzzle("solve", &self.puzzle)
            .flag("shortest", options.length == Some(Extreme::Shortest))
            .flag("longest", options.length == Some(Extreme::Longest))
            .flag("all", options.list.is_some())
            .option("limit", options.list)
            .option("budget", Some(options.budget).filter(|&budget| budget != usual.budget))
            .option("memory", Some(options.memory).filter(|&memory| memory != usual.memory))
            .option("table", options.table.as_ref().map(|path| path.display()))
    }

    fn text(&self) -> String {
        let Self { puzzle, solution, .. } = self;
        let mut text = line_text(puzzle, &solution.line) + &verdict(puzzle, solution);
        match self.options.length.filter(|_| self.is_solvable()) {
            Some(Extreme::Shortest) => text += "No solution is shorter.\n",
            Some(_) => text += "No solution is longer.\n",
            None => {}
        }
        text
    }

    fn list_text(&self, lines: &[Vec<String>]) -> String {
        let length = self.options.length.map_or_else(String::new, |_| {
            format!(" of {}", counted(self.solution.line.len() as u64, "move"))
        });
        let solutions = counted(lines.len() as u64, "solution");
        let summary = match self.solution.complete {
            Some(true) => format!("{solutions}{length}, and no other."),
            _ => format!(
                "The list stops after {solutions}{length}, and a higher --limit shows more."
            ),
        };
        format!("{}{}\n{summary}\n", heading(&self.puzzle), list(lines).text())
    }
}

impl Answer for Solved<'_> {
    fn document(&self) -> impl Serialize {
        self.command().cite(Report::new(&self.puzzle, &self.solution))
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

    fn exit(&self) -> Exit {
        Exit::answer(self.is_solvable())
    }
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
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<&'a [Vec<String>]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    complete: Option<bool>,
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
            lines: solution.lines.as_deref(),
            complete: solution.complete,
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
