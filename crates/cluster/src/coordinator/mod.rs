//! The service that splits jobs into tasks and lends them out.
//!
//! Thin gRPC handlers, the planner and the sweeper all talk to one thread that owns the ledger.

mod incoming;
mod jobs_service;
mod metrics;
mod one_job;
mod owner;
mod planner;
mod roster;
mod server;
mod step;
mod sweeper;
mod want;
mod workers_service;

use std::fs::File;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use hiptrix_exec::Catalog;
use hiptrix_storage::{Durability, Folder, Location, PRIVATE_FOLDER};
use tokio::net::TcpListener;
use tokio::sync::Notify;
use tokio::task::spawn_blocking;
use tokio_util::sync::CancellationToken;

use crate::ledger::{Ledger, OpaqueCheckpoint, Policy};
use crate::open_jobs::OpenJobs;
use crate::own_token::Published;
use crate::{Error, Result, Token, names, state};
use metrics::Metrics;
use one_job::Keeper;
pub use one_job::OneJob;
use owner::{Clock, Owner};
use planner::Planner;
use roster::Roster;
use server::Server;
use sweeper::Sweeper;

/// How long a stopping coordinator waits for the data of ended jobs to be deleted.
const LAST_SWEEP: Duration = Duration::from_secs(20);

pub struct Settings {
    pub listen: SocketAddr,
    pub state: PathBuf,
    /// The default is a directory in `state`.
    pub store: Option<Location>,
    pub lease: Duration,
    /// How long an ended job is kept, if not for ever.
    pub retention: Option<Duration>,
    /// The most that one stage of a job may write.
    pub stage_bytes: u64,
    /// Without one it makes its own, which the same user's commands find.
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
    /// Is empty if the coordinator serves [`OneJob`].
    cluster: String,
    store: Location,
    /// The cluster's own, within the store.
    folder: Folder,
    policy: Policy,
    roster: Roster,
    metrics: Metrics,
    /// Wakes the workers that wait for a task.
    tasks_ready: Notify,
    planner: Planner,
    sweeper: Sweeper,
    /// The last state of the job of a `--workers` run, which the ledger drops as it records the result.
    ending: OnceLock<OpaqueCheckpoint>,
    stopping: CancellationToken,
}

impl Shared {
    fn new(
        ledger: Ledger,
        catalog: Arc<dyn Catalog>,
        cluster: String,
        store: Location,
        folder: Folder,
        stopping: CancellationToken,
    ) -> Arc<Self> {
        let (policy, clock) = (ledger.policy(), Clock::start());
        Arc::new(Self {
            ledger: Owner::start(ledger, clock, stopping.clone()),
            open_jobs: OpenJobs::new(catalog.clone(), u64::MAX),
            catalog,
            cluster,
            store,
            folder,
            policy,
            roster: Roster::new(Duration::from_millis(policy.lease_milliseconds as u64), clock),
            metrics: Metrics::default(),
            tasks_ready: Notify::new(),
            planner: Planner::default(),
            sweeper: Sweeper::default(),
            ending: OnceLock::new(),
            stopping,
        })
    }

    /// Is called when a job has come, gone or been steered, which may give others a turn.
    fn reconsider(&self) {
        self.planner.wake();
        self.tasks_ready.notify_waiters();
    }
}

/// A coordinator that holds its state and its port, and is ready to serve.
pub struct Coordinator {
    shared: Arc<Shared>,
    listener: TcpListener,
    address: SocketAddr,
    server: Server,
    safekeeping: Safekeeping,
}

/// Where a coordinator keeps its jobs, so that they survive its end.
enum Safekeeping {
    StateDirectory { lock: File, own_token: Option<Published> },
    Checkpoint(Keeper),
}

async fn bind(listen: SocketAddr) -> Result<(SocketAddr, TcpListener)> {
    let bound = TcpListener::bind(listen).await;
    bound
        .and_then(|listener| Ok((listener.local_addr()?, listener)))
        .map_err(|cause| Error::Failed(format!("cannot listen on {listen}: {cause}")))
}

