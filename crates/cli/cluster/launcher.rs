//! `--workers N`: a coordinator in this process, and worker processes that cannot outlive it.
//!
//! Each worker's standard input is a pipe from here, and it exits when that closes. The system
//! closes it however this process ends, even by `kill -9`.

use std::io;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use hiptrix_cluster::Address;
use hiptrix_cluster::client::Client;
use hiptrix_cluster::coordinator::Coordinator;
use hiptrix_exec::Spec;
use hiptrix_jobs::{Jobs, RunOptions};
use hiptrix_platform::{shield_from_interrupts, temporary_folder};
use hiptrix_storage::{Durability, Folder, Location};
use tokio::process::{Child, Command};

use super::follow;
use crate::error::{Error, failure};
use crate::host::own_command;
use crate::interrupt::{Signals, runtime};
use crate::logging;
use crate::output::Exit;
use crate::progress::meter;

const RESTARTS_PER_WORKER: usize = 3;

pub struct Launch {
    pub workers: usize,
    /// Each worker runs with these.
    pub run: RunOptions,
    pub store: Option<Location>,
}

impl Launch {
    /// Gives the JSON of the job's result, or `None` if the user interrupts.
    pub fn run(&self, spec: Spec) -> Result<Option<String>, Error> {
        runtime(1)?.block_on(self.serve(spec))
    }

    async fn serve(&self, spec: Spec) -> Result<Option<String>, Error> {
        // Signals are caught only once there is something to tidy, as a store's lease may take a while.
        let (signals, scratch, store) = if let Some(store) = &self.store {
            (None, None, Folder::open(store, Durability::Lasting)?)
        } else {
            let signals = Signals::catch()?;
            let scratch = temporary_folder("hiptrix-")
                .map_err(|cause| failure(format!("cannot make a temporary directory: {cause}")))?;
            let store = Folder::open(&Location::new(&scratch)?, Durability::Temporary)?;
            (Some(signals), Some(scratch), store)
        };
        let scratch = scratch.as_ref().map(|scratch| scratch.path());
        let catalog = Arc::new(Jobs::for_coordinator());
        let disk = self.run.disk.unwrap_or(u64::MAX);
        let (coordinator, id) =
            Coordinator::for_one_job(spec, catalog, store, disk, &meter()).await?;
        let mut signals = signals.map_or_else(Signals::catch, Ok)?;
        let (address, stopping) = (coordinator.address(), coordinator.stopping());
        let client = Client::new(&address)?;
        let serving = tokio::spawn(coordinator.serve());
        let mut children = Vec::new();
        let work = async {
            let job = follow::until_ended(&client, &id).await?;
            let explain = |lost| failure(format!("{lost}{}", self.how_to_resume()));
            follow::check_not_lost(&job).map_err(explain)?;
            follow::result(&client, &job).await
        };
        let result = tokio::select! {
            result = work => result.map(Some),
            cause = self.keep_workers(&mut children, &address, scratch) => Err(cause),
            cause = self.until_too_large(&client, &id) => Err(cause),
            _ = signals.next() => Ok(None),
            () = stopping.cancelled() => Err(failure("the coordinator has stopped")),
        };
        for child in &mut children {
            // It fails only if the worker is gone already.
            let _ = child.kill().await;
        }
        stopping.cancel();
        serving.await.map_err(failure)??;
        result
    }

    /// No larger worker will ever join this cluster, so a job must not wait for one.
    async fn until_too_large(&self, client: &Client, id: &str) -> Error {
        loop {
            tokio::time::sleep(Duration::from_millis(500)).await;
            let needed = client.status(id).await.map_or(0, |job| job.worker_memory);
            if needed > self.run.memory {
                let cause =
                    hiptrix_exec::Error::TooLittleMemory { given: self.run.memory, least: needed };
                return failure(format!("{cause}{}", self.how_to_resume()));
            }
        }
    }

    fn how_to_resume(&self) -> &'static str {
        if self.store.is_some() { "; once that is mended, the same command resumes" } else { "" }
    }

    /// Starts the workers and replaces those that are killed. Returns only when that is hopeless.
    async fn keep_workers(
        &self,
        children: &mut Vec<Child>,
        coordinator: &Address,
        scratch: Option<&Path>,
    ) -> Error {
        let mut starts_left = self.workers * (1 + RESTARTS_PER_WORKER);
        let mut last_exit = None;
        loop {
            children.retain_mut(|child| {
                child.try_wait().ok().flatten().inspect(|&exit| last_exit = Some(exit)).is_none()
            });
            // One that failed has said why, and a new one would meet the same. On Windows, one that
            // was killed has an exit code too, but neither of these.
            let failures = [Exit::BadInput, Exit::Failure].map(|exit| Some(exit as i32));
            if last_exit.is_some_and(|exit: ExitStatus| failures.contains(&exit.code())) {
                starts_left = 0;
            }
            while children.len() < self.workers && starts_left > 0 {
                starts_left -= 1;
                match self.spawn(coordinator, scratch) {
                    Ok(child) => children.push(child),
                    Err(cause) => return failure(format!("cannot start a worker: {cause}")),
                }
            }
            if let (true, Some(exit)) = (children.is_empty(), last_exit) {
                let advice = self.how_to_resume();
                return failure(format!("the workers have stopped, the last with {exit}{advice}"));
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    }

    fn spawn(&self, coordinator: &Address, scratch: Option<&Path>) -> io::Result<Child> {
        let RunOptions { threads, memory, kernel, table, .. } = &self.run;
        let mut command = own_command()?;
        // Ctrl-C then reaches only this process, which stops the rest.
        shield_from_interrupts(&mut command);
        Command::from(command)
            .args(["worker", "--supervised", "--coordinator", &coordinator.url])
            .args([format!("--threads={threads}"), format!("--memory={memory}")])
            .args(["--kernel", kernel.name()])
            .args(table.iter().map(|path| format!("--table={}", path.display())))
            .args(logging::ARGUMENTS.get().into_iter().flatten())
            .args(scratch.into_iter().flat_map(|scratch| [Path::new("--scratch"), scratch]))
            .envs(coordinator.token.iter().map(|token| ("HIPTRIX_TOKEN", token.reveal())))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .spawn()
    }
}
