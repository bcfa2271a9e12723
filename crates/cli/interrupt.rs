//! Ctrl-C and SIGTERM, which on Windows is Ctrl-Break, and the runtime that waits for them and for the network.

use std::io;
use std::sync::LazyLock;

use tokio::runtime::{Builder, Runtime};

use crate::error::{Error, failure};
use crate::host;
use crate::output::{Exit, tell};
use crate::progress::clear_bar;

/// The handler has a thread of its own, as the command may have no runtime, or may be blocking its own.
static RUNTIME: LazyLock<Option<Runtime>> = LazyLock::new(|| runtime(1).ok());

pub fn runtime(threads: usize) -> Result<Runtime, Error> {
    let runtime = Builder::new_multi_thread().worker_threads(threads).enable_all().build();
    runtime.map_err(|cause| failure(format!("cannot start a thread: {cause}")))
}

/// From now on, Ctrl-C says `farewell` and ends the process.
pub fn exit_saying(farewell: &'static str) {
    if host::current().is_some() {
        return;
    }
    // Without the handler, an interrupt still ends the process, only less tidily.
    let Some(runtime) = &*RUNTIME else { return };
    let _inside = runtime.enter();
    if let Ok(mut interrupts) = system::interrupts() {
        runtime
            .spawn(async move { interrupts.recv().await.inspect(|()| exit_now_saying(farewell)) });
    }
}

pub fn exit_now_saying(farewell: &str) -> ! {
    clear_bar();
    tell(farewell);
    std::process::exit(Exit::Interrupted as i32)
}

/// Ctrl-C and SIGTERM, which no longer end the process once this exists. A host keeps its own signals.
pub struct Signals(Option<(system::Interrupts, system::Terminations)>);

impl Signals {
    /// Must be called inside a runtime.
    pub fn catch() -> Result<Self, Error> {
        let catch = || io::Result::Ok((system::interrupts()?, system::terminations()?));
        let caught = host::current().is_none().then(catch).transpose();
        caught.map(Self).map_err(|why| failure(format!("cannot catch signals: {why}")))
    }

    /// Waits for either, and returns how a service should exit after it.
    pub async fn next(&mut self) -> Exit {
        let Some((interrupts, terminations)) = &mut self.0 else {
            host::cancelled().await;
            return Exit::Interrupted;
        };
        tokio::select! {
            _ = interrupts.recv() => Exit::Interrupted,
            _ = terminations.recv() => Exit::Done,
        }
    }
}

#[cfg(unix)]
mod system {
    pub use tokio::signal::unix::{Signal as Interrupts, Signal as Terminations};
    use tokio::signal::unix::{SignalKind, signal};

    pub fn interrupts() -> std::io::Result<Interrupts> {
        signal(SignalKind::interrupt())
    }

    pub fn terminations() -> std::io::Result<Terminations> {
        signal(SignalKind::terminate())
    }
}

#[cfg(windows)]
mod system {
    pub use tokio::signal::windows::{
        CtrlBreak as Terminations, CtrlC as Interrupts, ctrl_break as terminations,
        ctrl_c as interrupts,
    };
}
