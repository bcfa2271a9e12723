//! `--workers N`: a coordinator in this process, and worker processes that cannot outlive it.
//!
//! Each worker's standard input is a pipe from here, and it exits when that closes. The system
//! closes it however this process ends, even by `kill -9`.

use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use hiptrix_cluster::client::{Client, is_lost, spec_of};
use hiptrix_cluster::coordinator::{Coordinator, Security, Settings};
use hiptrix_cluster::{Address, Token};
use hiptrix_exec::{AnyJob, Catalog, Spec};
use hiptrix_jobs::Jobs;
use hiptrix_play::{Error, bad_input, failure};
use hiptrix_storage::{Durability, Location};
use tokio::process::{Child, Command};
use tokio_util::sync::CancellationToken;

use super::describe::describe;
use super::errors::from_cluster;
use super::follow;
use crate::output::tell;
use crate::signals::Signals;

const LEASE: Duration = Duration::from_secs(10);
const RESTARTS_PER_WORKER: usize = 3;

pub struct Launch {
    pub workers: usize,
    /// Each worker's cap.
    pub memory: u64,
    /// These are passed on to each worker.
    pub arguments: Vec<String>,
    pub store: Option<PathBuf>,
}

/// The command has estimated the job already, or was told not to.
struct Unestimated(Jobs);

impl Catalog for Unestimated {
    fn compatibility(&self) -> String {
        self.0.compatibility()
    }

    fn open(&self, spec: &Spec) -> Result<Box<dyn AnyJob>, String> {
        self.0.open(spec)
    }
}

impl Launch {
    /// Gives the JSON of the job's result, or `None` if the user interrupts.
    pub async fn run(&self, spec: Spec) -> Result<Option<String>, Error> {
        let mut signals = Signals::catch()?;
        let cannot_start = |cause| failure(format!("cannot make a temporary directory: {cause}"));
        let scratch = self
            .store
            .is_none()
            .then(|| tempfile::TempDir::with_prefix("hiptrix-"))
            .transpose()
            .map_err(cannot_start)?;
        let (state, store) = match &scratch {
            Some(scratch) => (scratch.path().to_owned(), None),
            None => self.lasting_places()?,
        };
        let secret = hex_secret()?;
        let token = Some(Token::new(&secret).map_err(from_cluster)?);
        let stopping = CancellationToken::new();
        let listen = ([127, 0, 0, 1], 0).into();
        let settings = Settings {
            listen,
            state,
            store,
            durability: if scratch.is_some() { Durability::Temporary } else { Durability::Lasting },
            lease: LEASE,
            retention: None,
            stage_bytes: u64::MAX,
            token: token.clone(),
            security: Security::Plain,
        };
        let coordinator = Coordinator::start(
            settings,
            Arc::new(Unestimated(Jobs::for_coordinator())),
            stopping.clone(),
        )
        .await
        .map_err(from_cluster)?;
        let address = Address { url: coordinator.url(), token, authority: None };
        let serving = tokio::spawn(coordinator.serve());

        let mut children = Vec::new();
        let spawn =
            || self.spawn(&address.url, &secret, scratch.as_ref().map(|scratch| scratch.path()));
        let work = async {
            let client = Client::new(&address).map_err(from_cluster)?;
            let id = self.find_or_submit(&client, spec).await?;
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
        };
        for child in &mut children {
            // It fails only if the worker is gone already.
            let _ = child.kill().await;
        }
        stopping.cancel();
        serving.await.map_err(failure)?.map_err(from_cluster)?;
        result
    }

    /// The state directory and the store. A ledger needs a disk, so for S3 it is kept by URL in the
    /// user's state folder.
    fn lasting_places(&self) -> Result<(PathBuf, Option<Location>), Error> {
        match Location::new(self.store.as_deref().unwrap_or(Path::new(""))).map_err(from_cluster)? {
            Location::Directory(path) if hiptrix_exec::local::holds_a_job(&path) => {
                Err(bad_input(format!(
                    "the store {} holds a job that was begun without --workers",
                    path.display()
                )))
            }
            Location::Directory(path) => Ok((path, None)),
            remote => {
                let home = std::env::var_os("XDG_STATE_HOME")
                    .map(PathBuf::from)
                    .or_else(|| Some(std::env::home_dir()?.join(".local/state")));
                let home = home.ok_or_else(|| {
                    bad_input("set XDG_STATE_HOME, to say where the job's ledger may be kept")
                })?;
                let name =
                    remote.to_string().replace('%', "%25").replace("://", "%").replace('/', "%2F");
                Ok((home.join("hiptrix").join(name), Some(remote)))
            }
        }
    }

    async fn find_or_submit(&self, client: &Client, spec: Spec) -> Result<String, Error> {
        let earlier = client.list().await.map_err(from_cluster)?;
        // A job whose spec is damaged has none, and has failed.
        let mut specs =
            earlier.iter().filter(|job| job.spec.is_some()).map(|job| spec_of(job.spec.clone()));
        if let Some(other) = specs.find(|other| *other != spec) {
            let other = describe(&other);
            return Err(bad_input(format!("the store belongs to `{other}`: choose another")));
        }
        let has_history = !earlier.is_empty();
        match earlier.into_iter().find(|job| !is_lost(job)) {
            Some(job) => {
                tell("note: resuming from the store");
                if job.paused {
                    client.resume(&job.id).await.map_err(from_cluster)?;
                }
                Ok(job.id)
            }
            None => {
                if has_history {
                    tell("note: the job in the store had failed, so it starts again");
                }
                Ok(client.submit(spec, None, 0).await.map_err(from_cluster)?.id)
            }
        }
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

    fn spawn(&self, url: &str, secret: &str, scratch: Option<&Path>) -> Result<Child, Error> {
        let cannot_start = |cause| failure(format!("cannot start a worker: {cause}"));
        let mut command = Command::new(std::env::current_exe().map_err(cannot_start)?);
        command
            .args(["worker", "--supervised", "--coordinator", url])
            .args(&self.arguments)
            .env("HIPTRIX_TOKEN", secret);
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

/// Keeps the machine's other users out of the cluster.
fn hex_secret() -> Result<String, Error> {
    let random =
        || getrandom::u64().map_err(|cause| failure(format!("cannot make a token: {cause}")));
    Ok(format!("{:016x}{:016x}", random()?, random()?))
}
