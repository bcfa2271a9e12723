use std::io::{self, Write};

use hiptrix_jobs::count::{
    Count, CountOptions, CountRequest, CountResult, Ending, EndingList, Totals,
};
use hiptrix_play::one_game_in;
use serde::Serialize;

use crate::batch::Answer;
use crate::cited::Command;
use crate::error::Error;
use crate::house_rules;
use crate::output::{Exit, Format, grouped, heading, print, print_json, stream};
use crate::plot::Plot;
use crate::table::{Field, Table, csv_row};

/// A count, with the question that it answers.
pub struct Counted {
    pub request: CountRequest,
    pub result: CountResult,
}

impl Counted {
    pub fn deliver(&self, plot: Plot, format: Format) -> Result<Exit, Error> {
        plot.draw_count(&self.result)?;
        let CountResult { totals, endings, .. } = &self.result;
        match (format, endings) {
            (Format::Json, _) => print_json(&self.document()),
            (Format::Text, _) => {
                let heading = heading(&self.request.puzzle)
                    + &house_rules::line(self.result.house_rules.as_ref());
                stream(|out| write_text(out, &heading, &self.result)).map(drop)
            }
            (Format::Csv, Some(endings)) => stream(|out| write_endings_csv(out, endings)).map(drop),
            (Format::Csv, None) => print(main_table(totals).csv()),
        }?;
        Ok(self.exit())
    }

    /// Names the totals, which are the fields of a batch's answer.
    pub fn columns(options: &CountOptions, solutions_only: bool) -> Vec<&'static str> {
        if solutions_only {
            return vec!["solutions"];
        }
        let mut columns = vec!["positions"];
        columns.extend(options.winning.then_some("winning"));
        columns.extend(["moves", "games", "solutions", "best"]);
        columns.extend(options.chance.then_some("chance"));
        columns
    }
}

impl Answer for Counted {
    fn document(&self) -> impl Serialize {
        Command::of_job(&self.request).cite(&self.result)
    }

    fn fields(&self) -> Vec<Field> {
        summary(&self.result.totals).into_iter().map(|(_, total)| total).collect()
    }

    fn has_list(&self) -> bool {
        self.result.endings.is_some()
    }

    fn exit(&self) -> Exit {
        Exit::Done
    }
}

/// A CSV file holds one table, so it is the most particular one that was asked for.
fn main_table(totals: &Totals) -> Table {
    match totals {
        Totals::SolutionsOnly { solutions } => {
            Table::new(["solutions"], [[Field::number(*solutions)]])
        }
        Totals::Full(count) => {
            let totals = count.chance.map(|_| Table::of_one_row(summary(totals)));
            first_moves(count).or(lengths(count)).or(totals).unwrap_or_else(|| layers(count))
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
    let rows = moves.map(|first| {
        let chance = Field::Chance(first.chance.unwrap_or(0.0));
        [Field::text(&first.notation), Field::number(first.solutions), chance]
    });
    let table = Table::new(["move", "solutions", "chance"], rows);
    Some(if count.chance.is_some() { table } else { table.without("chance") })
}

fn lengths(count: &Count) -> Option<Table> {
    let lengths = count.lengths.as_ref()?.iter();
    let rows = lengths.map(|length| [Field::number(length.moves), Field::number(length.solutions)]);
    Some(Table::new(["moves", "solutions"], rows))
}

fn write_endings_csv(out: &mut dyn Write, endings: &EndingList) -> io::Result<()> {
    writeln!(out, "position,games")?;
    endings.walk().try_for_each(|ending| {
        let Ending { position, games, .. } = ending?;
        out.write_all(&csv_row(&[Field::Text(position), Field::number(games)]))
    })
}

/// The first ending has the most games, so it settles the widths before the rest are read.
fn write_endings_text(out: &mut dyn Write, endings: &EndingList) -> io::Result<()> {
    let Some(first) = endings.walk().next().transpose()? else { return Ok(()) };
    let left = first.position.len().max("position".len());
    let right = grouped(first.games).len().max("games".len());
    writeln!(out, "{:<left$}  {:>right$}", "position", "games")?;
    for ending in endings.walk() {
        let Ending { position, games, .. } = ending?;
        writeln!(out, "{position:<left$}  {:>right$}", grouped(games))?;
    }
    writeln!(out)
}

fn write_text(out: &mut dyn Write, heading: &str, result: &CountResult) -> io::Result<()> {
    write!(out, "{heading}")?;
    if let Some(count) = result.totals.full() {
        let tables = [Some(layers(count)), first_moves(count), lengths(count)];
        for table in tables.into_iter().flatten().filter(|table| !table.is_empty()) {
            writeln!(out, "{}", table.text())?;
        }
    }
    result.endings.iter().try_for_each(|endings| write_endings_text(out, endings))?;
    let lines: Vec<_> =
        summary(&result.totals).into_iter().map(|(name, total)| (name, total.shown())).collect();
    let width = lines.iter().map(|(_, total)| total.len()).max().unwrap_or(0);
    lines.iter().try_for_each(|(name, total)| writeln!(out, "{name:<9}  {total:>width$}"))?;
    let chance = result.totals.full().and_then(|count| count.chance);
    chance.map_or(Ok(()), |chance| writeln!(out, "\nRandom play wins {}.", one_game_in(chance)))
}

/// Gives the name and the figure of each total.
fn summary(totals: &Totals) -> Vec<(&'static str, Field)> {
    let count = match totals {
        Totals::SolutionsOnly { solutions } => {
            return vec![("solutions", Field::Number(*solutions))];
        }
        Totals::Full(count) => count,
    };
    let mut lines = vec![("positions", Field::number(count.positions))];
    lines.extend(count.winning.map(|winning| ("winning", Field::number(winning))));
    lines.extend([
        ("moves", Field::number(count.moves)),
        ("games", Field::number(count.games)),
        ("solutions", Field::number(count.solutions)),
        ("best", Field::number(count.best)),
    ]);
    lines.extend(count.chance.map(|chance| ("chance", Field::Chance(chance))));
    lines
}
