//! The service that splits jobs into tasks and lends them out.
//!
//! The gRPC handlers record what clients and workers say in the ledger. The planner gives each job
//! its next stage, and the sweeper deletes the data that no job needs any more.

mod incoming;
mod jobs_service;
mod metrics;
mod one_job;
mod owner;
mod planner;
mod roster;
mod server;
mod sweeper;
mod want;
mod workers_service;

use std::collections::HashMap;
use std::fs::File;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures_util::future::join;
use hiptrix_exec::Catalog;
use hiptrix_platform::Access;
use hiptrix_storage::Location;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::task::block_in_place;
use tokio_util::sync::CancellationToken;

use crate::cluster_store::ClusterStore;
use crate::ledger::{Ledger, OpaqueCheckpoint, Policy, now};
use crate::open_jobs::OpenJobs;
use crate::own_token::Published;
use crate::{Address, Error, Result, Token, state};
use metrics::Metrics;
use one_job::Keeper;
use owner::Owner;
use roster::Roster;
use server::Server;

/// How long a stopping coordinator waits for the data of ended jobs to be deleted.
const LAST_SWEEP: Duration = Duration::from_secs(20);

pub struct Settings {
    pub listen: SocketAddr,
    pub state: PathBuf,
    /// The default is a directory in `state`.
    pub store: Option<Location>,
    pub policy: Policy,
    /// Without one it makes its own, which the same user's commands on this machine find.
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
    ledger: Arc<Owner>,
    policy: Policy,
    jobs: OpenJobs,
    store: ClusterStore,
    roster: Roster,
    metrics: Metrics,
    /// Wakes the workers that wait for a task.
    tasks_ready: Notify,
    /// Wakes the planner.
    stage_over: Notify,
    /// The jobs that the planner is moving on, each with the store's fault if that holds it up.
    being_planned: Mutex<HashMap<String, Option<String>>>,
    /// The jobs that have begun a stage since the last sweep, each with the objects that it still needs.
    needed: Mutex<HashMap<String, sweeper::Needed>>,
    /// Wakes the thread that tidies the store: the sweeper, or the keeper of a single job.
    sweeper: SyncSender<()>,
    /// The last state of a coordinator's only job, which the ledger drops as it records how the job ended.
    ending: OnceLock<OpaqueCheckpoint>,
    stopping: CancellationToken,
}

type Reply<T> = Result<tonic::Response<T>, tonic::Status>;

impl Shared {
    /// Is called when a job has come, gone or changed, which may give it or another job a turn.
    fn reconsider(&self) {
        self.stage_over.notify_one();
        self.tasks_ready.notify_waiters();
    }

    fn sweep_soon(&self) {
        // If the channel is full, a sweep is due already.
        let _ = self.sweeper.try_send(());
    }
}

/// A coordinator that holds its state and its port, and is ready to serve. It needs a runtime with
/// several threads.
pub struct Coordinator {
    shared: Arc<Shared>,
    server: Server,
    wakes: Receiver<()>,
    /// Only a coordinator for one job has a keeper. Any other has a state directory, and its lock.
    keeper: Option<Keeper>,
    _state_lock: Option<File>,
}

impl Coordinator {
    fn new(server: Server, ledger: Ledger, catalog: Arc<dyn Catalog>, store: ClusterStore) -> Self {
        let (sweeper, wakes) = sync_channel(1);
        let stopping = CancellationToken::new();
        let shared = Arc::new(Shared {
            policy: ledger.policy,
            ledger: Owner::start(ledger, stopping.clone()),
            jobs: OpenJobs::new(catalog, u64::MAX),
            store,
            roster: Roster::default(),
            metrics: Metrics::default(),
            tasks_ready: Notify::new(),
            stage_over: Notify::new(),
            being_planned: Mutex::default(),
            needed: Mutex::default(),
            sweeper,
            ending: OnceLock::new(),
            stopping,
        });
        Self { shared, server, wakes, keeper: None, _state_lock: None }
    }

    pub async fn start(settings: Settings, catalog: Arc<dyn Catalog>) -> Result<Self> {
        let Settings { listen, state, store, policy, token, security } = settings;
        let is_public = !listen.ip().to_canonical().is_loopback();
        let makes_token = token.is_none();
        if is_public && makes_token {
            return Err(Error::NeedsToken(listen));
        }
        if is_public && matches!(security, Security::Plain) {
            return Err(Error::NeedsTls(listen));
        }
        let lock = state::hold(&state)?;
        let mut server = Server::bind(listen, token, security).await?;
        if makes_token {
            server.own_token = Some(Published::new(&server.token, server.address, &state)?);
        }
        let ledger = Ledger::open(&state.join(state::LEDGER), policy, now())?;
        let cluster = ledger.cluster()?;
        let (location, access) = match store {
            Some(location) => (location, Access::Usual),
            None => (Location::new(state.join(state::STORE))?, Access::Owner),
        };
        let store = block_in_place(|| ClusterStore::create(location, &cluster, access))?;
        Ok(Self { _state_lock: Some(lock), ..Self::new(server, ledger, catalog, store) })
    }

    pub fn address(&self) -> Address {
        let url = format!("{}://{}", self.server.scheme, self.server.address);
        Address { url, token: Some(self.server.token.clone()), authority: None }
    }

    /// Cancelling this makes [`Self::serve`] return. A coordinator that cannot go on cancels it too.
    pub fn stopping(&self) -> CancellationToken {
        self.shared.stopping.clone()
    }

    pub async fn serve(self) -> Result<()> {
        let Self { shared, server, wakes, keeper, _state_lock } = self;
        let (swept, last_sweep) = tokio::sync::oneshot::channel();
        let for_sweeper = shared.clone();
        // This is a plain thread because the store's calls block.
        std::thread::spawn(move || {
            let _stop_on_return = for_sweeper.stopping.clone().drop_guard();
            swept.send(match keeper {
                Some(keeper) => keeper.run(&for_sweeper, &wakes),
                None => sweeper::run(&for_sweeper, &wakes),
            })
        });
        let housekeeping = join(planner::run(&shared), workers_service::watch_leases(&shared));
        let served = tokio::select! {
            served = server.serve(shared.clone()) => served,
            _ = housekeeping => Ok(()),
        };
        shared.stopping.cancel();
        shared.sweep_soon();
        let trouble = match tokio::time::timeout(LAST_SWEEP, last_sweep).await {
            // A single job whose checkpoint cannot be saved has lost progress, and not just room.
            Ok(Ok(Err(cause))) if shared.store.cluster.is_none() => return Err(cause.into()),
            Ok(Ok(outcome)) => outcome.err().map(|cause| cause.to_string()),
            _ => Some(format!("deleting it took over {LAST_SWEEP:?}")),
        };
        if let Some(cause) = trouble {
            let store = &shared.store.location;
            tracing::warn!("data of ended jobs may stay in {store} until the next start: {cause}");
        }
        shared.ledger.close()?;
        served
    }
}
