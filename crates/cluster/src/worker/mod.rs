//! Pulls tasks from a coordinator and runs them, one per thread of a rayon pool.

mod attempt;
mod cluster_store;
mod metered;
mod open_jobs;

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use hiptrix_exec::local::{Resources, thread_pool};

use hiptrix_exec::{Catalog, Workspace};
use hiptrix_storage::{Folder, Location};
use hiptrix_wire::workers_client::WorkersClient;
use hiptrix_wire::{LeaseRequest, Registration};
use rayon::ThreadPool;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use tonic::Code;

use crate::connection::{Connection, persist};

use crate::{Address, Error, Result, names};
use cluster_store::ClusterStore;
use open_jobs::OpenJobs;

/// The worker exits after its store has failed so many times with no task done in between.
const STORE_STRIKES: u32 = 5;

/// The same for a worker that has never used it. The store may only be starting.
const FIRST_STRIKES: u32 = 3;

/// Dropping a call that is being answered would strand its lease, so a draining worker waits this long.
const LAST_LEASE: Duration = Duration::from_millis(1500);

pub struct Settings {
    pub coordinator: Address,
    pub resources: Resources,
    /// Where this machine sees the coordinator's store, if not in the same place.
    pub store: Option<Location>,
}

/// The two ways of being asked to stop.
#[derive(Clone, Default)]
pub struct Shutdown {
    /// Finish the tasks in hand, and take no more.
    pub drain: CancellationToken,
    /// Hand them back now. Cancel `drain` first.
    pub abandon: CancellationToken,
}

struct Worker<'a> {
    client: WorkersClient<Connection>,
    identity: hiptrix_wire::Worker,
    jobs: OpenJobs<'a>,
    runtime: &'a Handle,
    shutdown: &'a Shutdown,
    store_strikes: AtomicU32,
}

/// Blocks until the worker has drained or is turned away. `runtime` carries its calls.
pub fn run(
    settings: &Settings,
    catalog: Arc<dyn Catalog>,
    runtime: &Handle,
    shutdown: &Shutdown,
) -> Result<()> {
    let resources = settings.resources;
    let identity = hiptrix_wire::Worker {
        name: format!("{}-{}", std::process::id(), names::random()),
        compatibility: catalog.compatibility(),
        threads: resources.threads as u32,
        task_bytes: resources.task_bytes,
    };
    let client = WorkersClient::new(runtime.block_on(async { settings.coordinator.connect() })?);
    let worker = Worker {
        client,
        identity,
        jobs: OpenJobs::new(&*catalog),
        runtime,
        shutdown,
        store_strikes: AtomicU32::new(0),
    };
    let pool = thread_pool(resources.threads)?;
    let mut has_worked = false;
    while let Some(Registration { cluster, store }) = worker.register()? {
        let store = settings.store.clone().map_or_else(|| Location::new(store), Ok)?;
        let trouble = match Folder::open(&store).and_then(|root| ClusterStore::new(&root, cluster))
        {
            Ok(store) => {
                has_worked = true;
                worker.work_on_all_threads(&pool, &store, resources.workspace_bytes)?
            }
            Err(cause) => Some(cause.to_string()),
        };
        let Some(cause) = trouble else { continue };
        let message = format!("this worker cannot use the coordinator's store, {store}: {cause}");
        let strikes = worker.store_strikes.fetch_add(1, Relaxed) + 1;
        if !has_worked && strikes == FIRST_STRIKES {
            return Err(Error::Failed(format!(
                "{message}; share it, or say where it is with --store"
            )));
        } else if strikes == STORE_STRIKES {
            return Err(Error::Failed(message));
        }
        tracing::warn!("{message}; it will try again");
        runtime.block_on(shutdown.drain.run_until_cancelled(async {
            tokio::time::sleep(Duration::from_millis(500 << strikes)).await
        }));
    }
    Ok(())
}

impl Worker<'_> {
    /// Waits for `call`, but for no longer than `grace` once the worker is draining.
    fn wait_unless_drained<T>(&self, grace: Duration, call: impl Future<Output = T>) -> Option<T> {
        let given_up = async {
            self.shutdown.drain.cancelled().await;
            tokio::time::sleep(grace).await;
        };
        self.runtime.block_on(async {
            tokio::select! {
                answer = call => Some(answer),
                () = given_up => None,
            }
        })
    }

    /// `None` once the worker is draining.
    fn register(&self) -> Result<Option<Registration>> {
        let call =
            persist(None, async || self.client.clone().register(self.identity.clone()).await);
        Ok(self.runtime.block_on(self.shutdown.drain.run_until_cancelled(call)).transpose()?)
    }

    /// Returns when the worker drains or must register again, with the store's fault if that is why.
    fn work_on_all_threads(
        &self,
        pool: &ThreadPool,
        store: &ClusterStore,
        workspace_bytes: u64,
    ) -> Result<Option<String>> {
        tracing::info!(worker = self.identity.name, threads = self.identity.threads, store = %store.folder.location(), "ready for work");
        let trouble = OnceLock::new();
        let results = pool.broadcast(|_| {
            let workspace = Workspace::new(workspace_bytes).map_err(Error::from);
            workspace
                .and_then(|mut workspace| self.work(store, &mut workspace, &trouble))
                .inspect_err(|_| self.shutdown.drain.cancel())
        });
        results.into_iter().collect::<Result<()>>().map(|()| trouble.into_inner())
    }

    fn work(
        &self,
        store: &ClusterStore,
        workspace: &mut Workspace,
        trouble: &OnceLock<String>,
    ) -> Result<()> {
        let request =
            LeaseRequest { worker: Some(self.identity.clone()), cluster: store.cluster.clone() };
        while !self.shutdown.drain.is_cancelled() && trouble.get().is_none() {
            self.jobs.close_idle();
            let lease = persist(None, async || self.client.clone().lease(request.clone()).await);
            let Some(leased) = self.wait_unless_drained(LAST_LEASE, lease) else { break };
            match leased.map(|response| response.assignment) {
                Ok(Some(assignment)) => match self.attempt(assignment, store, workspace) {
                    Ok(()) => self.store_strikes.store(0, Relaxed),
                    Err(cause) => drop(trouble.set(cause)),
                },
                Err(status) if status.code() == Code::NotFound => break,
                Err(status) => return Err(status.into()),
                Ok(None) => {}
            }
        }
        Ok(())
    }
}
