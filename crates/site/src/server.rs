//! Accepts connections, within limits, until told to stop.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

/// Further connections wait their turn.
const MOST_CONNECTIONS: u64 = 900;
/// A process may open so many files on macOS, which allows the fewest, unless it raises its limit.
const LEAST_USUAL_LIMIT: u64 = 256;
/// The next request's headers must come this soon, so an idle or slow client gives up its place.
pub const DEFAULT_IDLE_TIMEOUT: Duration = Duration::from_secs(10);
/// After a stop, the requests in hand have this long to finish.
const FAREWELL: Duration = Duration::from_secs(10);

/// Once `stop` is ready, it answers the requests in hand and returns.
pub async fn serve<T>(
    listener: TcpListener,
    router: Router,
    idle_timeout: Duration,
    stop: impl Future<Output = T>,
) -> T {
    let files = hiptrix_platform::raise_limit_on_files().unwrap_or(LEAST_USUAL_LIMIT);
    // The rest are left for the archive and the runtime.
    let room = Arc::new(Semaphore::new(MOST_CONNECTIONS.min(files / 4 * 3) as usize));
    let open = GracefulShutdown::new();
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(idle_timeout).max_buf_size(64 << 10);
    let accept = async {
        loop {
            let place = room.clone().acquire_owned().await;
            let Ok((stream, _)) = listener
                .accept()
                .await
                .inspect_err(|cause| tracing::warn!("cannot accept: {cause}"))
            else {
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            // If this fails, replies are merely slower, so the error is ignored.
            let _ = stream.set_nodelay(true);
            let service = TowerToHyperService::new(router.clone());
            let connection = open.watch(http.serve_connection(TokioIo::new(stream), service));
            tokio::spawn(async move { drop((connection.await, place)) });
        }
    };
    let reason = tokio::select! {
        reason = stop => reason,
        never = accept => never,
    };
    drop(listener);
    let _ = tokio::time::timeout(FAREWELL, open.shutdown()).await;
    reason
}
