use hiptrix_jobs::count::{Count, CountResult, Totals};
use hiptrix_play::{Error, Puzzle};

use crate::output::{Exit, Format, grouped, heading, print, print_json};
use crate::plot::Plot;
use crate::table::{Field, Table};

pub fn deliver(
    puzzle: &Puzzle,
    result: &CountResult,
    plot: Plot,
    format: Format,
) -> Result<Exit, Error> {
    plot.draw_count(result)?;
    match format {
        Format::Json => print_json(result),
        Format::Text => print(text(puzzle, &result.totals)),
        Format::Csv => print(main_table(&result.totals).csv()),
    }?;
    Ok(Exit::Done)
}

/// A CSV file holds one table, so it is the most particular one that was asked for.
fn main_table(totals: &Totals) -> Table {
    match totals {
        Totals::SolutionsOnly(only) => Table::new(["solutions"], [[Field::number(only.solutions)]]),
        Totals::Full(count) => {
            endings(count).or(first_moves(count)).unwrap_or_else(|| layers(count))
        }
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

fn endings(count: &Count) -> Option<Table> {
    let endings = count.endings.as_ref()?.iter();
    let rows = endings.map(|ending| [Field::text(&ending.position), Field::number(ending.games)]);
    Some(Table::new(["position", "games"], rows))
}

fn text(puzzle: &Puzzle, totals: &Totals) -> String {
    let mut text = heading(puzzle);
    if let Some(count) = totals.full() {
        let tables = [Some(layers(count)), first_moves(count), endings(count)];
        for table in tables.into_iter().flatten().filter(|table| !table.is_empty()) {
            text += &format!("{}\n", table.text());
        }
    }
    let lines = summary(totals);
    let width = lines.iter().map(|(_, total)| total.len()).max().unwrap_or(0);
    for (name, total) in lines {
        text += &format!("{name:<9}  {total:>width$}\n");
    }
    text
}

/// Gives the name and the figure of each total.
fn summary(totals: &Totals) -> Vec<(&'static str, String)> {
    let count = match totals {
        Totals::SolutionsOnly(only) => return vec![("solutions", grouped(only.solutions))],
        Totals::Full(count) => count,
    };
    let mut lines = vec![("positions", grouped(count.positions))];
    lines.extend(count.winning.map(|winning| ("winning", grouped(winning))));
    lines.extend([
        ("moves", grouped(count.moves)),
        ("games", grouped(count.games)),
        ("solutions", grouped(count.solutions)),
        ("best", grouped(count.best)),
    ]);
    lines
}
