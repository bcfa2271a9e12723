//! One question about each position of a file, on all cores, with the answers in the file's order.

mod entries;
mod in_order;
mod lines;
mod share;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hiptrix_exec::{Event, Progress};
use hiptrix_jobs::RunOptions;
use hiptrix_notation::is_binary;
use hiptrix_play::{GameOptions, Puzzle, Start};
use serde::Serialize;
use serde_json::json;

use crate::error::{Error, bad_input};
use crate::interrupt;
use crate::output::{Exit, Format, print, stream};
use crate::progress::{around_bar, meter};
use crate::puzzle_args::PuzzleArgs;
use crate::table::{Field, csv_row};
use entries::{Entry, entries, is_whole_position};
use in_order::for_each_in_order;
use lines::{Spool, copy_failed};
use share::Sharing;

/// An answer repeats no more of its line than this, which is more than any position takes.
const MOST_REPEATED: usize = 200;

#[derive(clap::Args)]
pub struct BatchArgs {
    /// Answer for each position or id of a file: one a line, drawn boards, or a CSV column; - is standard input
    #[arg(id = "batch", long = "batch", value_name = "PATH")]
    #[arg(conflicts_with_all = ["position", "file"])]
    pub path: Option<PathBuf>,
}

/// A command's answer about one position.
pub trait Answer {
    fn document(&self) -> impl Serialize;

    /// Gives a field for each of the batch's columns.
    fn fields(&self) -> Vec<Field>;

    /// A list may be long, so its document is written straight out.
    fn has_list(&self) -> bool {
        false
    }

    /// Says no if more memory than the position's share might give a fuller answer.
    fn is_final(&self) -> bool {
        true
    }

    fn exit(&self) -> Exit;
}

/// Where a position stands in the file.
#[derive(Serialize)]
struct Input {
    /// The first line is number 1.
    input_line: usize,
    input: String,
}

#[derive(Serialize)]
struct Document<'a, T> {
    #[serde(flatten)]
    input: &'a Input,
    #[serde(flatten)]
    answer: T,
}

enum Output<A> {
    Line(Vec<u8>),
    List(Input, A),
}

pub struct Batch<'a> {
    pub path: &'a Path,
    pub puzzles: &'a PuzzleArgs,
    pub format: Format,
    /// These name the fields of an answer in text and in CSV.
    pub columns: &'a [&'a str],
    pub run: RunOptions,
}

