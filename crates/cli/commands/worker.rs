use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::time::Duration;

use hiptrix_cluster::worker::{self, FAREWELL, Settings, Shutdown};
use hiptrix_exec::local::Resources;
use hiptrix_jobs::{Jobs, RunOptions};
use hiptrix_storage::Location;

use crate::args::{KernelArgs, ResourceArgs, seconds};
use crate::cluster::access::AccessArgs;
use crate::error::Error;
use crate::interrupt::{Signals, runtime};
use crate::output::Exit;

/// Pull tasks from a coordinator and run them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix worker --coordinator http://127.0.0.1:7370
  hiptrix worker --coordinator https://host:7370 --token-file token --threads 8 --memory 2GiB

The first SIGTERM or Ctrl-C lets the tasks in hand finish; the second hands them back.")]
pub struct Args {
    /// Where this machine sees the coordinator's store [default: where the coordinator does]
    #[arg(long, value_name = "DIR|URL")]
    store: Option<PathBuf>,
    /// Exit after so long without a task, to hand a batch allocation back
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    exit_when_idle: Option<Duration>,
    /// Exit when standard input closes.
    #[arg(long, hide = true)]
    supervised: bool,
    /// A directory to delete then.
    #[arg(long, hide = true, requires = "supervised")]
    scratch: Option<PathBuf>,
    /// A solved table, for the searches that say they have one.
    #[arg(long, hide = true, requires = "supervised")]
    table: Option<PathBuf>,
    #[command(flatten)]
    resources: ResourceArgs,
    #[command(flatten)]
    kernel: KernelArgs,
    #[command(flatten)]
    access: AccessArgs,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let shutdown = Shutdown::default();
    let _watch = args.supervised.then(|| LauncherWatch::begin(&shutdown, args.scratch.clone()));
    let run = RunOptions {
        kernel: args.kernel.choice(),
        table: args.table.clone(),
        ..args.resources.options()
    };
    let settings = Settings {
        coordinator: args.access.address()?,
        memory: run.memory,
        longest_idle: args.exit_when_idle,
        resources: Resources::for_shared_store(run.memory, run.threads)?,
        store: args.store.as_ref().map(Location::new).transpose()?,
    };
    let runtime = runtime(1)?;
    let exit = Arc::new(OnceLock::new());
    let mut signals = runtime.block_on(async { Signals::catch() })?;
    let requests = shutdown.clone();
    let first_signal = exit.clone();
    runtime.spawn(async move {
        let signal = signals.next().await;
        first_signal.get_or_init(|| signal);
        tracing::info!("draining");
        requests.drain.cancel();
        signals.next().await;
        requests.abandon.cancel();
        // A thread that is stuck in the store would keep the worker from ever returning.
        tokio::time::sleep(FAREWELL).await;
        std::process::exit(signal as i32);
    });
    worker::run(&settings, Arc::new(Jobs(run)), runtime.handle(), &shutdown)?;
    Ok(exit.get().copied().unwrap_or(Exit::Done))
}

/// Ends the process when its launcher is gone, and clears the launcher's scratch. The worker drops
/// this once its tasks have ended.
struct LauncherWatch {
    is_working: Option<mpsc::Sender<()>>,
    /// The watching thread holds this from the launcher's end until the process's.
    clearing: Arc<Mutex<()>>,
}

impl LauncherWatch {
    fn begin(shutdown: &Shutdown, scratch: Option<PathBuf>) -> Self {
        let (is_working, work) = mpsc::channel();
        let watch = Self { is_working: Some(is_working), clearing: Arc::default() };
        let (shutdown, clearing) = (shutdown.clone(), watch.clearing.clone());
        std::thread::spawn(move || {
            let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
            let _clearing = clearing.lock();
            shutdown.drain.cancel();
            shutdown.abandon.cancel();
            // The tasks end first, so that none can write after the deletion.
            let _ = work.recv_timeout(FAREWELL);
            let _ = scratch.map(std::fs::remove_dir_all);
            std::process::exit(Exit::Failure as i32)
        });
        watch
    }
}

impl Drop for LauncherWatch {
    fn drop(&mut self) {
        self.is_working = None;
        drop(self.clearing.lock());
    }
}
