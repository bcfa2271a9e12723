use tokio::signal::unix::{Signal, SignalKind, signal};

use crate::error::{Error, failure};
use crate::output::Exit;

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
