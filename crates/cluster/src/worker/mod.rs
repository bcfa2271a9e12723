//! Pulls tasks from a coordinator and runs them, one per thread of a rayon pool.

mod attempt;
mod metered;

use std::sync::Arc;

use hiptrix_search::local::{Resources, thread_pool};
use hiptrix_search::store::Store;
use hiptrix_search::{Catalog, Workspace};
use hiptrix_storage::{Folder, Location};
use hiptrix_wire::workers_client::WorkersClient;
use hiptrix_wire::{LeaseRequest, Registration};
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;
use tonic::Code;

use crate::connection::{Connection, persist};
use crate::error::is_passing;
use crate::{Address, Error, Result, names};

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
    /// Hand them back now. Implies `drain`.
    pub abandon: CancellationToken,
}

struct Worker<'a> {
    client: WorkersClient<Connection>,
    identity: hiptrix_wire::Worker,
    catalog: &'a dyn Catalog,
    runtime: &'a Handle,
    shutdown: &'a Shutdown,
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
    let worker = Worker { client, identity, catalog: &*catalog, runtime, shutdown };
    let pool = thread_pool(resources.threads)?;
    while let Some(Registration { cluster, store }) = worker.register()? {
        let store = settings.store.clone().map_or_else(|| Location::new(store), Ok)?;
        let folder = try_store(&store, &cluster).map_err(|cause| {
            Error::Failed(format!("this worker cannot use the coordinator's store, {store}: {cause}; share it, or say where it is with --store"))
        })?;
        tracing::info!(worker = worker.identity.name, threads = resources.threads, %store, "ready for work");
        let results = pool.broadcast(|_| {
            let workspace = Workspace::new(resources.workspace_bytes).map_err(Error::from);
            workspace
                .and_then(|mut workspace| worker.work(&cluster, &folder, &mut workspace))
                .inspect_err(|_| shutdown.drain.cancel())
        });
        results.into_iter().collect::<Result<()>>()?;
    }
    Ok(())
}

/// Reads the coordinator's marker and writes beside it, before any task depends on that.
fn try_store(store: &Location, cluster: &str) -> Result<Folder> {
    let folder = Folder::open(store)?.folder(cluster)?;
    let (trial, probe) = (folder.impatient(), format!("probe-{}", names::random()));
    if trial.get(names::MARKER)?.as_deref() != Some(cluster.as_bytes()) {
        return Err(Error::Failed("the coordinator's marker is not there".to_owned()));
    }
    trial.put(&probe, b"probe")?;
    trial.delete(&probe)?;
    Ok(folder)
}

impl Worker<'_> {
    /// `None` once the worker is draining.
    fn register(&self) -> Result<Option<Registration>> {
        let call =
            persist(None, async || self.client.clone().register(self.identity.clone()).await);
        Ok(self.runtime.block_on(self.shutdown.drain.run_until_cancelled(call)).transpose()?)
    }

    /// Runs tasks until the worker drains, or must register again.
    fn work(&self, cluster: &str, folder: &Folder, workspace: &mut Workspace) -> Result<()> {
        let request =
            LeaseRequest { worker: Some(self.identity.clone()), cluster: cluster.to_owned() };
        while !self.shutdown.drain.is_cancelled() {
            // Dropping a call that is being answered would strand its lease, so it gets a moment.
            let drained = async {
                self.shutdown.drain.cancelled().await;
                tokio::time::sleep(std::time::Duration::from_millis(1500)).await;
            };
            let lease = persist(None, async || self.client.clone().lease(request.clone()).await);
            let leased = self.runtime.block_on(async {
                tokio::select! {
                    leased = lease => leased.map(|response| response.assignment),
                    () = drained => Ok(None),
                }
            });
            match leased {
                Ok(Some(assignment)) => self.attempt(assignment, folder, workspace),
                Err(status) if status.code() == Code::NotFound => break,
                Err(status) if !is_passing(&status) => return Err(status.into()),
                _ => {}
            }
        }
        Ok(())
    }
}
