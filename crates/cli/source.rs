//! Where an editor's puzzles are generated.

use hiptrix_cluster::client::{Client, spec_of};
use hiptrix_exec::Spec;
use hiptrix_exec::local::check_cap;
use hiptrix_jobs::{Request, RunOptions};
use hiptrix_play::{GenerateRequest, PuzzleSet};

use crate::args::ResourceArgs;
use crate::cluster::access::AccessArgs;
use crate::cluster::follow::{self, AttachArgs};
use crate::error::{Error, failure};
use crate::interrupt::{self, Signals, runtime};
use crate::output::tell;
use crate::progress::watched;

const FAREWELL: &str = "interrupted; the archive is whole, and the same command completes it";

type Generator<'a> = Box<
    dyn FnMut(&GenerateRequest) -> Result<PuzzleSet, Box<dyn std::error::Error + Send + Sync>> + 'a,
>;

#[derive(clap::Args)]
#[command(mut_arg("coordinator", |arg| arg.help(
    "Make the puzzles on this coordinator, and delete the jobs there. HIPTRIX_COORDINATOR is not used"
)))]
pub struct SourceArgs {
    #[command(flatten)]
    resources: ResourceArgs,
    #[command(flatten)]
    access: AccessArgs,
    #[command(flatten)]
    attach: AttachArgs,
}

impl SourceArgs {
    pub fn generator(&self) -> Result<Generator<'_>, Error> {
        let run = RunOptions { no_estimate: true, ..self.resources.options() };
        check_cap(run.memory)?;
        // Unreleased puzzles leave this process only if the command line says so.
        if self.access.coordinator.is_some() {
            return self.on_coordinator();
        }
        interrupt::exit_saying(FAREWELL);
        let run = watched(run);
        Ok(Box::new(move |request| request.run(&run).map_err(|error| Error::from(error).into())))
    }

    fn on_coordinator(&self) -> Result<Generator<'_>, Error> {
        let runtime = runtime(1)?;
        let client = runtime.block_on(async { self.access.client() })?;
        let mut signals = runtime.block_on(async { Signals::catch() })?;
        Ok(Box::new(move |request| {
            let generation = runtime.block_on(async {
                tokio::select! {
                    set = follow::submit_and_wait(&client, self.attach, request, |_| {}) => Some(set),
                    _ = signals.next() => None,
                }
            });
            let deletion = runtime.block_on(delete_jobs(&client, &request.spec())).map_err(|cause| {
                failure(format!(
                    "unreleased puzzles may stay on the coordinator until the same command is run again: {cause}"
                ))
            });
            match (generation, deletion) {
                (Some(set), deletion) => Ok(set.and_then(|set| deletion.map(|()| set))?),
                (None, deletion) => {
                    deletion.unwrap_or_else(|error| tell(&format!("note: {error}")));
                    interrupt::exit_now_saying(FAREWELL)
                }
            }
        }))
    }
}

/// Goes by the spec, whose seed is secret. So it also finds the job of a run that was killed, and one
/// whose submission was interrupted.
async fn delete_jobs(client: &Client, spec: &Spec) -> hiptrix_cluster::Result<()> {
    for job in client.list().await? {
        if spec_of(job.spec) == *spec {
            client.cancel(&job.id).await?;
            client.delete(&job.id).await?;
        }
    }
    Ok(())
}
