//! Reaching a coordinator, and trying again when it is away.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use backon::{ExponentialBuilder, Retryable};
use tonic::service::Interceptor;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::{Certificate, Channel, ClientTlsConfig, Endpoint, Uri};
use tonic::{Code, Request, Response, Status};

use crate::error::{explain, is_passing, root_cause};
use crate::{Error, Result, Token, own_token};

/// A connection that does not answer a ping within this is dropped, and made anew.
pub(crate) const KEEP_ALIVE: Duration = Duration::from_secs(5);
const WARNING_INTERVAL: Duration = Duration::from_secs(60);
const CALL_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Debug)]
pub struct Address {
    pub url: String,
    /// Without one, that of the user's own coordinator on this machine is looked for.
    pub token: Option<Token>,
    /// Certificates to trust, in PEM, in place of the system's.
    pub authority: Option<Vec<u8>>,
}

pub type Connection = InterceptedService<Channel, Credentials>;

#[derive(Clone)]
pub enum Credentials {
    None,
    Given(Token),
    /// It is looked up for each call, as a coordinator may stop, and makes a new one when it starts.
    Found {
        address: SocketAddr,
        was_found: Arc<AtomicBool>,
    },
}

impl Interceptor for Credentials {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        let token = match self {
            Self::None => None,
            Self::Given(token) => Some(token.clone()),
            Self::Found { address, was_found } => {
                let token = own_token::find(*address);
                // Whoever answers on that port now is not the user's coordinator.
                if was_found.fetch_or(token.is_some(), Relaxed) && token.is_none() {
                    return Err(Status::unavailable("it has stopped"));
                }
                token
            }
        };
        if let Some(token) = token {
            request.metadata_mut().insert("authorization", token.header());
        }
        Ok(request)
    }
}

/// The one loopback address that a URL stands for, if it does. `localhost` has two, and another user
/// may listen on the one that the coordinator does not.
fn loopback_address(url: &Uri) -> Option<SocketAddr> {
    let port = url.port_u16().unwrap_or(if url.scheme_str()? == "https" { 443 } else { 80 });
    let host = url.host()?;
    let ip: IpAddr = if !host.eq_ignore_ascii_case("localhost") {
        host.trim_matches(['[', ']']).parse().ok()?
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
        let malformed = || {
            Error::Refused(format!(
                "the coordinator's URL must be http://HOST:PORT or https://HOST:PORT, not {:?}",
                self.url
            ))
        };
        let url: Uri = self.url.trim().parse().map_err(|_| malformed())?;
        let mut endpoint = Endpoint::from(url.clone());
        let credentials = match (&self.token, loopback_address(&url)) {
            (Some(token), _) => Credentials::Given(token.clone()),
            (None, Some(address)) => {
                let exact = format!("{}://{address}", url.scheme_str().unwrap_or_default());
                endpoint = Endpoint::from_shared(exact).map_err(|_| malformed())?;
                Credentials::Found { address, was_found: Arc::default() }
            }
            (None, None) => Credentials::None,
        };
        match (url.scheme_str(), &self.authority) {
            (Some("http"), None) => {}
            (Some("http"), Some(_)) => {
                return Err(Error::Refused(
                    "a certificate to trust needs an https:// URL".to_owned(),
                ));
            }
            (Some("https"), authority) => {
                let tls = match authority {
                    Some(pem) => ClientTlsConfig::new().ca_certificate(Certificate::from_pem(pem)),
                    None => ClientTlsConfig::new().with_native_roots(),
                };
                let tls = tls.domain_name(url.host().unwrap_or_default().trim_matches(['[', ']']));
                endpoint = endpoint.tls_config(tls).map_err(|cause| {
                    Error::Refused(format!("cannot set up TLS: {}", root_cause(&cause)))
                })?;
            }
            _ => return Err(malformed()),
        }
        let endpoint = endpoint.connect_timeout(KEEP_ALIVE).timeout(CALL_TIMEOUT);
        let endpoint = endpoint
            .http2_keep_alive_interval(KEEP_ALIVE)
            .keep_alive_timeout(KEEP_ALIVE)
            .keep_alive_while_idle(true);
        Ok(InterceptedService::new(endpoint.connect_lazy(), credentials))
    }
}

/// Repeats a call after each failure that may pass, for at most `retry_period`, if that is given.
/// The delays have jitter, so that a restarted coordinator is not met by every worker at once.
pub(crate) async fn persist<T>(
    retry_period: Option<Duration>,
    call: impl AsyncFn() -> Result<Response<T>, Status>,
) -> Result<T, Status> {
    let delays = ExponentialBuilder::new()
        .with_min_delay(Duration::from_millis(50))
        .with_max_delay(Duration::from_secs(2));
    let delays = delays.with_jitter().without_max_times();
    let began = Instant::now();
    let mut next_warning = Duration::ZERO;
    let warn = |status: &Status, _| {
        if retry_period.is_none() && is_passing(status) && began.elapsed() >= next_warning {
            next_warning += WARNING_INTERVAL;
            tracing::warn!(
                "cannot reach the coordinator, and will keep trying: {}",
                explain(status)
            );
        }
    };
    let mut last_code = None;
    let is_worth_repeating = |status: &Status| {
        // A coordinator may have started, with a new token, while the call was on its way.
        let may_find_a_token = last_code.replace(status.code()) != Some(Code::Unauthenticated)
            && status.code() == Code::Unauthenticated;
        let has_time = retry_period.is_none_or(|retry_period| began.elapsed() < retry_period);
        may_find_a_token || (is_passing(status) && has_time)
    };
    (|| call()).retry(delays).when(is_worth_repeating).notify(warn).await.map(Response::into_inner)
}
