//! Where a job runs: in this process, on a cluster started for it, or on someone's coordinator.

use std::path::PathBuf;

use clap::value_parser;
use hiptrix_cluster::earlier_run::{self, EarlierRun};
use hiptrix_exec::local::check_cap;
use hiptrix_jobs::{Estimate, Jobs, Request, RunOptions};
use hiptrix_storage::{Location, open_store};

use crate::args::{KernelArgs, ResourceArgs, size};
use crate::cited::describe;
use crate::cluster::access::AccessArgs;
use crate::cluster::follow::{self, AttachArgs};
use crate::cluster::launcher::Launch;
use crate::error::{Error, bad_input, interrupted, with_advice};
use crate::interrupt::{self, runtime};
use crate::output::{Exit, Format, tell};
use crate::progress::{meter, watched};
use crate::{host, reports};

#[derive(clap::Args)]
pub struct PlaceArgs {
    #[command(flatten)]
    resources: ResourceArgs,
    /// Keep progress in a directory or s3://BUCKET/PREFIX, so that the same command resumes
    #[arg(long, value_name = "DIR|URL")]
    store: Option<PathBuf>,
    /// Cap on what is spilled or stored at once, such as 30GiB [default: nine tenths of what is free]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    disk: Option<u64>,
    /// Compute nothing, and print a forecast of the moves, time, memory and disk
    #[arg(long, conflicts_with = "no_estimate")]
    estimate: bool,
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
}

impl PlaceArgs {
    /// Gives the options for a batch, whose many small jobs run in this process and keep nothing.
    pub fn options_for_batch(&self) -> Result<RunOptions, Error> {
        if !self.is_plain() {
            return Err(bad_input(
                "--batch runs in this process, so it takes no --store, --workers, --coordinator or HIPTRIX_COORDINATOR",
            ));
        }
        if self.estimate {
            return Err(bad_input("--estimate is for one job, and cannot be used with --batch"));
        }
        Ok(self.options())
    }

    /// Prints the forecast for a job, if that is all that the user wants.
    pub fn estimate(&self, request: &impl Request, format: Format) -> Result<Option<Exit>, Error> {
        if !self.estimate {
            return Ok(None);
        }
        let run = self.options();
        self.check(&run)?;
        let needs = request.prepare(&run)?.needs();
        let estimate = if self.is_remote() {
            Estimate::remote(needs)
        } else {
            let run = self.as_one_process(&run, self.store.clone())?;
            if let Err(refusal) = run.foresee(needs) {
                tell(&format!("note: it would be refused: {}", Error::from(refusal)));
            }
            Estimate::here(needs, &run)
        };
        reports::estimate::deliver(request, &estimate, format).map(Some)
    }

    /// Gives options that have the cores and the store of the whole job, for foreseeing it.
    fn as_one_process(
        &self,
        run: &RunOptions,
        store: Option<PathBuf>,
    ) -> Result<RunOptions, Error> {
        // Workers pass all their data through a store, which by default is a temporary folder.
        let store =
            store.or(self.workers.map(|_| std::env::temp_dir())).map(open_store).transpose()?;
        let threads = run.threads * self.workers.map_or(1, usize::from);
        Ok(RunOptions { threads, store, ..run.clone() })
    }

    /// Says whether the job runs in this process, and keeps nothing.
    pub fn is_plain(&self) -> bool {
        self.store.is_none() && self.workers.is_none() && !self.is_remote()
    }

    /// Gives the options for such a job, if it is not left to [`Self::run`].
    pub fn options_here(&self, table: Option<PathBuf>) -> RunOptions {
        interrupt::exit_saying("interrupted");
        watched(RunOptions { table, ..self.options() })
    }

    pub fn is_remote(&self) -> bool {
        self.workers.is_none() && self.access.url().is_some()
    }

    /// Gives the job's answer, or ends the process if the user interrupts. The job may read a solved
    /// `table`. If it is too large, the user is told `how_to_need_less`.
    pub fn run<R: Request>(
        &self,
        request: &R,
        table: Option<PathBuf>,
        how_to_need_less: Option<&str>,
    ) -> Result<R::Answer, Error> {
        let explain = |error| with_advice(error, how_to_need_less);
        let run = RunOptions { table, ..self.options() };
        self.check(&run)?;
        if self.is_remote() {
            return self.on_coordinator(request, &run);
        }
        let mut store = self.store.as_ref().map(Location::new).transpose()?;
        let catalog = &Jobs::for_coordinator();
        let look_up = |store| earlier_run::look_up(store, &request.spec(), catalog, &meter());
        match store.as_ref().map(look_up).transpose()?.flatten() {
            Some(EarlierRun::Done(json)) => return Ok(R::receive(&json)?),
            Some(EarlierRun::In(earlier)) => store = Some(earlier),
            Some(EarlierRun::Of(other)) => {
                let other = describe(&other);
                return Err(bad_input(format!("the store belongs to `{other}`: choose another")));
            }
            None => {}
        }
        let farewell = match store {
            Some(_) => "interrupted; the same command resumes",
            None => "interrupted; with --store DIR, a job can resume",
        };
        let path = store.clone().map(PathBuf::from);
        let Some(workers) = self.workers.map(usize::from) else {
            interrupt::exit_saying(farewell);
            let store = path.map(open_store).transpose()?;
            return request.run(&watched(RunOptions { store, ..run })).map_err(explain);
        };

        let needs = request.prepare(&run)?.needs();
        watched(self.as_one_process(&run, path)?).foresee(needs).map_err(explain)?;
        match (Launch { workers, run, store }).run(request.spec())? {
            Some(json) => Ok(R::receive(&json)?),
            None => Err(interrupted(farewell)),
        }
    }

    fn check(&self, run: &RunOptions) -> Result<(), Error> {
        check_cap(run.memory)?;
        if self.is_remote() && self.store.is_some() {
            return Err(bad_input(
                "--store cannot be used with a coordinator, which has its own store",
            ));
        }
        if self.is_remote() && self.disk.is_some() {
            return Err(bad_input(
                "--disk cannot be used with a coordinator: give it to `hiptrix coordinator`",
            ));
        }
        Ok(())
    }

    fn options(&self) -> RunOptions {
        let run = self.resources.options_for_one_of(self.workers.map_or(1, usize::from));
        RunOptions {
            kernel: self.kernel.choice(),
            disk: self.disk,
            no_estimate: self.no_estimate,
            ..run
        }
    }

    fn on_coordinator<R: Request>(
        &self,
        request: &R,
        run: &RunOptions,
    ) -> Result<R::Answer, Error> {
        check_for_coordinator(request, run)?;
        let farewell = "interrupted; the job goes on until `hiptrix job cancel`";
        interrupt::exit_saying(farewell);
        runtime(1)?.block_on(async {
            let announce = |id: &str| tell(&format!("note: submitted as job {id}"));
            let client = self.access.client()?;
            tokio::select! {
                answer = follow::submit_and_wait(&client, self.attach, request, announce) => answer,
                () = host::cancelled() => Err(interrupted(farewell)),
            }
        })
    }
}

/// Checks a request, and says what it will need if it is a long one. The coordinator judges whether
/// it has the room.
pub fn check_for_coordinator(request: &impl Request, run: &RunOptions) -> Result<(), Error> {
    let job = request.prepare(run)?;
    if !run.no_estimate {
        let estimate = Estimate::remote(job.needs());
        if estimate.is_long() {
            tell(&format!("note: {estimate}"));
        }
    }
    Ok(())
}
