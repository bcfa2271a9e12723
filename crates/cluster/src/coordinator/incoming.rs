//! Accepts connections without running out of file descriptors.

use std::io;
use std::time::{Duration, Instant};

use futures_util::{Stream, stream};
use hiptrix_platform::{files_open_before, raise_limit_on_files};
use tokio::net::{TcpListener, TcpStream};

/// So many descriptors are kept from connections, for the ledger and the store.
const RESERVE: u64 = 256;
/// Without a pause, a failure that lasts would make the loop spin.
const PAUSE: Duration = Duration::from_millis(100);
const WARNING_INTERVAL: Duration = Duration::from_secs(60);

/// The stream never fails and never ends.
pub(super) fn connections(listener: TcpListener) -> impl Stream<Item = io::Result<TcpStream>> {
    let limit = raise_limit_on_files().unwrap_or_else(|cause| {
        tracing::warn!("cannot raise the limit on open files: {cause}");
        u64::MAX
    });
    stream::unfold((listener, Instant::now()), move |(listener, mut next_warning)| async move {
        loop {
            match accept(&listener, limit).await {
                Ok(stream) => return Some((Ok(stream), (listener, next_warning))),
                Err(cause) if Instant::now() >= next_warning => {
                    tracing::warn!("cannot accept a connection: {cause}");
                    next_warning = Instant::now() + WARNING_INTERVAL;
                }
                Err(_) => {}
            }
            tokio::time::sleep(PAUSE).await;
        }
    })
}

async fn accept(listener: &TcpListener, limit: u64) -> io::Result<TcpStream> {
    let (stream, _) = listener.accept().await?;
    if files_open_before(&stream) >= limit - RESERVE.min(limit / 4) {
        return Err(io::Error::other(format!(
            "too many are open for the limit of {limit} files; raise it with `ulimit -Hn`"
        )));
    }
    // This fails only if the caller is gone, which the first read will find too.
    let _ = stream.set_nodelay(true);
    Ok(stream)
}
