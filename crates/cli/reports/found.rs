use std::ops::ControlFlow;

use hiptrix_jobs::find::{FindOptions, FindRequest, Found, SolutionRange};

use crate::cited::Command;
use crate::error::Error;
use crate::output::{Exit, Format, counted, grouped, stream};
use crate::progress::around_bar;
use crate::table::{Field, Table};

pub fn deliver(request: &FindRequest, found: &Found, format: Format) -> Result<Exit, Error> {
    if request.options.list && format != Format::Json {
        let mut list = List::new(format);
        let _ = list.print(&Vec::from_iter(found.positions.iter().map(|one| one.position.clone())));
        return list.finish();
    }
    let csv = if request.options.limit == 0 { totals(found) } else { table(found) };
    format.print(Command::of_job(request).cite(found), csv, text(request, found))?;
    Ok(Exit::Done)
}

/// Prints positions as they come, one on each line.
pub struct List {
    /// It waits for the first of them, so that a search that is refused prints nothing.
    header: Option<&'static str>,
    failure: Option<Error>,
}

impl List {
    pub fn new(format: Format) -> Self {
        Self { header: (format == Format::Csv).then_some("position"), failure: None }
    }

    pub fn print(&mut self, positions: &[String]) -> ControlFlow<()> {
        // In a batch, a line with no slash would be one row of a drawn board.
        let line =
            |position: &String| position.clone() + if position.contains('/') { "" } else { "/" };
        let mut lines =
            self.header.take().map(String::from).into_iter().chain(positions.iter().map(line));
        let printed =
            around_bar(|| stream(|out| lines.try_for_each(|line| writeln!(out, "{line}"))));
        printed.unwrap_or_else(|error| {
            self.failure = Some(error);
            ControlFlow::Break(())
        })
    }

    pub fn finish(mut self) -> Result<Exit, Error> {
        let _ = self.print(&[]);
        self.failure.map_or(Ok(Exit::Done), Err)
    }
}

fn totals(found: &Found) -> Table {
    let totals = [found.matches, found.arrangements].map(Field::number);
    Table::new(["matches", "arrangements"], [totals])
}

fn table(found: &Found) -> Table {
    let rows = found.positions.iter().map(|one| {
        [Field::text(&one.position), one.solutions.map_or(Field::text(""), Field::Number)]
    });
    Table::new(["position", "solutions"], rows)
}

fn text(request: &FindRequest, found: &Found) -> String {
    let listed = found.positions.len() as u64;
    let mut text = if listed > 0 { table(found).text() + "\n" } else { String::new() };
    text += &format!(
        "On {} with {}{}: {} up to symmetry, or {} in all.\n",
        found.board,
        counted(found.pieces, "piece"),
        filters(&request.options),
        counted(found.matches, "position"),
        counted(found.arrangements, "arrangement"),
    );
    if 0 < listed && listed < found.matches {
        text += &format!(
            "The list stops after {}, and a higher --limit or --list shows more.\n",
            grouped(listed)
        );
    }
    text
}

/// Words the filters, each after a comma.
fn filters(options: &FindOptions) -> String {
    let square_free = if options.square_free { ", square-free" } else { "" };
    let symmetric = if options.symmetric { ", symmetric" } else { "" };
    let solutions = match options.range().map(|SolutionRange { least, most }| (least, most)) {
        None => String::new(),
        Some((0, 0)) => ", unsolvable".to_owned(),
        Some((least, most)) if least == most => {
            format!(", with exactly {}", counted(most, "solution"))
        }
        Some((least, u128::MAX)) => format!(", with at least {}", counted(least, "solution")),
        Some((least, most)) => {
            format!(", with {} to {}", grouped(least), counted(most, "solution"))
        }
    };
    let most = if options.most_solutions { ", with the most solutions" } else { "" };
    format!("{square_free}{symmetric}{solutions}{most}")
}
