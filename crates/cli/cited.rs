//! What lets someone else check a result: the version that gave it, and the command that gives it again.

use std::fmt::Display;

use hiptrix_exec::Spec;
use hiptrix_jobs::Request;
use hiptrix_play::{Header, Puzzle};
use serde::Serialize;

/// A command line that has all that decides a result, and nothing about where it is computed.
pub struct Command {
    words: Vec<String>,
    /// It opens the result of a command that is asked about one puzzle.
    header: Option<Header>,
}

/// A result's JSON, with the fields that cite it.
#[derive(Serialize)]
pub struct Cited<T> {
    #[serde(flatten)]
    header: Option<Header>,
    #[serde(flatten)]
    result: T,
    version: &'static str,
    command: String,
}

impl Command {
    pub fn new<const N: usize>(words: [&str; N]) -> Self {
        Self { words: words.map(str::to_owned).into(), header: None }
    }

    pub fn of_job(request: &impl Request) -> Self {
        let mut spec = request.spec();
        // A solved table changes no figure, whether it is read or written.
        spec.parameters.remove("table");
        Self { words: words(&spec), header: None }
    }

    pub fn on_puzzle(verb: &str, puzzle: &Puzzle) -> Self {
        let mut command = Self::new([verb, &puzzle.kind().to_string(), &puzzle.start()]);
        for (name, value) in puzzle.options().given() {
            command = command.option(name, Some(value));
        }
        Self { header: Some(Header::from(puzzle)), ..command }
    }

    pub fn flag(mut self, name: &str, is_given: bool) -> Self {
        self.words.extend(is_given.then(|| format!("--{name}")));
        self
    }

    pub fn option(self, name: &str, value: Option<impl Display>) -> Self {
        let mut command = self.flag(name, value.is_some());
        command.words.extend(value.map(|value| value.to_string()));
        command
    }

    pub fn cite<T>(&self, result: T) -> Cited<T> {
        let words =
            ["hiptrix"].into_iter().chain(self.words.iter().map(String::as_str)).chain(["--json"]);
        let command = shlex::try_join(words).expect("no argument holds a null byte");
        Cited { header: self.header.clone(), result, version: env!("CARGO_PKG_VERSION"), command }
    }
}

/// Gives the arguments of the command that would run a job.
fn words(spec: &Spec) -> Vec<String> {
    let mut flags = spec.parameters.clone();
    // A whole list has no limit, though a spec always gives one.
    if flags.get("list").is_some_and(|list| list == "true") {
        flags.remove("limit");
    }
    let mut words = vec![spec.kind.clone()];
    words.extend(["game", "position"].into_iter().filter_map(|name| flags.remove(name)));
    for (name, value) in flags.into_iter().filter(|(_, value)| value != "false") {
        words.push(format!("--{name}"));
        words.extend((value != "true").then_some(value));
    }
    words
}

/// Words a job as the command that would run it.
pub fn describe(spec: &Spec) -> String {
    // A position may be drawn on several lines, and a list gives each job only one.
    words(spec).join(" ").replace(char::is_control, " ")
}
