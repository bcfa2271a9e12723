//! Reaching a coordinator, and trying again when it is away.

use std::time::{Duration, Instant};

use backon::{ExponentialBuilder, Retryable};
use tonic::service::Interceptor;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::{Certificate, Channel, ClientTlsConfig, Endpoint};
use tonic::{Request, Response, Status};

use crate::error::{explain, is_passing, root_cause};
use crate::{Error, Result, Token};

/// A connection that does not answer a ping within this is dropped, and made anew.
pub(crate) const KEEP_ALIVE: Duration = Duration::from_secs(5);
const WARNING_INTERVAL: Duration = Duration::from_secs(60);
const CALL_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Clone, Debug)]
pub struct Address {
    pub url: String,
    pub token: Option<Token>,
    /// Certificates to trust, in PEM, in place of the system's.
    pub authority: Option<Vec<u8>>,
}

pub type Connection = InterceptedService<Channel, Credentials>;

#[derive(Clone)]
pub struct Credentials(Option<Token>);

impl Interceptor for Credentials {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        if let Some(token) = &self.0 {
            request.metadata_mut().insert("authorization", token.header());
        }
        Ok(request)
    }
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
        let mut endpoint =
            Endpoint::from_shared(self.url.trim().to_owned()).map_err(|_| malformed())?;
        match (endpoint.uri().scheme_str(), &self.authority) {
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
        Ok(InterceptedService::new(endpoint.connect_lazy(), Credentials(self.token.clone())))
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
        if retry_period.is_none() && began.elapsed() >= next_warning {
            next_warning += WARNING_INTERVAL;
            tracing::warn!(
                "cannot reach the coordinator, and will keep trying: {}",
                explain(status)
            );
        }
    };
    let is_worth_repeating = |status: &Status| {
        is_passing(status) && retry_period.is_none_or(|retry_period| began.elapsed() < retry_period)
    };
    (|| call()).retry(delays).when(is_worth_repeating).notify(warn).await.map(Response::into_inner)
}
