//! What every kind of job has in common.

use hiptrix_exec::{Spec, Watcher};
use hiptrix_play::{Error, bad_input, failure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Engine, Prepared};

/// Everything that decides a job's result. Its fields are the parameters of its [`Spec`].
pub trait Request: Serialize + DeserializeOwned {
    /// Names this kind of job in a spec.
    const KIND: &'static str;

    /// Its JSON is what `--json` prints, and what a cluster returns.
    type Result: Serialize + 'static;

    /// Checks the request, and chooses how to compute it within the engine's means.
    fn prepare(&self, engine: &Engine) -> Result<Prepared<Self::Result>, Error>;

    /// Parses the JSON of this request's result. The request decides the type, and not the JSON.
    fn parse_result(&self, json: &str) -> serde_json::Result<Self::Result>;

    /// Runs the job in this process.
    fn run(&self, engine: &Engine, watcher: &dyn Watcher) -> Result<Self::Result, Error> {
        self.prepare(engine)?.run(watcher)
    }

    /// Reads the result that a coordinator sent.
    fn receive(&self, json: &str) -> Result<Self::Result, Error> {
        self.parse_result(json)
            .map_err(|cause| failure(format!("the coordinator sent an unreadable result: {cause}")))
    }

    /// Writes the request as a cluster takes it. Like a form, a spec is a flat list of names and
    /// strings, so the codec for forms serves.
    fn spec(&self) -> Spec {
        let form = serde_urlencoded::to_string(self).expect("a request is flat");
        let parameters = form_urlencoded::parse(form.as_bytes()).into_owned().collect();
        Spec { kind: Self::KIND.to_owned(), parameters }
    }

    /// Reads the parameters of a spec of this kind. An unknown one is an error.
    fn from_spec(spec: &Spec) -> Result<Self, Error> {
        let form = serde_urlencoded::to_string(&spec.parameters).expect("a spec is flat");
        let parameters = form_urlencoded::parse(form.as_bytes());
        serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(parameters)).map_err(
            |cause| bad_input(format!("in the parameters of a {} job, {cause}", Self::KIND)),
        )
    }
}
