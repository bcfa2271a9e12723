//! Pulls tasks from a coordinator and runs them, one on each thread of a rayon pool.

mod attempt;

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use hiptrix_exec::local::{Resources, thread_pool};
use hiptrix_exec::{Catalog, Workspace};
use hiptrix_storage::{Durability, Location};
use hiptrix_wire::workers_client::WorkersClient;
use hiptrix_wire::{LeaseRequest, LeaveRequest, Registration};
use rayon::ThreadPool;
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tonic::Code;

use crate::cluster_store::ClusterStore;
use crate::connection::{Connection, persist, unless_stopped};
use crate::open_jobs::OpenJobs;
use crate::{Address, Error, Result, names};
pub use attempt::FAREWELL;

/// The worker exits after its store has failed so many times with no task done in between.
const STORE_STRIKES: u32 = 5;
/// A store that has never worked gets fewer tries, but more than one, as it may only be starting.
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
    settings: &'a Settings,
    runtime: &'a Handle,
    shutdown: &'a Shutdown,
    client: WorkersClient<Connection>,
    identity: hiptrix_wire::Worker,
    jobs: OpenJobs,
    /// Counts the tasks that are running.
    running: watch::Sender<usize>,
    store_strikes: AtomicU32,
}

/// A worker must have the same text as its coordinator, since their protocol may change in any release.
pub fn compatibility(catalog: &dyn Catalog) -> String {
    format!("Hiptrix {} ({})", env!("CARGO_PKG_VERSION"), catalog.compatibility())
}

/// Blocks until the worker has drained or is turned away. `runtime` carries its calls.
pub fn run(
    settings: &Settings,
    catalog: Arc<dyn Catalog>,
    runtime: &Handle,
    shutdown: &Shutdown,
) -> Result<()> {
    let _inside = runtime.enter();
    let identity = hiptrix_wire::Worker {
        name: format!("{}-{}-{}", names::machine(), std::process::id(), &names::random()[..6]),
        compatibility: compatibility(&*catalog),
        threads: settings.resources.threads as u32,
        task_bytes: settings.resources.task_bytes,
        memory: settings.memory,
    };
    let worker = Worker {
        settings,
        runtime,
        shutdown,
        client: WorkersClient::new(settings.coordinator.connect()?),
        identity,
        jobs: OpenJobs::new(catalog, settings.memory),
        running: watch::Sender::new(0),
        store_strikes: AtomicU32::new(0),
    };
    let was_idle = CancellationToken::new();
    if let Some(limit) = settings.longest_idle {
        let (mut running, was_idle) = (worker.running.subscribe(), was_idle.clone());
        let drain = shutdown.drain.clone();
        runtime.spawn(async move {
            // The time starts again whenever a task begins or ends.
            while running.wait_for(|&tasks| tasks == 0).await.is_ok() {
                if timeout(limit, running.changed()).await.is_err() {
                    tracing::info!("idle for {limit:?}, so leaving");
                    was_idle.cancel();
                    return drain.cancel();
                }
            }
        });
    }
    let mut is_in_touch = false;
    if let Some(registration) = worker.register()? {
        let outcome = worker.serve(registration);
        is_in_touch = worker.leave(None);
        outcome?;
    }
    // A batch job that has no coordinator must not look like a success.
    if was_idle.is_cancelled() && !is_in_touch { Err(Error::IdleAndAlone) } else { Ok(()) }
}

impl Worker<'_> {
    /// Works, and registers again whenever the cluster has changed or the store has failed.
    fn serve(&self, first: Registration) -> Result<()> {
        let pool = thread_pool(self.settings.resources.threads)?;
        let mut has_worked = false;
        let mut registration = Some(first);
        while let Some(Registration { cluster, store, temporary }) = registration {
            let location = self.settings.store.clone().map_or_else(|| Location::new(store), Ok)?;
            let durability = if temporary { Durability::Temporary } else { Durability::Lasting };
            let store = ClusterStore::open(location, cluster, durability)?;
            let mut fault = store.probe().err();
            if fault.is_none() {
                has_worked = true;
                fault = self.work_on_all_threads(&pool, &store)?;
            }
            if let Some(cause) = fault {
                self.leave(Some(cause.to_string()));
                if cause.is_bad_input() && !has_worked {
                    return Err(cause);
                }
                let error = Error::WorkerLostStore { store: store.location, cause: cause.into() };
                let strikes = self.store_strikes.fetch_add(1, Relaxed) + 1;
                if strikes >= if has_worked { STORE_STRIKES } else { FIRST_STRIKES } {
                    return Err(error);
                }
                tracing::warn!("{error}; it will try again");
                let pause = Duration::from_millis(500 << strikes);
                self.wait_unless_drained(Duration::ZERO, sleep(pause));
            }
            registration = self.register()?;
        }
        Ok(())
    }

    /// Gives false if the coordinator did not answer. It soon forgets a silent worker anyway.
    fn leave(&self, store_fault: Option<String>) -> bool {
        let request = LeaveRequest { worker: self.identity.name.clone(), store_fault };
        let answer = self.runtime.block_on(timeout(LAST_CALL, self.client.clone().leave(request)));
        matches!(answer, Ok(Ok(_)))
    }

    /// Waits for `call`, but for no longer than `grace` once the worker is draining.
    fn wait_unless_drained<T>(&self, grace: Duration, call: impl Future<Output = T>) -> Option<T> {
        self.runtime.block_on(unless_stopped(&self.shutdown.drain, grace, call))
    }

    /// Gives `None` once the worker is draining.
    fn register(&self) -> Result<Option<Registration>> {
        let call = async || self.client.clone().register(self.identity.clone()).await;
        self.wait_unless_drained(Duration::ZERO, persist(None, call)).transpose()
    }

    /// Returns when the worker drains or must register again, with the store's fault if that is why.
    fn work_on_all_threads(
        &self,
        pool: &ThreadPool,
        store: &ClusterStore,
    ) -> Result<Option<Error>> {
        let hiptrix_wire::Worker { name, threads, .. } = &self.identity;
        tracing::info!(worker = name, threads, store = %store.folder.location(), "ready for work");
        let fault = OnceLock::new();
        let work = || self.work(store, &fault).inspect_err(|_| self.shutdown.drain.cancel());
        pool.broadcast(|_| work()).into_iter().collect::<Result<()>>()?;
        Ok(fault.into_inner())
    }

    fn work(&self, store: &ClusterStore, fault: &OnceLock<Error>) -> Result<()> {
        let workspace = &mut Workspace::new(self.settings.resources.workspace_bytes)?;
        let request =
            LeaseRequest { worker: Some(self.identity.clone()), cluster: store.cluster.clone() };
        while !self.shutdown.drain.is_cancelled() && fault.get().is_none() {
            self.jobs.close_idle();
            let lease = persist(None, async || self.client.clone().lease(request.clone()).await);
            let Some(leased) = self.wait_unless_drained(LAST_CALL, lease) else { break };
            match leased.map(|response| response.assignment) {
                Ok(Some(assignment)) => match self.attempt(&assignment, store, workspace) {
                    Ok(()) => self.store_strikes.store(0, Relaxed),
                    Err(cause) => drop(fault.set(cause.into())),
                },
                Ok(None) => {}
                Err(Error::Declined(status)) if status.code() == Code::NotFound => break,
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
