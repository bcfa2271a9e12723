//! Pulls tasks from a coordinator and runs them, one per thread of a rayon pool.

mod attempt;
mod cluster_store;
mod idleness;
mod metered;

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use hiptrix_exec::local::{Resources, thread_pool};
use hiptrix_exec::{Catalog, Workspace};
use hiptrix_storage::{Durability, Folder, Location};
use hiptrix_wire::workers_client::WorkersClient;
use hiptrix_wire::{LeaseRequest, LeaveRequest, Registration};
use rayon::ThreadPool;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use tonic::Code;

use crate::connection::{Connection, persist};
use crate::open_jobs::OpenJobs;
use crate::{Address, Error, Result, names};
pub use attempt::FAREWELL;
use cluster_store::ClusterStore;
use idleness::Activity;

/// The worker exits after its store has failed so many times with no task done in between.
const STORE_STRIKES: u32 = 5;

/// The same for a worker that has never used it. The store may only be starting.
const FIRST_STRIKES: u32 = 3;

/// Dropping a call that is being answered would strand its lease, so a draining worker waits this long.
const LAST_CALL: Duration = Duration::from_millis(1500);

pub struct Settings {
    pub coordinator: Address,
    /// The cap that `resources` divide.
    pub memory: u64,
    pub resources: Resources,
    /// The worker drains once it has had no task for this long.
    pub longest_idle: Option<Duration>,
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
    jobs: OpenJobs,
    activity: Activity,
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
    let host = rustix::system::uname();
    let identity = hiptrix_wire::Worker {
        name: format!(
            "{}-{}-{}",
            host.nodename().to_string_lossy(),
            std::process::id(),
            &names::random()[..6]
        ),
        compatibility: catalog.compatibility(),
        threads: resources.threads as u32,
        task_bytes: resources.task_bytes,
        memory: settings.memory,
        version: env!("CARGO_PKG_VERSION").to_owned(),
    };
    let client = WorkersClient::new(runtime.block_on(async { settings.coordinator.connect() })?);
    let worker = Worker {
        client,
        identity,
        jobs: OpenJobs::new(catalog, settings.memory),
        activity: Activity::default(),
        runtime,
        shutdown,
        store_strikes: AtomicU32::new(0),
    };
    let was_idle = CancellationToken::new();
    if let Some(limit) = settings.longest_idle {
        let idle = worker.activity.idle_for(limit);
        let was_idle = was_idle.clone();
        let drain = shutdown.drain.clone();
        runtime.spawn(async move {
            if idle.await {
                tracing::info!("idle for {limit:?}, so leaving");
                was_idle.cancel();
                drain.cancel();
            }
        });
    }
    let mut is_in_touch = false;
    if let Some(registration) = worker.register()? {
        let outcome = worker.serve(settings, registration);
        is_in_touch = worker.leave(String::new());
        outcome?;
    }
    // A batch job that has no coordinator must not look like a success.
    if was_idle.is_cancelled() && !is_in_touch {
        return Err(Error::Failed(
            "the idle time is over, and the coordinator was not reached".into(),
        ));
    }
    Ok(())
}

impl Worker<'_> {
    /// Works, and registers again whenever the cluster has changed or the store has failed.
    fn serve(&self, settings: &Settings, first: Registration) -> Result<()> {
        let pool = thread_pool(settings.resources.threads)?;
        let mut has_worked = false;
        let mut registration = Some(first);
        while let Some(Registration { cluster, store, temporary }) = registration {
            let location = settings.store.clone().map_or_else(|| Location::new(store), Ok)?;
            let durability = if temporary { Durability::Temporary } else { Durability::Lasting };
            let trouble = match ClusterStore::new(&Folder::open(&location, durability)?, cluster) {
                Ok(store) => {
                    has_worked = true;
                    self.work_on_all_threads(&pool, &store, settings.resources.workspace_bytes)?
                }
                Err(cause) if cause.is_bad_input() && !has_worked => {
                    self.leave(cause.to_string());
                    return Err(cause.into());
                }
                Err(cause) => Some(cause.to_string()),
            };
            if let Some(cause) = trouble {
                self.leave(cause.clone());
                let message =
                    format!("this worker cannot use the coordinator's store, {location}: {cause}");
                self.strike(message, if has_worked { STORE_STRIKES } else { FIRST_STRIKES })?;
            }
            registration = self.register()?;
        }
        Ok(())
    }

    /// Pauses after the store has failed, or gives up if that makes `most` times in a row.
    fn strike(&self, message: String, most: u32) -> Result<()> {
        let strikes = self.store_strikes.fetch_add(1, Relaxed) + 1;
        if strikes >= most {
            return Err(Error::Failed(message));
        }
        tracing::warn!("{message}; it will try again");
        let pause = async { tokio::time::sleep(Duration::from_millis(500 << strikes)).await };
        self.runtime.block_on(self.shutdown.drain.run_until_cancelled(pause));
        Ok(())
    }

    /// Gives false if the coordinator did not answer. It soon forgets a silent worker anyway.
    fn leave(&self, store_fault: String) -> bool {
        let request = LeaveRequest { worker: self.identity.name.clone(), store_fault };
        let answer = self.runtime.block_on(async {
            tokio::time::timeout(LAST_CALL, self.client.clone().leave(request)).await
        });
        matches!(answer, Ok(Ok(_)))
    }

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
            let Some(leased) = self.wait_unless_drained(LAST_CALL, lease) else { break };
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
