//! Every route, and the headers and limits that they share.

mod pages;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::{Next, from_fn, from_fn_with_state};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use tower_http::compression::CompressionLayer;
use tower_http::cors::{Any, CorsLayer};
use tower_http::set_header::SetResponseHeaderLayer;
use tower_http::timeout::TimeoutLayer;

use crate::player::{POLICY, Player};
use crate::pool::Pool;
use crate::reply::{changing, finish};
use crate::{Calendar, Origin, Presentation, PublicUrl, api};

const BODY_BYTES: usize = 16 << 10;
/// This covers a whole request, and so also a body that is sent slowly.
const REQUEST_TIME_LIMIT: Duration = Duration::from_secs(10);
/// An export needs `.json` on the names of these, so that ending is accepted here too.
const EXPORTED_AS_JSON: [&str; 2] = ["/api/v1/daily/", "/api/v1/puzzles/"];

/// What every handler shares.
pub(crate) struct Site {
    pub calendar: Arc<Calendar>,
    pub player: Player,
    /// Short work runs here: judging moves, and drawing boards.
    pub judges: Pool,
    /// Searches run here. They get half the cores, and so cannot stall the rest.
    pub solvers: Pool,
}

pub(crate) type Shared = State<Arc<Site>>;

impl Site {
    pub fn public_url(&self, request: &HeaderMap) -> Option<PublicUrl> {
        self.player.presentation.public_url.clone().or_else(|| PublicUrl::of_request(request))
    }
}

pub fn router(calendar: Arc<Calendar>, presentation: Presentation) -> Router {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let policy = policy(&presentation.embedders);
    let site = Arc::new(Site {
        calendar,
        player: Player::new(presentation),
        judges: Pool::new(2 * cores),
        solvers: Pool::new(cores.div_ceil(2)),
    });
    let open_to_all = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::CONTENT_TYPE, header::IF_NONE_MATCH])
        .expose_headers([header::ETAG]);
    let always = SetResponseHeaderLayer::overriding;
    // A layer runs after its router has chosen a route, so paths are rewritten by an outer router.
    Router::new().fallback_service(all_routes(site.clone())).layer((
        always(header::CONTENT_SECURITY_POLICY, policy),
        always(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        always(header::REFERRER_POLICY, HeaderValue::from_static("no-referrer")),
        open_to_all,
        CompressionLayer::new(),
        from_fn_with_state(site, rewrite),
        DefaultBodyLimit::max(BODY_BYTES),
    ))
}

fn all_routes(site: Arc<Site>) -> Router {
    let mut router = Router::new();
    for (path, route) in api::routes() {
        router = router.route(path, route);
    }
    let description = ("api/v1/openapi.json", api::DESCRIPTION.into());
    for (name, file) in site.player.top_files().into_iter().chain([description]) {
        router = router.route(&format!("/{name}"), get(async move || changing(name, file)));
    }
    let time_limit =
        TimeoutLayer::with_status_code(StatusCode::REQUEST_TIMEOUT, REQUEST_TIME_LIMIT);
    router.fallback(pages::page).layer((from_fn(finish), time_limit)).with_state(site)
}

/// Takes off the public URL's sub-path, unless a proxy has already done so.
async fn rewrite(State(site): Shared, mut request: Request, next: Next) -> Response {
    let prefix = site.player.presentation.public_url.as_ref().map_or("", PublicUrl::prefix);
    let whole = request.uri().path();
    let mut path = match whole.strip_prefix(prefix) {
        // A page finds its files by relative links, which need the slash.
        Some("") => return Redirect::temporary(&format!("{prefix}/")).into_response(),
        Some(rest) if rest.starts_with('/') => rest,
        _ => whole,
    };
    if EXPORTED_AS_JSON.iter().any(|folder| path.starts_with(folder)) {
        path = path.strip_suffix(".json").unwrap_or(path);
    }
    if path != whole {
        let query = request.uri().query().map(|query| format!("?{query}")).unwrap_or_default();
        *request.uri_mut() = format!("{path}{query}").parse().expect("it is a part of a valid URI");
    }
    next.run(request).await
}

fn policy(embedders: &[Origin]) -> HeaderValue {
    let names: Vec<&str> = embedders.iter().map(|origin| origin.0.as_str()).collect();
    let ancestors = if names.is_empty() { "'none'".to_owned() } else { names.join(" ") };
    format!("{POLICY}; frame-ancestors {ancestors}").parse().expect("an origin is ASCII")
}
