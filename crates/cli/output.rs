//! Standard output, and how the process ends.

use std::io::{self, BufWriter, Write};
use std::ops::{ControlFlow, RangeInclusive};

use hiptrix_exec::Event;
pub use hiptrix_notation::{counted, grouped};
use hiptrix_play::Puzzle;
use serde::Serialize;
use serde_json::json;

use crate::error::{Error, failure};
use crate::host;
use crate::table::Table;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
    Csv,
}

impl Format {
    /// Prints a result in whichever of its three forms this is.
    pub fn print(self, json: impl Serialize, csv: Table, text: String) -> Result<(), Error> {
        match self {
            Self::Json => print_json(&json),
            Self::Csv => print(csv.csv()),
            Self::Text => print(text),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    No = 1,
    BadInput = 2,
    Failure = 3,
    Interrupted = 130,
}

impl Exit {
    pub fn answer(yes: bool) -> Self {
        if yes { Self::Done } else { Self::No }
    }
}

/// A reader that has gone away, as `head` does, is not an error.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Error> {
    stream(|out| out.write_all(text.as_ref())).map(drop)
}

/// Prints a result as it is made, and says to break off once the reader has gone.
pub fn stream(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<ControlFlow<()>, Error> {
    let host = host::current();
    let out: Box<dyn Write> = match host.as_deref() {
        Some(host) => Box::new(host),
        None => Box::new(Printable(io::stdout().lock())),
    };
    let mut out = BufWriter::new(out);
    match write(&mut out).and_then(|()| out.flush()) {
        Ok(()) => Ok(ControlFlow::Continue(())),
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(ControlFlow::Break(())),
        Err(cause) => Err(failure(format!("cannot write the result: {cause}"))),
    }
}

/// These make a terminal show what follows in another order.
const TURNS_TEXT: RangeInclusive<char> = '\u{202A}'..='\u{202E}';

/// Spells out control characters, so that a file's name or text cannot steer the terminal. It
/// spells them as JSON does, so a document stays valid.
pub struct Printable<W>(pub W);

impl<W: Write> Write for Printable<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        let steers =
            |c: char| c.is_control() && !['\n', '\t'].contains(&c) || TURNS_TEXT.contains(&c);
        for part in text.split_inclusive(steers) {
            self.0.write_all(part.trim_end_matches(steers).as_bytes())?;
            if let Some(control) = part.chars().next_back().filter(|&last| steers(last)) {
                write!(self.0, "\\u{:04x}", u32::from(control))?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn print_json(result: &impl Serialize) -> Result<(), Error> {
    stream(|out| serde_json::to_writer_pretty(&mut *out, result).map(|()| writeln!(out))?).map(drop)
}

/// A service's one line, which scripts wait for.
pub fn announce_url(url: &str, format: Format) -> Result<(), Error> {
    print(if format == Format::Json {
        format!("{}\n", json!({ "url": url }))
    } else {
        format!("listening on {url}\n")
    })
}

/// A line for the user on standard error. Unlike `eprintln!`, it survives a closed stream.
pub fn tell(text: &str) {
    match host::current() {
        Some(host) => host.monitor.tell(Event::Notice(text.trim_start_matches("note: ").into())),
        None => drop(writeln!(Printable(io::stderr().lock()), "{text}")),
    }
}

pub fn print_json_error(message: &str) {
    // The same message has gone to standard error.
    let _ = print_json(&json!({ "error": { "message": message } }));
}

pub fn report_error(error: &Error, format: Format) -> Exit {
    if error.exit == Exit::Interrupted {
        tell(&error.to_string());
        return error.exit;
    }
    tell(&format!("error: {error}"));
    if format == Format::Json {
        print_json_error(&error.to_string());
    }
    error.exit
}

/// The start and the goal, which open every text report.
pub fn heading(puzzle: &Puzzle) -> String {
    format!("{}\n\nGoal: {}\n\n", puzzle.diagram(), puzzle.goal_text())
}

/// Lists a grade's reasons, one on each line.
pub fn bullets(reasons: &[String]) -> String {
    reasons.iter().map(|reason| format!("  - {reason}\n")).collect()
}