impl Coordinator {
    /// Cancelling `stopping` makes [`Self::serve`] return.
    pub async fn start(
        settings: Settings,
        catalog: Arc<dyn Catalog>,
        stopping: CancellationToken,
    ) -> Result<Self> {
        let Settings { listen, state, store, lease, retention, stage_bytes, token, security } =
            settings;
        let makes_token = token.is_none();
        let server = Server::new(listen, token, security)?;
        let lock = state::hold(&state)?;
        let (address, listener) = bind(listen).await?;
        let own_token =
            makes_token.then(|| Published::new(&server.token, address, &state)).transpose()?;
        let policy = Policy {
            lease_milliseconds: lease.as_millis() as i64,
            stage_bytes,
            retention_milliseconds: retention.map(|time| time.as_millis() as i64),
        };
        let ledger = Ledger::open(&state.join(state::LEDGER), policy, Clock::start().now())?;
        let cluster = ledger.cluster()?;
        let (store, mode) = match store {
            Some(store) => (store, 0o777),
            None => (Location::new(state.join(state::STORE))?, PRIVATE_FOLDER),
        };
        let place = store.clone();
        let name = cluster.clone();
        let folder = spawn_blocking(move || prepare_store(&place, mode, &name))
            .await
            .map_err(|panic| Error::Failed(panic.to_string()))??;
        let shared = Shared::new(ledger, catalog, cluster, store, folder, stopping);
        let safekeeping = Safekeeping::StateDirectory { lock, own_token };
        Ok(Self { shared, listener, address, server, safekeeping })
    }

    /// Listens on a free port of loopback. Stop the workers before `stopping` is cancelled, as the last
    /// checkpoint deletes what they have not reported.
    pub async fn for_one_job(
        job: OneJob,
        token: Token,
        stopping: CancellationToken,
    ) -> Result<Self> {
        let OneJob { catalog, ledger, keeper } = job;
        let (address, listener) = bind((Ipv4Addr::LOCALHOST, 0).into()).await?;
        let server = Server::new(address, Some(token), Security::Plain)?;
        let folder = keeper.store.clone();
        let shared =
            Shared::new(ledger, catalog, String::new(), folder.location(), folder, stopping);
        Ok(Self { shared, listener, address, server, safekeeping: Safekeeping::Checkpoint(keeper) })
    }

    pub fn url(&self) -> String {
        format!("{}://{}", self.server.scheme(), self.address)
    }

    pub async fn serve(self) -> Result<()> {
        let Self { shared, listener, server, safekeeping, .. } = self;
        let (_lock, own_token, keeper) = match safekeeping {
            Safekeeping::StateDirectory { lock, own_token } => (Some(lock), own_token, None),
            Safekeeping::Checkpoint(keeper) => (None, None, Some(keeper)),
        };
        let keeps_checkpoint = keeper.is_some();
        let (swept, last_sweep) = tokio::sync::oneshot::channel();
        let for_sweeper = shared.clone();
        // A plain thread, because the store's calls block.
        std::thread::spawn(move || {
            let _stop_on_return = for_sweeper.stopping.clone().drop_guard();
            swept.send(match keeper {
                Some(keeper) => keeper.run(&for_sweeper),
                None => sweeper::run(&for_sweeper),
            })
        });
        let withdraw_token = async {
            shared.stopping.cancelled().await;
            drop(own_token);
            std::future::pending().await
        };
        let housekeeping =
            async { tokio::join!(planner::run(&shared), workers_service::watch_leases(&shared)) };
        let served = tokio::select! {
            biased;
            // The token must be gone before the port is free for another user.
            never = withdraw_token => never,
            served = server.serve(shared.clone(), listener) => served,
            _ = housekeeping => Ok(()),
        };
        shared.stopping.cancel();
        shared.sweeper.sweep_soon();
        let trouble = match tokio::time::timeout(LAST_SWEEP, last_sweep).await {
            Ok(Ok(Err(cause))) if keeps_checkpoint => return Err(cause.into()),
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

/// A directory that is missing is made with `mode`.
fn prepare_store(store: &Location, mode: u32, cluster: &str) -> Result<Folder> {
    let folder = Folder::open(store, Durability::Lasting)?.folder(cluster)?;
    if let Location::Directory(path) = store {
        let create = |path, mode| Durability::Lasting.create_directory(path, mode);
        let own = path.join(cluster);
        create(path, mode)
            .and_then(|()| create(&own, 0o770))
            .and_then(|()| state::close_to_readers(&own))
            .map_err(|cause| Error::Refused(format!("cannot create the store {store}: {cause}")))?;
    }
    folder.impatient().put(names::MARKER, cluster.as_bytes())?;
    Ok(folder)
}
