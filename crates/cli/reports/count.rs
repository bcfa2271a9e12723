use hiptrix_jobs::count::{Count, CountRequest, CountResult, Question, Totals};
use hiptrix_play::{Error, Puzzle};
use serde::Serialize;

use crate::batch::Answer;
use crate::cited::Command;
use crate::output::{Exit, Format, grouped, heading, print, print_json};
use crate::plot::Plot;
use crate::table::{Field, Table};

/// A count, with the question that it answers.
pub struct Counted {
    pub request: CountRequest,
    pub result: CountResult,
}

impl Counted {
    pub fn deliver(&self, plot: Plot, format: Format) -> Result<Exit, Error> {
        plot.draw_count(&self.result)?;
        match format {
            Format::Json => print_json(&self.document()),
            Format::Text => print(text(&self.request.puzzle()?, &self.result.totals)),
            Format::Csv => print(main_table(&self.result.totals).csv()),
        }?;
        Ok(self.exit())
    }

    /// Names the totals, which are the fields of a batch's answer.
    pub fn columns(question: Question) -> Vec<&'static str> {
        let Question::Full(extras) = question else { return vec!["solutions"] };
        let mut columns = vec!["positions"];
        columns.extend(extras.winning.then_some("winning"));
        columns.extend(["moves", "games", "solutions", "best"]);
        columns
    }
}

impl Answer for Counted {
    fn document(&self) -> impl Serialize {
        Command::of_job(&self.request).cite(&self.result)
    }

    fn fields(&self) -> Vec<Field> {
        summary(&self.result.totals).into_iter().map(|(_, total)| Field::Number(total)).collect()
    }

    fn exit(&self) -> Exit {
        Exit::Done
    }
}

/// A CSV file holds one table, so it is the most particular one that was asked for.
fn main_table(totals: &Totals) -> Table {
    match totals {
        Totals::SolutionsOnly(only) => Table::new(["solutions"], [[Field::number(only.solutions)]]),
        Totals::Full(count) => endings(count)
            .or(first_moves(count))
            .or(lengths(count))
            .unwrap_or_else(|| layers(count)),
    }
}

fn layers(count: &Count) -> Table {
    let rows = count.layers.iter().map(|layer| {
        [
            Field::number(layer.pieces),
            Field::number(layer.positions),
            Field::number(layer.moves),
            Field::number(layer.dead_ends),
            Field::number(layer.games_ending),
            Field::number(layer.winning.unwrap_or(0)),
        ]
    });
    let table =
        Table::new(["pieces", "positions", "moves", "dead_ends", "games_ending", "winning"], rows);
    if count.winning.is_some() { table } else { table.without("winning") }
}

fn first_moves(count: &Count) -> Option<Table> {
    let moves = count.first_moves.as_ref()?.iter();
    let rows = moves.map(|first| [Field::text(&first.notation), Field::number(first.solutions)]);
    Some(Table::new(["move", "solutions"], rows))
}

fn lengths(count: &Count) -> Option<Table> {
    let lengths = count.lengths.as_ref()?.iter();
    let rows = lengths.map(|length| [Field::number(length.moves), Field::number(length.solutions)]);
    Some(Table::new(["moves", "solutions"], rows))
}

fn endings(count: &Count) -> Option<Table> {
    let endings = count.endings.as_ref()?.iter();
    let rows = endings.map(|ending| [Field::text(&ending.position), Field::number(ending.games)]);
    Some(Table::new(["position", "games"], rows))
}

fn text(puzzle: &Puzzle, totals: &Totals) -> String {
    let mut text = heading(puzzle);
    if let Some(count) = totals.full() {
        let tables = [Some(layers(count)), first_moves(count), lengths(count), endings(count)];
        for table in tables.into_iter().flatten().filter(|table| !table.is_empty()) {
            text += &format!("{}\n", table.text());
        }
    }
    let lines: Vec<_> =
        summary(totals).into_iter().map(|(name, total)| (name, grouped(total))).collect();
    let width = lines.iter().map(|(_, total)| total.len()).max().unwrap_or(0);
    for (name, total) in lines {
        text += &format!("{name:<9}  {total:>width$}\n");
    }
    text
}

/// Gives the name and the figure of each total.
fn summary(totals: &Totals) -> Vec<(&'static str, u128)> {
    let count = match totals {
        Totals::SolutionsOnly(only) => return vec![("solutions", only.solutions)],
        Totals::Full(count) => count,
    };
    let mut lines = vec![("positions", count.positions.into())];
    lines.extend(count.winning.map(|winning| ("winning", winning.into())));
    lines.extend([
        ("moves", count.moves.into()),
        ("games", count.games),
        ("solutions", count.solutions),
        ("best", count.best.into()),
    ]);
    lines
}
