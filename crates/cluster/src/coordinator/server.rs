//! The port: who may use it, and what is served on it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::http::{HeaderMap, StatusCode, header};
use futures_util::future::BoxFuture;
use hiptrix_wire::jobs_server::JobsServer;
use hiptrix_wire::workers_server::WorkersServer;
use tokio::net::TcpListener;
use tonic::service::Routes;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::{self, Identity, ServerTlsConfig};
use tonic::{Request, Status};

use super::{Security, Shared, incoming, metrics};
use crate::connection::{KEEP_ALIVE, unless_stopped};
use crate::limits::MESSAGE_BYTES;
use crate::own_token::Published;
use crate::{Error, Result, Token};

/// Calls under way get this long to end when the coordinator is told to stop.
const GRACE: Duration = Duration::from_secs(2);

pub(super) struct Server {
    pub token: Token,
    /// Lets this user's commands find `token`, if the coordinator made it.
    pub own_token: Option<Published>,
    pub scheme: &'static str,
    pub address: SocketAddr,
    listener: TcpListener,
    transport: transport::Server,
}

impl Server {
    /// Makes a token if none is given.
    pub async fn bind(
        listen: SocketAddr,
        token: Option<Token>,
        security: Security,
    ) -> Result<Self> {
        let token = token.map_or_else(Token::random, Ok)?;
        // HTTP/1 is for Prometheus.
        let transport = transport::Server::builder().accept_http1(true);
        let transport = transport.http2_keepalive_interval(Some(6 * KEEP_ALIVE));
        let (scheme, transport) = match security {
            Security::Tls { certificate, key } => {
                let identity = Identity::from_pem(certificate, key);
                let tls = ServerTlsConfig::new().identity(identity).timeout(2 * KEEP_ALIVE);
                ("https", transport.tls_config(tls).map_err(Error::BadIdentity)?)
            }
            Security::Plain | Security::Waived => ("http", transport),
        };
        let failed = |cause| hiptrix_exec::Error::io(format!("listen on {listen}"), cause);
        let listener = TcpListener::bind(listen).await.map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        Ok(Self { token, own_token: None, scheme, address, listener, transport })
    }

    /// The future is boxed so that the HTTP server is compiled here, and not in each crate that waits for it.
    pub fn serve(mut self, shared: Arc<Shared>) -> BoxFuture<'static, Result<()>> {
        Box::pin(async move {
            let router = self.transport.add_routes(routes(&shared, self.token).await);
            // The token must be gone before the port is free for another user, and tonic frees the
            // port only after this has returned.
            let stop = async {
                shared.stopping.cancelled().await;
                drop(self.own_token);
            };
            let serving =
                router.serve_with_incoming_shutdown(incoming::connections(self.listener), stop);
            let served = unless_stopped(&shared.stopping, GRACE, serving).await;
            served.unwrap_or(Ok(())).map_err(Error::CannotServe)
        })
    }
}

/// Health and reflection need no token, as probes cannot send one and the schema is public.
async fn routes(shared: &Arc<Shared>, token: Token) -> Routes {
    let for_calls = token.clone();
    let guard = move |request: Request<()>| match for_calls.admits(request.metadata().as_ref()) {
        true => Ok(request),
        false => Err(Status::unauthenticated("the token is missing or wrong")),
    };
    let jobs = JobsServer::from_arc(shared.clone()).max_decoding_message_size(MESSAGE_BYTES);
    let workers = WorkersServer::from_arc(shared.clone()).max_decoding_message_size(MESSAGE_BYTES);

    let (reporter, health) = tonic_health::server::health_reporter();
    reporter.set_serving::<JobsServer<Shared>>().await;
    reporter.set_serving::<WorkersServer<Shared>>().await;
    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(hiptrix_wire::DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
    };
    let routes = Routes::new(InterceptedService::new(jobs, guard.clone()))
        .add_service(InterceptedService::new(workers, guard))
        .add_service(health)
        .add_service(reflection().build_v1().expect("the descriptors are sound"))
        .add_service(reflection().build_v1alpha().expect("the descriptors are sound"));

    let shared = shared.clone();
    let scrape = move |headers: HeaderMap| async move {
        if !token.admits(&headers) {
            return Err(StatusCode::UNAUTHORIZED);
        }
        let text = metrics::render(&shared).await.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
        Ok(([(header::CONTENT_TYPE, metrics::CONTENT_TYPE)], text))
    };
    // A gRPC client reads a 404 as UNIMPLEMENTED. tonic's own answer to an unknown path is a 200,
    // which would satisfy a mistyped HTTP probe.
    let router = routes.into_axum_router().fallback(StatusCode::NOT_FOUND);
    router.route("/metrics", axum::routing::get(scrape)).into()
}
