//! Accepts connections without running out of file descriptors.

use std::convert::Infallible;
use std::io;
use std::os::fd::AsRawFd;
use std::time::{Duration, Instant};

use futures::Stream;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::net::{TcpListener, TcpStream};

/// So many descriptors are kept from connections, for the ledger and the store.
const RESERVE: u64 = 256;
/// A failure that lasts would otherwise make the loop spin.
const PAUSE: Duration = Duration::from_millis(100);
const WARNING_INTERVAL: Duration = Duration::from_secs(60);

/// Raises the soft limit on open files as far as the system allows, and gives it.
fn raise_file_limit() -> u64 {
    let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
    // macOS calls its hard limit infinite, and refuses a soft one past this.
    let wanted = maximum.unwrap_or(10_240).max(getrlimit(Resource::Nofile).current.unwrap_or(0));
    if let Err(cause) = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum }) {
        tracing::warn!("cannot raise the limit on open files: {cause}");
    }
    getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX)
}

struct Door {
    listener: TcpListener,
    file_limit: u64,
    warned: Option<Instant>,
}

pub(super) fn connections(
    listener: TcpListener,
) -> impl Stream<Item = Result<TcpStream, Infallible>> {
    let door = Door { listener, file_limit: raise_file_limit(), warned: None };
    futures::stream::unfold(door, async |mut door| Some((Ok(door.next().await), door)))
}

impl Door {
    async fn next(&mut self) -> TcpStream {
        loop {
            let cause = match self.accept().await {
                Ok(stream) => return stream,
                Err(cause) => cause,
            };
            if self.warned.is_none_or(|warned| warned.elapsed() > WARNING_INTERVAL) {
                tracing::warn!("cannot accept a connection: {cause}");
                self.warned = Some(Instant::now());
            }
            tokio::time::sleep(PAUSE).await;
        }
    }

    async fn accept(&self) -> io::Result<TcpStream> {
        let (stream, _) = self.listener.accept().await?;
        let limit = self.file_limit;
        // The system gives out the lowest free descriptor, so a high one means that few are left.
        if stream.as_raw_fd() as u64 >= limit - RESERVE.min(limit / 4) {
            return Err(io::Error::other(format!(
                "too many are open for the limit of {limit} files; raise it with `ulimit -Hn`"
            )));
        }
        // This fails only if the caller is gone, which the first read will find too.
        let _ = stream.set_nodelay(true);
        Ok(stream)
    }
}
