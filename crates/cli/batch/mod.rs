//! One question about each position of a file, on all cores, with the answers in the file's order.

mod in_order;
mod share;

use std::path::{Path, PathBuf};

use hiptrix_notation::split_lines;
use hiptrix_play::{Error, GameOptions, Puzzle, bad_input};
use serde::Serialize;
use serde_json::json;

use crate::output::{Exit, Format, print, try_print};
use crate::progress::{Progress, around_bar};
use crate::puzzle_args::PuzzleArgs;
use crate::table::{Field, csv_row};
use crate::{input, interrupt};
use in_order::for_each_in_order;
pub use share::{Share, Sharing};

/// A file may hold two million deals.
const MOST_BYTES: usize = 64 << 20;
/// An answer repeats no more of its line than this, which is more than any position takes.
const MOST_REPEATED: usize = 200;

#[derive(clap::Args)]
pub struct BatchArgs {
    /// Answer for each position or id of a file, one a line; - is standard input
    #[arg(long, value_name = "PATH", conflicts_with_all = ["position", "file"])]
    batch: Option<PathBuf>,
}

impl BatchArgs {
    pub fn path(&self) -> Option<&Path> {
        self.batch.as_deref()
    }
}

/// A command's answer about one position.
pub trait Answer {
    fn document(&self) -> impl Serialize;

    /// Gives a field for each of the batch's columns.
    fn fields(&self) -> Vec<Field>;

    fn exit(&self) -> Exit;
}

/// A line of the file that is neither blank nor a comment.
#[derive(Serialize)]
struct Input<'a> {
    /// The first line is number 1.
    input_line: usize,
    input: &'a str,
}

#[derive(Serialize)]
struct Document<'a, T> {
    #[serde(flatten)]
    input: &'a Input<'a>,
    #[serde(flatten)]
    answer: T,
}

pub struct Batch<'a> {
    pub path: &'a Path,
    pub puzzles: &'a PuzzleArgs,
    pub format: Format,
    /// These name the fields of an answer in text and in CSV.
    pub columns: &'a [&'a str],
    pub threads: usize,
    pub memory: u64,
}

impl Batch<'_> {
    /// Ends with the highest exit code that any line would have had alone.
    pub fn run<A: Answer>(
        &self,
        answer: impl Fn(Puzzle, GameOptions, &Sharing) -> Result<A, Error> + Sync,
    ) -> Result<Exit, Error> {
        self.puzzles.check_options()?;
        let text = input::read_up_to(self.path, MOST_BYTES)?;
        let lines = (1..).zip(split_lines(&text).map_err(bad_input)?.map(str::trim));
        let lines: Vec<(usize, &str)> =
            lines.filter(|(_, line)| !line.is_empty() && !self.puzzles.is_comment(line)).collect();
        if lines.is_empty() {
            return Err(bad_input("the batch has no position"));
        }
        let sharing = Sharing::new(self.threads, self.memory, lines.len())?;
        interrupt::exit_saying("interrupted");
        if self.format == Format::Csv {
            let names = ["input_line", "input"].iter().chain(self.columns).chain(&["error"]);
            print(csv_row(&Vec::from_iter(names.map(Field::text))))?;
        }

        let progress = Progress::start();
        let mut worst = Exit::Done;
        let mut done = 0;
        let render = |&(input_line, line): &(usize, &str)| {
            let end = line.char_indices().nth(MOST_REPEATED).map_or(line.len(), |(end, _)| end);
            let answer = self
                .read(input_line, line)
                .and_then(|(puzzle, options)| answer(puzzle, options, &sharing));
            self.render(&Input { input_line, input: &line[..end] }, answer)
        };
        for_each_in_order(&lines, sharing.at_once(), render, |(output, exit)| {
            worst = worst.max(exit);
            done += 1;
            progress.update("batch", "positions", done, lines.len() as u64);
            around_bar(|| try_print(output))
        })?;
        Ok(worst)
    }

    fn read(&self, number: usize, line: &str) -> Result<(Puzzle, GameOptions), Error> {
        // The reader sees one line, and so would blame the first of the file.
        let renumber = |error: Error| {
            Error::new(
                error.kind(),
                error.to_string().replacen("line 1 (", &format!("line {number} ("), 1),
            )
        };
        self.puzzles.read_position(Some(line), None).map_err(renumber)
    }

    fn render(&self, input: &Input, answer: Result<impl Answer, Error>) -> (Vec<u8>, Exit) {
        let exit = answer.as_ref().map_or_else(Exit::of_error, Answer::exit);
        let output = match (self.format, answer) {
            (Format::Json, Ok(answer)) => json_line(input, answer.document()),
            (Format::Json, Err(error)) => {
                json_line(input, json!({ "error": { "message": error.to_string() } }))
            }
            (Format::Csv, answer) => self.csv_line(input, answer.map(|answer| answer.fields())),
            (Format::Text, answer) => self.text_line(input, answer.map(|answer| answer.fields())),
        };
        (output, exit)
    }

    fn csv_line(&self, input: &Input, fields: Result<Vec<Field>, Error>) -> Vec<u8> {
        let mut row = vec![Field::number(input.input_line as u64), Field::text(input.input)];
        let error = Field::optional(fields.as_ref().err());
        row.extend(
            fields.unwrap_or_else(|_| self.columns.iter().map(|_| Field::text("")).collect()),
        );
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
        // The file's text must not be able to steer the terminal.
        let line = format!("{}. {}  {answer}", input.input_line, input.input);
        (line.replace(char::is_control, " ") + "\n").into_bytes()
    }
}

fn json_line(input: &Input, answer: impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(&Document { input, answer }).expect("a result is plain data");
    line.push(b'\n');
    line
}
