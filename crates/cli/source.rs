//! Where an editor's puzzles are generated.

use hiptrix::Error;
use hiptrix_jobs::{Engine, GenerateRequest};
use hiptrix_search::local::check_cap;
use serde_json::Value;

use crate::args::ResourceArgs;
use crate::cluster::access::AccessArgs;
use crate::cluster::{error, follow};
use crate::interrupt;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct SourceArgs {
    #[command(flatten)]
    resources: ResourceArgs,
    #[command(flatten)]
    access: AccessArgs,
}

impl SourceArgs {
    pub fn generator(&self) -> Result<impl FnMut(&GenerateRequest) -> Result<Value, Error>, Error> {
        let mut engine = Engine::default();
        self.resources.apply(&mut engine.threads, &mut engine.memory);
        check_cap(engine.memory).map_err(error)?;
        interrupt::exit_saying(
            "interrupted; the archive is whole, and the same command completes it",
        );
        let progress = Progress::start();
        Ok(move |request: &GenerateRequest| match self.access.url() {
            Some(_) => follow::submit_and_wait(&self.access, request.spec(), |_| {}),
            None => request.run(&engine, &progress),
        })
    }
}
