//! What every kind of job has in common.

use hiptrix_exec::local::check_cap;
use hiptrix_exec::{Prepared, Spec};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Error, RunOptions};

/// Everything that decides a job's answer. Serialised, it gives the parameters of its [`Spec`].
pub trait Request: Serialize + Sized {
    /// Names this kind of job in a spec.
    const KIND: &'static str;

    /// Its JSON is what the command prints, and what a cluster returns.
    type Answer: Serialize + DeserializeOwned;

    /// Reads each part of the request from the parameters, with `part_of`.
    fn from_parts(spec: &Spec) -> Result<Self, Error>;

    /// Checks the request, and chooses how to compute it.
    fn prepare(&self, run: &RunOptions) -> Result<Box<dyn Prepared<Self::Answer>>, Error>;

    /// Gives the answer if there is a way to it that is quicker than any job. A cluster never asks.
    fn shortcut(&self, _run: &RunOptions) -> Result<Option<Self::Answer>, Error> {
        Ok(None)
    }

    /// Answers in this process, unless the job seems too large to fit.
    fn run(&self, run: &RunOptions) -> Result<Self::Answer, Error> {
        check_cap(run.memory)?;
        if let Some(answer) = self.shortcut(run)? {
            return Ok(answer);
        }
        let job = self.prepare(run)?;
        let needs = job.needs();
        run.foresee(needs)?;
        run.run_prepared(job, needs)
    }

    /// Reads the answer that a coordinator sent.
    fn receive(json: &str) -> Result<Self::Answer, Error> {
        serde_json::from_str(json).map_err(Error::UnreadableAnswer)
    }

    /// Writes the request as a cluster takes it. An option that is absent or off is left out.
    fn spec(&self) -> Spec {
        let parameters = fields_of(self).into_iter().filter_map(|(name, value)| match value {
            Value::Null | Value::Bool(false) => None,
            Value::String(text) => Some((name, text)),
            other => Some((name, other.to_string())),
        });
        Spec { kind: Self::KIND.to_owned(), parameters: parameters.collect() }
    }

    /// Reads a spec of this kind. An unknown parameter is an error.
    fn from_spec(spec: &Spec) -> Result<Self, Error> {
        let request = Self::from_parts(spec)?;
        let known = fields_of(&request);
        match spec.parameters.keys().find(|name| !known.contains_key(*name)) {
            Some(name) => Err(unsound(spec, format!("unknown field `{name}`"))),
            None => Ok(request),
        }
    }
}

fn fields_of(request: &impl Serialize) -> serde_json::Map<String, Value> {
    match serde_json::to_value(request) {
        Ok(Value::Object(fields)) => fields,
        _ => unreachable!("a request is a struct of plain values"),
    }
}

/// Reads the parameters that are fields of `T`, and ignores the rest. Like a web form, a spec is a
/// flat list of names and strings, so the decoder for forms serves.
pub(crate) fn part_of<T: DeserializeOwned>(spec: &Spec) -> Result<T, Error> {
    let form = serde_urlencoded::to_string(&spec.parameters).expect("a spec is flat");
    let parameters = serde_urlencoded::Deserializer::new(form_urlencoded::parse(form.as_bytes()));
    serde_path_to_error::deserialize(parameters).map_err(|cause| unsound(spec, cause.to_string()))
}

fn unsound(spec: &Spec, cause: String) -> Error {
    Error::UnsoundSpec { kind: spec.kind.clone(), cause }
}
