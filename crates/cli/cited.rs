//! What lets someone else check a result: the version that gave it, and the command that gives it again.

use std::fmt::Display;

use hiptrix_jobs::Request;
use hiptrix_play::Puzzle;
use serde::Serialize;

use crate::cluster::describe::words;

/// A command line that has all that decides a result, and nothing about where it is computed.
pub struct Command(Vec<String>);

/// A result's JSON, with two more fields.
#[derive(Serialize)]
pub struct Cited<T> {
    #[serde(flatten)]
    result: T,
    version: &'static str,
    command: String,
}

impl Command {
    pub fn new<const N: usize>(words: [&str; N]) -> Self {
        Self(words.map(str::to_owned).into())
    }

    pub fn of_job(request: &impl Request) -> Self {
        let mut spec = request.spec();
        // A solved table changes no figure, whether it is read or written.
        spec.parameters.remove("table");
        Self(words(&spec))
    }

    pub fn on_puzzle(verb: &str, puzzle: &Puzzle) -> Self {
        let command = Self::new([verb, &puzzle.kind().to_string(), &puzzle.start()]);
        puzzle
            .options()
            .given()
            .fold(command, |command, (name, value)| command.option(name, Some(value)))
    }

    pub fn flag(mut self, name: &str, is_given: bool) -> Self {
        self.0.extend(is_given.then(|| format!("--{name}")));
        self
    }

    pub fn option(self, name: &str, value: Option<impl Display>) -> Self {
        let mut command = self.flag(name, value.is_some());
        command.0.extend(value.map(|value| value.to_string()));
        command
    }

    pub fn cite<T>(&self, result: T) -> Cited<T> {
        let words =
            ["hiptrix"].into_iter().chain(self.0.iter().map(String::as_str)).chain(["--json"]);
        let command = shlex::try_join(words).expect("no argument holds a null byte");
        Cited { result, version: env!("CARGO_PKG_VERSION"), command }
    }
}
