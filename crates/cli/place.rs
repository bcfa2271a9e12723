//! Where a job runs: in this process, on a cluster started for it, or on someone's coordinator.

use std::path::PathBuf;

use clap::value_parser;
use hiptrix_cluster::coordinator::holds_a_ledger;
use hiptrix_exec::local::check_cap;
use hiptrix_jobs::{Engine, Request};
use hiptrix_play::{Error, bad_input};

use crate::args::{KernelArgs, ResourceArgs};
use crate::cluster::access::AccessArgs;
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
        let engine = self.engine();
        check_cap(engine.memory).map_err(from_cluster)?;
        let farewell = match self.store {
            Some(_) => "interrupted; the same command resumes",
            None => "interrupted; with --store DIR, a job can resume",
        };
        let is_remote = self.is_remote();
        let holds_a_ledger = self.store.as_deref().is_some_and(holds_a_ledger);
        match &self.store {
            Some(_) if is_remote => {
                return Err(bad_input(
                    "--store cannot be used with a coordinator, which has its own store",
                ));
            }
            Some(store) if holds_a_ledger && self.workers.is_none() => {
                return Err(bad_input(format!(
                    "the store {} belongs to a cluster: add --workers N to resume it",
                    store.display()
                )));
            }
            _ if self.no_estimate || holds_a_ledger => drop(request.prepare(&engine)?),
            _ => self.foresee(request, is_remote)?,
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
        let launch = Launch { workers: workers.into(), memory, arguments, store };
        let json = runtime(1)?.block_on(launch.run(request.spec()))?;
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

    fn foresee(&self, request: &impl Request, is_remote: bool) -> Result<(), Error> {
        let mut engine = self.engine();
        if self.workers.is_some() || is_remote {
            engine = engine.on_disk();
            engine.threads *= usize::from(self.workers.unwrap_or(1));
        }
        estimate::announce(request, &engine, is_remote)
    }

    fn on_coordinator<R: Request>(&self, request: &R) -> Result<R::Result, Error> {
        interrupt::exit_saying("interrupted; the job goes on until `hiptrix job cancel`");
        follow::submit_and_wait(&self.access, self.attach, request, |id| {
            tell(&format!("note: submitted as job {id}"))
        })
    }
}
