//! The service that splits jobs into tasks and lends them out.
//!
//! Thin gRPC handlers and the planner all talk to one thread that owns the ledger.

mod jobs_service;
mod metrics;
mod owner;
mod planner;
mod roster;
mod server;
mod sweeper;
mod workers_service;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use hiptrix_exec::Catalog;
use hiptrix_storage::{Folder, Location};
use tokio::net::TcpListener;
use tokio::sync::Notify;
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;

use crate::ledger::{Ledger, Policy};
use crate::{Error, Result, Token, names};
use metrics::Metrics;
use owner::Owner;
use roster::Roster;

const LEDGER_FILE: &str = "ledger.sqlite";

pub fn holds_a_ledger(directory: &std::path::Path) -> bool {
    directory.join(LEDGER_FILE).exists()
}

pub struct Settings {
    pub listen: SocketAddr,
    pub state: PathBuf,
    /// The default is a directory in `state`.
    pub store: Option<Location>,
    pub lease: Duration,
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
    cluster: String,
    store: Location,
    /// The cluster's own, within the store.
    folder: Folder,
    policy: Policy,
    roster: Roster,
    metrics: Metrics,
    /// Wakes the workers that wait for a task.
    tasks_ready: Notify,
    /// Wakes the planner.
    chores: std::sync::mpsc::SyncSender<()>,
    stopping: CancellationToken,
}

impl Shared {
    fn wake_planner(&self) {
        // If the channel is full, the planner is about to wake anyway.
        let _ = self.chores.try_send(());
    }
}

/// A coordinator that holds its state directory and its port, and is ready to serve.
pub struct Coordinator {
    shared: Arc<Shared>,
    listener: TcpListener,
    server: server::Server,
    chores: std::sync::mpsc::Receiver<()>,
    _lock: std::fs::File,
}

impl Coordinator {
    /// Cancelling `stopping` makes [`Self::serve`] return.
    pub async fn start(
        settings: Settings,
        catalog: Arc<dyn Catalog>,
        stopping: CancellationToken,
    ) -> Result<Self> {
        let Settings { listen, state, store, lease, stage_bytes, token, security } = settings;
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
        let policy = Policy { lease_milliseconds: lease.as_millis() as i64, stage_bytes };
        let clock = owner::Clock::start();
        let ledger = Ledger::open(&state.join(LEDGER_FILE), policy, clock.now())?;
        let cluster = ledger.cluster()?;
        let store = store.map_or_else(|| Location::new(state.join("store")), Ok)?;
        let place = store.clone();
        let name = cluster.clone();
        let folder = spawn_blocking(move || prepare_store(&place, &name))
            .await
            .map_err(|panic| Error::Failed(panic.to_string()))??;
        let (sender, chores) = std::sync::mpsc::sync_channel(1);
        let shared = Shared {
            ledger: Owner::start(ledger, clock),
            catalog,
            cluster,
            store,
            folder,
            policy,
            roster: Roster::new(lease),
            metrics: Metrics::default(),
            tasks_ready: Notify::new(),
            chores: sender,
            stopping,
        };
        Ok(Self { shared: Arc::new(shared), listener, server, chores, _lock: lock })
    }

    pub fn url(&self) -> String {
        let address = self
            .listener
            .local_addr()
            .map_or_else(|cause| cause.to_string(), |address| address.to_string());
        format!("{}://{address}", self.server.scheme())
    }

    pub async fn serve(self) -> Result<()> {
        let Self { shared, listener, server, chores, _lock } = self;
        let (planned, planner_ended) = tokio::sync::oneshot::channel();
        let for_planner = shared.clone();
        // A plain thread, because the store's calls block.
        std::thread::spawn(move || {
            let _stop_on_exit = for_planner.stopping.clone().drop_guard();
            planner::run(&for_planner, &chores);
            let _ = planned.send(());
        });
        let served = tokio::select! {
            served = server.serve(shared.clone(), listener) => served,
            () = workers_service::watch_leases(&shared) => Ok(()),
        };
        shared.stopping.cancel();
        shared.wake_planner();
        // The planner may be waiting for an absent store, and has nothing unsaved.
        match tokio::time::timeout(Duration::from_secs(10), planner_ended).await {
            Ok(Err(_)) => Err(Error::Failed("the planner crashed".to_owned())),
            _ => served,
        }
    }
}

fn prepare_store(store: &Location, cluster: &str) -> Result<Folder> {
    if let Location::Directory(path) = store {
        std::fs::create_dir_all(path)
            .map_err(|cause| Error::Refused(format!("cannot create the store {store}: {cause}")))?;
    }
    let folder = Folder::open(store)?.folder(cluster)?;
    folder.impatient().put(names::MARKER, cluster.as_bytes())?;
    Ok(folder)
}
