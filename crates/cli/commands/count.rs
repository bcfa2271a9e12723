use std::path::PathBuf;

use hiptrix::{Count, CountOptions, Error, Puzzle};
use serde_json::{Value, json};

use crate::args::{PuzzleArgs, ResourceArgs};
use crate::output::{Exit, Format, grouped, heading, json_about, print, print_json};
use crate::progress::Progress;
use crate::table::{Cell, Table};
use crate::{bad_input, interrupt};

/// Count every position, game and solution, exactly
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix count hip
  hiptrix count hip x.x./xxx./x..x/...x --winning --by-move --endings
  hiptrix count mathrix --rules powers --solutions-only
  hiptrix count peg english --finish d4 --json
  hiptrix count peg french --memory 4GiB --store french.store")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Add the winning positions, by a backward sweep that must confirm the solutions
    #[arg(long)]
    winning: bool,
    /// Add the solutions after each first move
    #[arg(long)]
    by_move: bool,
    /// Add each class of goal position, with the games that end in it
    #[arg(long)]
    endings: bool,
    /// Print only the number of solutions
    #[arg(long, conflicts_with_all = ["winning", "by_move", "endings"])]
    solutions_only: bool,
    #[command(flatten)]
    resources: ResourceArgs,
    /// Keep progress in DIR, so that the same command resumes after an interruption
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,
    /// Use no vector instructions
    #[arg(long, env = "HIPTRIX_PORTABLE", value_parser = clap::builder::FalseyValueParser::new())]
    portable: bool,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    if format == Format::Csv && args.by_move && args.endings {
        return Err(bad_input(
            "a CSV file holds one table: choose --by-move or --endings, or use --json",
        ));
    }
    if args.store.as_ref().is_some_and(|store| store.to_string_lossy().contains("://")) {
        return Err(bad_input("--store takes a directory, not a URL"));
    }
    let puzzle = args.puzzle.puzzle()?;
    let mut options = CountOptions::default();
    (options.winning, options.by_move, options.endings) =
        (args.winning, args.by_move, args.endings);
    options.store = args.store.clone();
    options.portable = args.portable;
    args.resources.apply(&mut options.threads, &mut options.memory);
    let farewell = match args.store {
        Some(_) => "interrupted; the same command resumes",
        None => "interrupted; with --store DIR, a count can resume",
    };
    let analysis = hiptrix_jobs::analysis(&puzzle);
    interrupt::exit_saying(farewell);
    if args.solutions_only {
        let solutions = analysis.count_solutions(&options, &Progress::start())?;
        print_solutions(&puzzle, solutions, format)?;
    } else {
        let count = analysis.count(&options, &Progress::start())?;
        print_count(&puzzle, &count, format)?;
    }
    Ok(Exit::Done)
}

fn print_solutions(puzzle: &Puzzle, solutions: u128, format: Format) -> Result<(), Error> {
    match format {
        Format::Json => {
            print_json(&json_about(puzzle, json!({ "solutions": solutions.to_string() })))
        }
        Format::Csv => print(
            Table { columns: vec!["solutions"], rows: vec![vec![Cell::Count(solutions)]] }.csv(),
        ),
        Format::Text => print(format!("{}Solutions: {}\n", heading(puzzle), grouped(solutions))),
    }
}

fn print_count(puzzle: &Puzzle, count: &Count, format: Format) -> Result<(), Error> {
    let tables = tables(count);
    match format {
        Format::Csv => print(tables.last().map(|(_, table)| table.csv()).unwrap_or_default()),
        Format::Json => {
            let mut document = json_about(puzzle, Value::Null);
            for (name, total) in totals(count) {
                document[name] = total.to_string().into();
            }
            document["best"] = count.best.into();
            for (name, table) in tables {
                document[name] = table.json();
            }
            print_json(&document)
        }
        Format::Text => {
            let mut text = heading(puzzle);
            for (_, table) in tables.iter().filter(|(_, table)| !table.rows.is_empty()) {
                text += &format!("{}\n", table.text());
            }
            let totals = [&totals(count)[..], &[("best", count.best.into())]].concat();
            let width = totals.iter().map(|&(_, total)| grouped(total).len()).max().unwrap_or(0);
            for (name, total) in totals {
                text += &format!("{name:<9}  {:>width$}\n", grouped(total));
            }
            print(text)
        }
    }
}

fn totals(count: &Count) -> Vec<(&'static str, u128)> {
    let mut totals = vec![("positions", count.positions.into())];
    totals.extend(count.winning.map(|winning| ("winning", winning.into())));
    totals.extend([
        ("moves", count.moves.into()),
        ("games", count.games),
        ("solutions", count.solutions),
    ]);
    totals
}

/// Each under its JSON name.
fn tables(count: &Count) -> Vec<(&'static str, Table)> {
    let mut columns = vec!["pieces", "positions", "moves", "dead_ends", "games_ending"];
    columns.extend(count.winning.map(|_| "winning"));
    let rows = count.layers.iter().map(|layer| {
        let counts = [
            layer.positions.into(),
            layer.moves.into(),
            layer.dead_ends.into(),
            layer.games_ending,
        ];
        let counts = counts.into_iter().chain(layer.winning.map(u128::from)).map(Cell::Count);
        [Cell::Number(layer.pieces.into())].into_iter().chain(counts).collect()
    });
    let mut tables = vec![("layers", Table { columns, rows: rows.collect() })];
    let row = |name: &str, count| vec![Cell::Text(name.to_owned()), Cell::Count(count)];
    if let Some(moves) = &count.first_moves {
        let rows = moves.iter().map(|first| row(&first.notation, first.solutions)).collect();
        tables.push(("first_moves", Table { columns: vec!["move", "solutions"], rows }));
    }
    if let Some(endings) = &count.endings {
        let rows = endings.iter().map(|ending| row(&ending.position, ending.games)).collect();
        tables.push(("endings", Table { columns: vec!["position", "games"], rows }));
    }
    tables
}
