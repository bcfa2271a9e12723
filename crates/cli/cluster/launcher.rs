//! `--workers N`: a coordinator in this process, and worker processes that cannot outlive it.
//!
//! Each worker's standard input is a pipe from here, and it exits when that closes. The system
//! closes it however this process ends, even by `kill -9`.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use hiptrix_cluster::client::Client;
use hiptrix_cluster::coordinator::{Coordinator, OneJob};
use hiptrix_cluster::{Address, Token};
use hiptrix_exec::Spec;
use hiptrix_jobs::Jobs;
use hiptrix_storage::{Durability, Folder, Location, PRIVATE_FOLDER};
use tokio::process::{Child, Command};
use tokio_util::sync::CancellationToken;

use super::follow;
use crate::error::{Error, failure};
use crate::progress::Progress;
use crate::runtime::runtime;
use crate::signals::Signals;

const RESTARTS_PER_WORKER: usize = 3;

pub struct Launch {
    pub workers: usize,
    /// Each worker's cap.
    pub memory: u64,
    /// These are passed on to each worker.
    pub arguments: Vec<String>,
    pub store: Option<Location>,
}

fn open(spec: Spec, store: &Location, durability: Durability) -> hiptrix_cluster::Result<OneJob> {
    let store = Folder::open(store, durability)?;
    let watcher = &Progress::start();
    let checkpoints = store.hold(watcher)?;
    OneJob::open(spec, Arc::new(Jobs::for_coordinator()), store, checkpoints, watcher)
}

impl Launch {
    /// Gives the JSON of the job's result, or `None` if the user interrupts.
    pub fn run(&self, spec: Spec) -> Result<Option<String>, Error> {
        let runtime = runtime(1)?;
        let catch_signals = || runtime.block_on(async { Signals::catch() });
        if let Some(store) = &self.store {
            // Opening may wait for a lease, and until then Ctrl-C has nothing to tidy.
            let job = open(spec, store, Durability::Lasting)?;
            return runtime.block_on(self.serve(job, catch_signals()?, None));
        }
        let signals = catch_signals()?;
        let scratch = tempfile::Builder::new()
            .prefix("hiptrix-")
            .permissions(Permissions::from_mode(PRIVATE_FOLDER))
            .tempdir()
            .map_err(|cause| failure(format!("cannot make a temporary directory: {cause}")))?;
        let store = Location::new(&scratch)?;
        let job = open(spec, &store, Durability::Temporary)?;
        runtime.block_on(self.serve(job, signals, Some(scratch.path())))
    }

    async fn serve(
        &self,
        job: OneJob,
        mut signals: Signals,
        scratch: Option<&Path>,
    ) -> Result<Option<String>, Error> {
        let id = job.id().to_owned();
        let token = Token::random()?;
        let stopping = CancellationToken::new();
        let coordinator = Coordinator::for_one_job(job, token.clone(), stopping.clone()).await?;
        let address =
            Address { url: coordinator.url(), token: Some(token.clone()), authority: None };
        let serving = tokio::spawn(coordinator.serve());

        let mut children = Vec::new();
        let spawn = || self.spawn(&address.url, &token, scratch);
        let work = async {
            let client = Client::new(&address)?;
            let job = tokio::select! {
                job = follow::until_ended(&client, &id) => job,
                cause = self.keep_workers(&mut children, spawn) => Err(cause),
                cause = self.until_too_large(&client, &id) => Err(cause),
            };
            follow::result(&client, &job?).await
        };
        let result = tokio::select! {
            result = work => result.map(Some),
            _ = signals.next() => Ok(None),
            () = stopping.cancelled() => Err(failure("the coordinator has stopped")),
        };
        for child in &mut children {
            // It fails only if the worker is gone already.
            let _ = child.kill().await;
        }
        stopping.cancel();
        let served = serving.await.map_err(failure)?.map_err(Error::from);
        served.and(result)
    }

    /// No larger worker will ever join this cluster, so a job must not wait for one.
    async fn until_too_large(&self, client: &Client, id: &str) -> Error {
        loop {
            tokio::time::sleep(Duration::from_millis(500)).await;
            let needed = client.status(id).await.map_or(0, |job| job.worker_memory);
            if needed > self.memory {
                let cause =
                    hiptrix_exec::Error::TooLittleMemory { given: self.memory, least: needed };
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
        spawn: impl Fn() -> Result<Child, Error>,
    ) -> Error {
        let mut starts_left = self.workers * (1 + RESTARTS_PER_WORKER);
        let mut last_exit = None;
        loop {
            children.retain_mut(|child| {
                child.try_wait().ok().flatten().inspect(|&exit| last_exit = Some(exit)).is_none()
            });
            // One that chose to exit has said why, and a new one would meet the same.
            if last_exit.is_some_and(|exit: ExitStatus| exit.code().is_some()) {
                starts_left = 0;
            }
            while children.len() < self.workers && starts_left > 0 {
                starts_left -= 1;
                match spawn() {
                    Ok(child) => children.push(child),
                    Err(cause) => return cause,
                }
            }
            if let (true, Some(exit)) = (children.is_empty(), last_exit) {
                let advice = self.how_to_resume();
                return failure(format!("the workers have stopped, the last with {exit}{advice}"));
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    }

    fn spawn(&self, url: &str, token: &Token, scratch: Option<&Path>) -> Result<Child, Error> {
        let cannot_start = |cause| failure(format!("cannot start a worker: {cause}"));
        let mut command = Command::new(std::env::current_exe().map_err(cannot_start)?);
        command
            .args(["worker", "--supervised", "--coordinator", url])
            .args(&self.arguments)
            .env("HIPTRIX_TOKEN", token.reveal());
        command.args(
            scratch.into_iter().flat_map(|scratch| ["--scratch".as_ref(), scratch.as_os_str()]),
        );
        // In a group of its own, so that Ctrl-C reaches only this process, which stops the rest.
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .process_group(0)
            .spawn()
            .map_err(cannot_start)
    }
}
