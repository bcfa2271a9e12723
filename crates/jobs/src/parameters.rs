//! The named values of a job's spec.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use hiptrix_search::Spec;

use crate::Error;
use crate::error::bad_input;

pub(crate) fn spec<const N: usize>(kind: &str, values: [(&str, Option<String>); N]) -> Spec {
    let given = values.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
    Spec { kind: kind.to_owned(), parameters: given.collect() }
}

pub(crate) fn text(value: Option<impl ToString>) -> Option<String> {
    value.map(|value| value.to_string())
}

pub(crate) fn switch(on: bool) -> Option<String> {
    text(on.then_some(on))
}

/// Those that have not been read yet.
pub(crate) struct Parameters(pub BTreeMap<String, String>);

impl Parameters {
    pub fn take<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<Option<T>, Error> {
        let parse = |text: String| text.parse().map_err(|cause| format!("{name}: {cause}"));
        self.0.remove(name).map(parse).transpose().map_err(bad_input)
    }

    pub fn require<T: FromStr<Err: Display>>(&mut self, name: &str) -> Result<T, Error> {
        self.take(name)?.ok_or_else(|| bad_input(format!("the parameter {name} is missing")))
    }

    pub fn switch(&mut self, name: &str) -> Result<bool, Error> {
        Ok(self.take(name)? == Some(true))
    }

    pub fn refuse_the_rest(&self, kind: &str) -> Result<(), Error> {
        let unknown = self.0.keys().next();
        unknown.map_or(Ok(()), |name| Err(bad_input(format!("a {kind} has no parameter {name:?}"))))
    }
}
