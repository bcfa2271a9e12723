//! Every route, and the headers and limits that they share.

mod pages;
mod paths;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::{Next, from_fn, from_fn_with_state};
use axum::routing::get;
use tower_http::compression::CompressionLayer;
use tower_http::cors::{Any, CorsLayer};
use tower_http::set_header::SetResponseHeaderLayer;
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::api::{daily, hints, play, puzzles};
use crate::player::{POLICY, Player};
use crate::pool::Pool;
use crate::reply::{HttpError, Lifetime, Reply, Resource};
use crate::{Calendar, Origin, Presentation, Site};

const BODY_BYTES: usize = 16 << 10;
/// This covers a whole request, and so also a body that is sent slowly.
const REQUEST_TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(OpenApi)]
#[openapi(info(
    title = "Hiptrix",
    version = "1",
    description = "Daily puzzles of Hip Solitaire and The Mathrix."
))]
struct Description;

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
        from_fn(within_time_limit),
        from_fn_with_state(site, paths::rewrite),
        DefaultBodyLimit::max(BODY_BYTES),
    ))
}

fn all_routes(site: Arc<Site>) -> Router {
    // The description is made from the routes themselves.
    let (mut router, description) = OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(daily::today))
        .routes(routes!(daily::dated))
        .routes(routes!(daily::month))
        .routes(routes!(daily::days))
        .routes(routes!(puzzles::by_id))
        .routes(routes!(puzzles::board))
        .routes(routes!(puzzles::preview))
        .routes(routes!(puzzles::original))
        .routes(routes!(puzzles::shuffle))
        .routes(routes!(puzzles::position))
        .routes(routes!(play::make_move))
        .routes(routes!(play::equation))
        .routes(routes!(hints::hint))
        .routes(routes!(pages::atom))
        .routes(routes!(daily::health))
        .split_for_parts();
    let description = ("api/v1/openapi.json", Resource::json(&description));
    for (name, file) in site.player.top_files().into_iter().chain([description]) {
        let reply =
            async move |request: HeaderMap| file.clone().reply(&request, Lifetime::Changing);
        router = router.route(&format!("/{name}"), get(reply));
    }
    router
        .route("/assets/{*name}", get(pages::asset))
        .method_not_allowed_fallback(async || wrong_method())
        .fallback(pages::page)
        .with_state(site)
}

fn wrong_method() -> HttpError {
    HttpError::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
}

fn policy(embedders: &[Origin]) -> HeaderValue {
    let names: Vec<String> = embedders.iter().map(Origin::to_string).collect();
    let ancestors = if names.is_empty() { "'none'".to_owned() } else { names.join(" ") };
    format!("{POLICY}; frame-ancestors {ancestors}").parse().expect("an origin is ASCII")
}

async fn within_time_limit(request: Request, next: Next) -> Reply {
    let response = tokio::time::timeout(REQUEST_TIME_LIMIT, next.run(request)).await;
    response.map_err(|_| HttpError::new(StatusCode::REQUEST_TIMEOUT, "the request took too long"))
}
