//! The service that splits jobs into tasks and lends them out.
//!
//! Thin gRPC handlers, the planner and the sweeper all talk to one thread that owns the ledger.

mod incoming;
mod jobs_service;
mod metrics;
mod owner;
mod planner;
mod roster;
mod server;
mod step;
mod sweeper;
mod want;
mod workers_service;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use hiptrix_exec::Catalog;
use hiptrix_storage::{Durability, Folder, Location};
use tokio::net::TcpListener;
use tokio::sync::Notify;
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;

use crate::ledger::{Ledger, Policy};
use crate::open_jobs::OpenJobs;
use crate::{Error, Result, Token, names};
use metrics::Metrics;
use owner::Owner;
use planner::Planner;
use roster::Roster;
use sweeper::Sweeper;

const LEDGER_FILE: &str = "ledger.sqlite";
/// How long a stopping coordinator waits for the data of ended jobs to be deleted.
const LAST_SWEEP: Duration = Duration::from_secs(20);

pub fn holds_a_ledger(directory: &std::path::Path) -> bool {
    directory.join(LEDGER_FILE).exists()
}

pub struct Settings {
    pub listen: SocketAddr,
    pub state: PathBuf,
    /// The default is a directory in `state`.
    pub store: Option<Location>,
    pub durability: Durability,
    pub lease: Duration,
    /// How long an ended job is kept, if not for ever.
    pub retention: Option<Duration>,
    /// The most that one stage of a job may write.
    pub stage_bytes: u64,
    pub token: Option<Token>,
    pub security: Security,
}

pub enum Security {
    /// A certificate chain and its key, in PEM.
    Tls { certificate: Vec<u8>, key: Vec<u8> },
    /// Allowed on loopback only.
    Plain,
    /// The operator accepts plain text on any address.
    Waived,
}

/// What the coordinator's parts share.
struct Shared {
    ledger: Owner,
    catalog: Arc<dyn Catalog>,
    open_jobs: OpenJobs,
    cluster: String,
    store: Location,
    durability: Durability,
    /// The cluster's own, within the store.
    folder: Folder,
    policy: Policy,
    roster: Roster,
    metrics: Metrics,
    /// Wakes the workers that wait for a task.
    tasks_ready: Notify,
    planner: Planner,
    sweeper: Sweeper,
    stopping: CancellationToken,
}

impl Shared {
    /// Is called when a job has come, gone or been steered, which may give others a turn.
    fn reconsider(&self) {
        self.planner.wake();
        self.tasks_ready.notify_waiters();
    }
}

/// A coordinator that holds its state directory and its port, and is ready to serve.
pub struct Coordinator {
    shared: Arc<Shared>,
    listener: TcpListener,
    server: server::Server,
    _lock: std::fs::File,
}

impl Coordinator {
    /// Cancelling `stopping` makes [`Self::serve`] return.
    pub async fn start(
        settings: Settings,
        catalog: Arc<dyn Catalog>,
        stopping: CancellationToken,
    ) -> Result<Self> {
        let Settings {
            listen,
            state,
            store,
            durability,
            lease,
            retention,
            stage_bytes,
            token,
            security,
        } = settings;
        let server = server::Server::new(listen, token, security)?;
        let lock = hiptrix_exec::local::lock(&state).map_err(|error| match error {
            hiptrix_exec::Error::StoreRefused { reason, .. } => {
                Error::Refused(format!("the state directory {} {reason}", state.display()))
            }
            other => other.into(),
        })?;
        let listener = TcpListener::bind(listen)
            .await
            .map_err(|cause| Error::Failed(format!("cannot listen on {listen}: {cause}")))?;
        let policy = Policy {
            lease_milliseconds: lease.as_millis() as i64,
            stage_bytes,
            retention_milliseconds: retention.map(|time| time.as_millis() as i64),
        };
        let clock = owner::Clock::start();
        let ledger = Ledger::open(&state.join(LEDGER_FILE), policy, clock.now())?;
        let cluster = ledger.cluster()?;
        let store = store.map_or_else(|| Location::new(state.join("store")), Ok)?;
        let place = store.clone();
        let name = cluster.clone();
        let folder = spawn_blocking(move || prepare_store(&place, durability, &name))
            .await
            .map_err(|panic| Error::Failed(panic.to_string()))??;
        let shared = Shared {
            ledger: Owner::start(ledger, clock, stopping.clone()),
            open_jobs: OpenJobs::new(catalog.clone(), u64::MAX),
            catalog,
            cluster,
            store,
            durability,
            folder,
            policy,
            roster: Roster::new(lease, clock),
            metrics: Metrics::default(),
            tasks_ready: Notify::new(),
            planner: Planner::default(),
            sweeper: Sweeper::default(),
            stopping,
        };
        Ok(Self { shared: Arc::new(shared), listener, server, _lock: lock })
    }

    pub fn url(&self) -> String {
        let address = self
            .listener
            .local_addr()
            .map_or_else(|cause| cause.to_string(), |address| address.to_string());
        format!("{}://{address}", self.server.scheme())
    }

    pub async fn serve(self) -> Result<()> {
        let Self { shared, listener, server, _lock } = self;
        let (swept, last_sweep) = tokio::sync::oneshot::channel();
        let for_sweeper = shared.clone();
        // A plain thread, because the store's calls block.
        std::thread::spawn(move || swept.send(sweeper::run(&for_sweeper)));
        let housekeeping =
            async { tokio::join!(planner::run(&shared), workers_service::watch_leases(&shared)) };
        let served = tokio::select! {
            served = server.serve(shared.clone(), listener) => served,
            _ = housekeeping => Ok(()),
        };
        shared.stopping.cancel();
        shared.sweeper.sweep_soon();
        let trouble = match tokio::time::timeout(LAST_SWEEP, last_sweep).await {
            Ok(Ok(outcome)) => outcome.err().map(|cause| cause.to_string()),
            _ => Some(format!("deleting it took over {LAST_SWEEP:?}")),
        };
        if let Some(cause) = trouble {
            let store = &shared.store;
            tracing::warn!("data of ended jobs may stay in {store} until the next start: {cause}");
        }
        shared.ledger.close().await;
        match shared.ledger.damage() {
            Some(cause) => Err(Error::Failed(format!("the ledger is damaged: {cause}"))),
            None => served,
        }
    }
}

fn prepare_store(store: &Location, durability: Durability, cluster: &str) -> Result<Folder> {
    if let Location::Directory(path) = store {
        durability
            .create_directory(path)
            .map_err(|cause| Error::Refused(format!("cannot create the store {store}: {cause}")))?;
    }
    let folder = Folder::open(store, durability)?.folder(cluster)?;
    folder.impatient().put(names::MARKER, cluster.as_bytes())?;
    Ok(folder)
}