impl Batch<'_> {
    /// Gives each position's `answer`, and ends with the highest exit code that any would have had alone.
    pub fn run<A: Answer + Send>(
        &self,
        answer: impl Fn(&Puzzle, &GameOptions, &RunOptions) -> Result<A, Error> + Sync,
    ) -> Result<Exit, Error> {
        self.puzzles.check_options()?;
        let mut copy = Spool::of(self.path)?;
        let total = self.with_entries(&mut copy, count_positions)?;
        let progress = meter();
        let monitor = Some(progress.without_listener());
        let sharing = Sharing::new(RunOptions { monitor, ..self.run.clone() }, total)?;
        interrupt::exit_saying("interrupted");
        if self.format == Format::Csv {
            let names = ["input_line", "input"].iter().chain(self.columns).chain(&["error"]);
            print(csv_row(&Vec::from_iter(names.map(Field::text))))?;
        }

        let mut worst = Exit::Done;
        let mut done = 0;
        let tell_progress = |done| {
            let (stage, unit) = ("batch".to_owned(), "positions".to_owned());
            let now = Progress { stage, done, total: total as u64, unit, time_left: None };
            progress.tell(Event::Progress(now));
        };
        tell_progress(done);
        let render = |entry: Entry| {
            let answer = self.read(&entry).and_then(|(puzzle, options)| {
                sharing.run(|run| answer(&puzzle, &options, run), A::is_final)
            });
            let input = entry.text.trim().chars().take(MOST_REPEATED).collect();
            let exit = answer.as_ref().map_or_else(|error| error.exit, Answer::exit);
            (self.render(Input { input_line: entry.line, input }, answer), exit)
        };
        let is_large = |(output, _): &_| matches!(output, Output::List(..));
        let write = |(output, exit): (Output<A>, Exit)| {
            worst = worst.max(exit);
            done += 1;
            tell_progress(done);
            around_bar(|| {
                stream(|out| match output {
                    Output::Line(line) => out.write_all(&line),
                    Output::List(input, answer) => write_json(out, &input, answer.document()),
                })
            })
        };
        self.with_entries(&mut copy, |entries| {
            for_each_in_order(entries, sharing.at_once, render, is_large, write)
        })?;
        Ok(worst)
    }

    fn with_entries<T>(
        &self,
        copy: &mut Spool,
        take: impl FnOnce(&mut (dyn Iterator<Item = Entry> + Send)) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let lines = copy.lines().map_err(copy_failed)?;
        let mut failure = None;
        let lines = lines.map_while(|line| line.map_err(|cause| failure = Some(cause)).ok());
        let taken = take(&mut entries(lines, |line| self.puzzles.is_comment(line)));
        failure.map_or(taken, |cause| Err(copy_failed(cause)))
    }

    fn read(&self, entry: &Entry) -> Result<(Puzzle, GameOptions), Error> {
        if let Some(fault) = entry.fault {
            return Err(bad_input(fault));
        }
        // An `id` column may hold the rows' numbers, which are ignored.
        let by_id = entry.id.as_deref().and_then(Start::from_id).transpose()?;
        let rules = entry.rules.as_deref().map(str::parse).transpose().map_err(bad_input)?;
        let rules = rules.or(by_id.as_ref().and_then(Start::rules));
        let (puzzle, options) = self.puzzles.read_position(Some(&entry.text), entry.line, rules)?;
        if !puzzle.start().contains('/') && !is_whole_position(&entry.text) {
            return Err(bad_input(
                "this could be a position or a part of one; end a board of one row with /",
            ));
        }
        let is_as_given = |start: Start| {
            puzzle.kind() == start.game()
                && puzzle.start() == start.position()
                && rules == start.rules()
        };
        if !by_id.is_none_or(is_as_given) {
            return Err(bad_input("this row's id is of another game, position or rule set"));
        }
        Ok((puzzle, options))
    }

    fn render<A: Answer>(&self, input: Input, answer: Result<A, Error>) -> Output<A> {
        Output::Line(match (self.format, answer) {
            (Format::Json, Ok(answer)) if answer.has_list() => return Output::List(input, answer),
            (Format::Json, Ok(answer)) => json_line(&input, answer.document()),
            (Format::Json, Err(error)) => {
                json_line(&input, json!({ "error": { "message": error.to_string() } }))
            }
            (Format::Csv, answer) => self.csv_line(&input, answer.map(|answer| answer.fields())),
            (Format::Text, answer) => self.text_line(&input, answer.map(|answer| answer.fields())),
        })
    }

    fn csv_line(&self, input: &Input, fields: Result<Vec<Field>, Error>) -> Vec<u8> {
        let mut row = vec![Field::number(input.input_line as u64), Field::text(&input.input)];
        let error = Field::optional(fields.as_ref().err());
        let blanks = |_| self.columns.iter().map(|_| Field::text("")).collect();
        row.extend(fields.unwrap_or_else(blanks));
        row.push(error);
        csv_row(&row)
    }

    fn text_line(&self, input: &Input, fields: Result<Vec<Field>, Error>) -> Vec<u8> {
        let answer = match fields {
            Ok(fields) => {
                let named = self.columns.iter().zip(fields.iter().map(Field::shown));
                let given = named.filter(|(_, value)| !value.is_empty());
                given.map(|(name, value)| format!("{name} {value}")).collect::<Vec<_>>().join("  ")
            }
            Err(error) => format!("error: {error}"),
        };
        format!("{}. {}  {answer}\n", input.input_line, input.input.replace('\n', "/")).into_bytes()
    }
}

/// A stray control character spoils only its own line, but a file in which most lines have one is binary.
fn count_positions(entries: &mut (dyn Iterator<Item = Entry> + Send)) -> Result<usize, Error> {
    let count =
        |(all, binary), entry: Entry| (all + 1, binary + usize::from(is_binary(&entry.text)));
    match entries.fold((0, 0), count) {
        (0, _) => Err(bad_input("the batch has no position")),
        (all, binary) if binary > 5 && 2 * binary > all => {
            Err(bad_input("the batch is a binary file; save it as CSV or plain text"))
        }
        (all, _) => Ok(all),
    }
}

fn write_json(out: &mut dyn Write, input: &Input, answer: impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &Document { input, answer })?;
    writeln!(out)
}

fn json_line(input: &Input, answer: impl Serialize) -> Vec<u8> {
    let mut line = Vec::new();
    write_json(&mut line, input, answer).expect("a result is plain data");
    line
}
