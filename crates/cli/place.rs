//! Where a job runs: in this process, on a cluster started for it, or on someone's coordinator.

use std::path::PathBuf;

use clap::value_parser;
use hiptrix_cluster::earlier_run::{self, EarlierRun};
use hiptrix_exec::local::check_cap;
use hiptrix_jobs::{Engine, Jobs, Request};
use hiptrix_play::{Error, bad_input};
use hiptrix_storage::Location;

use crate::args::{KernelArgs, ResourceArgs};
use crate::cluster::access::AccessArgs;
use crate::cluster::describe::describe;
use crate::cluster::errors::from_cluster;
use crate::cluster::follow::{self, AttachArgs};
use crate::cluster::launcher::Launch;
use crate::output::tell;
use crate::progress::Progress;
use crate::runtime::runtime;
use crate::{estimate, interrupt};

#[derive(Clone, clap::Args)]
pub struct PlaceArgs {
    #[command(flatten)]
    resources: ResourceArgs,
    /// Keep progress in a directory or s3://BUCKET/PREFIX, so that the same command resumes
    #[arg(long, value_name = "DIR|URL")]
    store: Option<PathBuf>,
    /// Start at once, even if the job seems too large to fit
    #[arg(long)]
    no_estimate: bool,
    #[command(flatten)]
    kernel: KernelArgs,
    #[command(flatten)]
    access: AccessArgs,
    #[command(flatten)]
    attach: AttachArgs,
    /// Run on a coordinator and N worker processes started here; --threads and --memory are for each
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256), conflicts_with = "coordinator")]
    workers: Option<u16>,
    #[arg(skip)]
    table: Option<PathBuf>,
}

impl PlaceArgs {
    /// Lends a solved table to the job. A coordinator's workers cannot read it, and do without.
    pub fn with_table(self, table: Option<PathBuf>) -> Self {
        if table.is_some() && self.is_remote() {
            tell("note: a coordinator's workers cannot read --table, and solve what they need");
            return self;
        }
        Self { table, ..self }
    }

    pub fn has_table(&self) -> bool {
        self.table.is_some()
    }

    /// Gives the engine for a batch, whose many small jobs run in this process and keep nothing.
    pub fn engine_for_batch(&self) -> Result<Engine, Error> {
        if self.store.is_some() || self.workers.is_some() || self.is_remote() {
            return Err(bad_input(
                "--batch runs in this process, so it takes no --store, --workers, --coordinator or HIPTRIX_COORDINATOR",
            ));
        }
        Ok(self.engine())
    }

    /// Says whether a job is to be refused if it seems too large.
    pub fn estimates(&self) -> bool {
        !self.no_estimate
    }

    fn is_remote(&self) -> bool {
        self.workers.is_none() && self.access.url().is_some()
    }

    /// Gives the job's result, or `None` if the user interrupts.
    pub fn run<R: Request>(
        &self,
        request: &R,
        logging: &[String],
    ) -> Result<Option<R::Result>, Error> {
        let mut engine = self.engine();
        check_cap(engine.memory).map_err(from_cluster)?;
        let farewell = match self.store {
            Some(_) => "interrupted; the same command resumes",
            None => "interrupted; with --store DIR, a job can resume",
        };
        let is_remote = self.is_remote();
        if is_remote && self.store.is_some() {
            return Err(bad_input(
                "--store cannot be used with a coordinator, which has its own store",
            ));
        }
        match self.earlier_run(request)? {
            Some(EarlierRun::Done(json)) => return request.receive(&json).map(Some),
            Some(EarlierRun::In(store)) => engine.store = Some(store.into()),
            Some(EarlierRun::Of(other)) => {
                let other = describe(&other);
                return Err(bad_input(format!("the store belongs to `{other}`: choose another")));
            }
            None => {}
        }
        if self.no_estimate {
            request.prepare(&engine)?;
        } else {
            self.foresee(request, engine.clone(), is_remote)?;
        }
        if is_remote {
            return self.on_coordinator(request).map(Some);
        }
        let Some(workers) = self.workers else {
            interrupt::exit_saying(farewell);
            return request.run(&engine, &Progress::start()).map(Some);
        };
        let Engine { threads, memory, kernel, store, table } = engine;
        let mut arguments = [format!("--threads={threads}"), format!("--memory={memory}")].to_vec();
        arguments.push(format!("--kernel={}", kernel.name()));
        arguments.extend(table.map(|path| format!("--table={}", path.display())));
        arguments.extend_from_slice(logging);
        let store = store.map(Location::new).transpose().map_err(from_cluster)?;
        let json =
            Launch { workers: workers.into(), memory, arguments, store }.run(request.spec())?;
        if json.is_none() {
            tell(farewell);
        }
        json.map(|json| request.receive(&json)).transpose()
    }

    fn engine(&self) -> Engine {
        let store = self.store.clone();
        let kernel = self.kernel.choice();
        let mut engine = Engine { store, kernel, table: self.table.clone(), ..Engine::default() };
        engine.threads = (engine.threads / usize::from(self.workers.unwrap_or(1))).max(1);
        self.resources.apply(&mut engine.threads, &mut engine.memory);
        engine
    }

    fn earlier_run(&self, request: &impl Request) -> Result<Option<EarlierRun>, Error> {
        let Some(store) = &self.store else { return Ok(None) };
        let store = Location::new(store).map_err(from_cluster)?;
        earlier_run::look_up(&store, &request.spec(), &Jobs::for_coordinator(), &Progress::start())
            .map_err(from_cluster)
    }

    fn foresee(
        &self,
        request: &impl Request,
        mut engine: Engine,
        is_remote: bool,
    ) -> Result<(), Error> {
        if self.workers.is_some() || is_remote {
            engine = engine.on_disk();
            engine.threads *= usize::from(self.workers.unwrap_or(1));
        }
        estimate::announce(request, &engine, is_remote)
    }

    fn on_coordinator<R: Request>(&self, request: &R) -> Result<R::Result, Error> {
        interrupt::exit_saying("interrupted; the job goes on until `hiptrix job cancel`");
        runtime(1)?.block_on(async {
            let announce = |id: &str| tell(&format!("note: submitted as job {id}"));
            follow::submit_and_wait(&self.access.client()?, self.attach, request, announce).await
        })
    }
}
