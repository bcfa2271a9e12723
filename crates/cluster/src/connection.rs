//! Reaching a coordinator, and trying again when it is away.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use backon::{ExponentialBuilder, Retryable};
use futures_util::{FutureExt, TryFutureExt};
use tokio_util::sync::CancellationToken;
use tonic::service::Interceptor;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::{Certificate, Channel, ClientTlsConfig, Endpoint, Uri};
use tonic::{Request, Response, Status};

use crate::error::explain;
use crate::{Error, Result, Token, own_token};

/// A connection that does not answer a ping within this is dropped, and made anew.
pub(crate) const KEEP_ALIVE: Duration = Duration::from_secs(5);
const WARNING_INTERVAL: Duration = Duration::from_secs(60);
const LONGEST_DELAY: Duration = Duration::from_secs(2);
const CALL_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Address {
    pub url: String,
    /// Without one, that of the user's own coordinator on this machine is looked for.
    pub token: Option<Token>,
    /// Certificates to trust, in PEM, in place of the system's.
    pub authority: Option<Vec<u8>>,
}

pub type Connection = InterceptedService<Channel, Credentials>;

/// Adds the token to each call.
#[derive(Clone)]
pub struct Credentials {
    given: Option<Token>,
    /// Where the user's own coordinator may listen. Its token is looked up for each call, as it makes
    /// a new one each time that it starts.
    own: Option<SocketAddr>,
    was_found: Arc<AtomicBool>,
}

impl Interceptor for Credentials {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        let found = self.own.and_then(own_token::find);
        // Whoever answers on that port now is not the user's coordinator.
        if self.was_found.fetch_or(found.is_some(), Relaxed) && found.is_none() {
            return Err(Status::unavailable("it has stopped"));
        }
        if let Some(token) = found.as_ref().or(self.given.as_ref()) {
            request.metadata_mut().insert("authorization", token.0.clone());
        }
        Ok(request)
    }
}

/// Gives the one loopback address that a host stands for, if it does. `localhost` has two, and another
/// user may listen on the one that the coordinator does not.
fn loopback_address(host: &str, port: u16) -> Option<SocketAddr> {
    let ip: IpAddr = if !host.eq_ignore_ascii_case("localhost") {
        host.parse().ok()?
    } else if own_token::find((Ipv6Addr::LOCALHOST, port).into()).is_some() {
        Ipv6Addr::LOCALHOST.into()
    } else {
        Ipv4Addr::LOCALHOST.into()
    };
    ip.to_canonical().is_loopback().then_some((ip, port).into())
}

impl Address {
    /// Connects at the first call, and again whenever the connection breaks.
    pub fn connect(&self) -> Result<Connection> {
        let malformed = || Error::BadUrl(self.url.clone());
        let url: Uri = self.url.trim().parse().map_err(|_| malformed())?;
        let (scheme, host) = url.scheme_str().zip(url.host()).ok_or_else(malformed)?;
        let host = host.trim_matches(['[', ']']);
        let port = url.port_u16().unwrap_or(if scheme == "https" { 443 } else { 80 });
        let own = self.token.is_none().then(|| loopback_address(host, port)).flatten();
        let mut endpoint = match own {
            Some(own) => {
                Endpoint::from_shared(format!("{scheme}://{own}")).map_err(|_| malformed())?
            }
            None => Endpoint::from(url.clone()),
        };
        let tls = ClientTlsConfig::new().domain_name(host);
        let tls = match (scheme, &self.authority) {
            ("http", None) => None,
            ("http", Some(_)) => return Err(Error::AuthorityWithoutTls),
            ("https", None) => Some(tls.with_native_roots()),
            ("https", Some(pem)) => Some(tls.ca_certificate(Certificate::from_pem(pem))),
            _ => return Err(malformed()),
        };
        if let Some(tls) = tls {
            endpoint = endpoint.tls_config(tls).map_err(Error::BadAuthority)?;
        }
        let endpoint = endpoint
            .connect_timeout(KEEP_ALIVE)
            .timeout(CALL_TIMEOUT)
            .http2_keep_alive_interval(KEEP_ALIVE)
            .keep_alive_timeout(KEEP_ALIVE)
            .keep_alive_while_idle(true);
        let credentials = Credentials { given: self.token.clone(), own, was_found: Arc::default() };
        Ok(InterceptedService::new(endpoint.connect_lazy(), credentials))
    }
}

/// Repeats a call while the coordinator cannot be reached, for at most `period` if that is given.
/// The delays have jitter, so that a restarted coordinator is not met by every worker at once.
pub(crate) async fn persist<T>(
    period: Option<Duration>,
    call: impl AsyncFn() -> Result<Response<T>, Status>,
) -> Result<T> {
    let began = Instant::now();
    let mut next_warning = Duration::ZERO;
    let mut had_wrong_token = false;
    let is_worth_repeating = |error: &Error| {
        let has_wrong_token = matches!(error, Error::WrongToken(_));
        let is_second_refusal = std::mem::replace(&mut had_wrong_token, has_wrong_token);
        let Error::Unreachable(status) = error else {
            // A coordinator may have started, with a new token, while the call was on its way.
            return has_wrong_token && !is_second_refusal;
        };
        if period.is_none() && began.elapsed() >= next_warning {
            next_warning += WARNING_INTERVAL;
            tracing::warn!(
                "cannot reach the coordinator, and will keep trying: {}",
                explain(status)
            );
        }
        period.is_none_or(|period| began.elapsed() < period)
    };
    let delays = ExponentialBuilder::new().with_jitter().without_max_times();
    let delays = delays.with_min_delay(Duration::from_millis(50)).with_max_delay(LONGEST_DELAY);
    let attempt = || call().map_ok(Response::into_inner).err_into();
    attempt.retry(delays).when(is_worth_repeating).await
}

/// Waits for `work`, but for no longer than `grace` once `stop` is cancelled.
pub(crate) async fn unless_stopped<T>(
    stop: &CancellationToken,
    grace: Duration,
    work: impl Future<Output = T>,
) -> Option<T> {
    tokio::select! {
        outcome = work => Some(outcome),
        () = stop.cancelled().then(|()| tokio::time::sleep(grace)) => None,
    }
}
