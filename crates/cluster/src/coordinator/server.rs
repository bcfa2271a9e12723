//! The port: who may use it, and what is served on it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use hiptrix_wire::jobs_server::JobsServer;
use hiptrix_wire::workers_server::WorkersServer;
use tokio::net::TcpListener;
use tonic::service::Routes;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::{self, Identity, ServerTlsConfig};
use tonic::{Request, Status};

use super::jobs_service::JobsService;
use super::workers_service::WorkersService;
use super::{Security, Shared, incoming, metrics};
use crate::connection::KEEP_ALIVE;
use crate::error::root_cause;
use crate::limits::MESSAGE_BYTES;
use crate::{Error, Result, Token};

/// Calls under way get this long to end when the coordinator is told to stop.
const GRACE: Duration = Duration::from_secs(2);

pub(super) struct Server {
    transport: transport::Server,
    pub token: Token,
    has_tls: bool,
}

/// A gRPC client reads a 404 as UNIMPLEMENTED. tonic's own answer is a 200, which would satisfy a
/// mistyped HTTP probe.
async fn unknown_path() -> StatusCode {
    StatusCode::NOT_FOUND
}

fn failed(cause: impl std::error::Error + 'static) -> Error {
    Error::Failed(format!("cannot serve: {}", root_cause(&cause)))
}

impl Server {
    /// Makes a token if none is given. Only this machine can find that one, so it needs loopback.
    pub fn new(listen: SocketAddr, token: Option<Token>, security: Security) -> Result<Self> {
        if !listen.ip().to_canonical().is_loopback() {
            let needs = |what| {
                Err(Error::Refused(format!(
                    "{listen} is not a loopback address, so it needs {what}"
                )))
            };
            if token.is_none() {
                return needs("a token: set HIPTRIX_TOKEN or --token-file");
            }
            if let Security::Plain = security {
                return needs(
                    "TLS: give --tls-cert and --tls-key, or waive it with --insecure-no-tls",
                );
            }
        }
        // HTTP/1 is for Prometheus.
        let mut transport = transport::Server::builder()
            .accept_http1(true)
            .http2_keepalive_interval(Some(6 * KEEP_ALIVE));
        let has_tls = matches!(security, Security::Tls { .. });
        if let Security::Tls { certificate, key } = security {
            let tls = ServerTlsConfig::new()
                .identity(Identity::from_pem(certificate, key))
                .timeout(2 * KEEP_ALIVE);
            transport = transport.tls_config(tls).map_err(|cause| {
                Error::Refused(format!(
                    "cannot use the TLS certificate and key: {}",
                    root_cause(&cause)
                ))
            })?;
        }
        Ok(Self { transport, token: token.map_or_else(Token::random, Ok)?, has_tls })
    }

    pub fn scheme(&self) -> &'static str {
        if self.has_tls { "https" } else { "http" }
    }

    pub async fn serve(mut self, shared: Arc<Shared>, listener: TcpListener) -> Result<()> {
        let routes = self.routes(&shared).await?;
        let incoming = incoming::connections(listener);
        let serving = self
            .transport
            .add_routes(routes)
            .serve_with_incoming_shutdown(incoming, shared.stopping.cancelled());
        let grace_over = async {
            shared.stopping.cancelled().await;
            tokio::time::sleep(GRACE).await;
        };
        tokio::select! {
            served = serving => served.map_err(failed),
            () = grace_over => Ok(()),
        }
    }

    /// Health and reflection need no token: probes cannot send one, and the schema is public.
    async fn routes(&self, shared: &Arc<Shared>) -> Result<Routes> {
        let token = self.token.clone();
        let guard = move |request: Request<()>| {
            let given = request.metadata().get("authorization").map(|value| value.as_bytes());
            if token.admits(given) {
                Ok(request)
            } else {
                Err(Status::unauthenticated("the token is missing or wrong"))
            }
        };
        let jobs =
            JobsServer::new(JobsService(shared.clone())).max_decoding_message_size(MESSAGE_BYTES);
        let workers = WorkersServer::new(WorkersService(shared.clone()))
            .max_decoding_message_size(MESSAGE_BYTES);

        let (reporter, health) = tonic_health::server::health_reporter();
        reporter.set_serving::<JobsServer<JobsService>>().await;
        reporter.set_serving::<WorkersServer<WorkersService>>().await;
        let reflection = || {
            tonic_reflection::server::Builder::configure()
                .register_encoded_file_descriptor_set(hiptrix_wire::DESCRIPTORS)
                .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
        };
        let routes = Routes::new(InterceptedService::new(jobs, guard.clone()))
            .add_service(InterceptedService::new(workers, guard))
            .add_service(health)
            .add_service(reflection().build_v1().map_err(failed)?)
            .add_service(reflection().build_v1alpha().map_err(failed)?);

        let shared = shared.clone();
        let token = self.token.clone();
        let scrape = move |headers: HeaderMap| async move {
            if !token.admits(headers.get(header::AUTHORIZATION).map(HeaderValue::as_bytes)) {
                return Err(StatusCode::UNAUTHORIZED);
            }
            let text =
                metrics::render(&shared).await.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
            Ok(([(header::CONTENT_TYPE, metrics::CONTENT_TYPE)], text))
        };
        Ok(routes
            .into_axum_router()
            .route("/metrics", axum::routing::get(scrape))
            .fallback(unknown_path)
            .into())
    }
}
