//! Ctrl-C and SIGTERM, and the runtime that waits for them and for the network.

use std::sync::LazyLock;

use tokio::runtime::{Builder, Runtime};
use tokio::signal::unix::{Signal, SignalKind, signal};

use crate::error::{Error, failure};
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
    // Without the handler, an interrupt still ends the process, only less tidily.
    let Some(runtime) = &*RUNTIME else { return };
    let _inside = runtime.enter();
    if let Ok(mut interrupts) = signal(SignalKind::interrupt()) {
        runtime
            .spawn(async move { interrupts.recv().await.inspect(|()| exit_now_saying(farewell)) });
    }
}

pub fn exit_now_saying(farewell: &str) -> ! {
    clear_bar();
    tell(farewell);
    std::process::exit(Exit::Interrupted as i32)
}

/// Ctrl-C and SIGTERM, which no longer end the process once this exists.
pub struct Signals {
    interrupt: Signal,
    terminate: Signal,
}

impl Signals {
    /// Must be called inside a runtime.
    pub fn catch() -> Result<Self, Error> {
        let catch =
            |kind| signal(kind).map_err(|why| failure(format!("cannot catch signals: {why}")));
        Ok(Self {
            interrupt: catch(SignalKind::interrupt())?,
            terminate: catch(SignalKind::terminate())?,
        })
    }

    /// Waits for either, and returns how a service should exit after it.
    pub async fn next(&mut self) -> Exit {
        tokio::select! {
            _ = self.interrupt.recv() => Exit::Interrupted,
            _ = self.terminate.recv() => Exit::Done,
        }
    }
}
