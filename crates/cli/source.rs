//! Where an editor's puzzles are generated.

use hiptrix_exec::local::check_cap;
use hiptrix_jobs::{Engine, Request};
use hiptrix_play::{Error, GenerateRequest, PuzzleSet};

use crate::args::ResourceArgs;
use crate::cluster::access::AccessArgs;
use crate::cluster::errors::from_cluster;
use crate::cluster::follow::{self, AttachArgs};
use crate::interrupt;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct SourceArgs {
    #[command(flatten)]
    resources: ResourceArgs,
    #[command(flatten)]
    access: AccessArgs,
    #[command(flatten)]
    attach: AttachArgs,
}

impl SourceArgs {
    pub fn generator(
        &self,
    ) -> Result<impl FnMut(&GenerateRequest) -> Result<PuzzleSet, Error>, Error> {
        let mut engine = Engine::default();
        self.resources.apply(&mut engine.threads, &mut engine.memory);
        check_cap(engine.memory).map_err(from_cluster)?;
        interrupt::exit_saying(
            "interrupted; the archive is whole, and the same command completes it",
        );
        let progress = Progress::start();
        Ok(move |request: &GenerateRequest| match self.access.url() {
            Some(_) => follow::submit_and_wait(&self.access, self.attach, request, |_| {}),
            None => request.run(&engine, &progress),
        })
    }
}
