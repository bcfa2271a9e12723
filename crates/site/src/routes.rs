//! Every route, and the headers and limits that they share.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::routing::get;
use tower_http::cors::{Any, CorsLayer};
use tower_http::set_header::SetResponseHeaderLayer;
use tower_http::timeout::TimeoutLayer;
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::api::{daily, hints, play, puzzles};
use crate::pool::Pool;
use crate::reply::{HttpError, Lifetime, Resource};
use crate::{Calendar, Site, assets, feed};

const BODY_BYTES: usize = 16 << 10;
/// This covers a whole request, and so also a body that is sent slowly.
const REQUEST_TIME_LIMIT: Duration = Duration::from_secs(10);
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
const PAGES: [&str; 5] = ["/", "/p/{id}", "/daily/{game}/{date}", "/calendar", "/more"];

#[derive(OpenApi)]
#[openapi(info(
    title = "Hiptrix",
    version = "1",
    description = "Daily puzzles of Hip Solitaire and The Mathrix."
))]
struct Description;

/// `public_url` is where readers of the feed reach the site.
pub fn router(calendar: Arc<Calendar>, public_url: Option<&str>) -> Router {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let public_url = public_url.unwrap_or_default().trim_end_matches('/').to_owned();
    let site = Site {
        calendar,
        public_url,
        judges: Pool::new(2 * cores),
        solvers: Pool::new(cores.div_ceil(2)),
    };
    // The description is made from the routes themselves.
    let (api, description) = OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(daily::today))
        .routes(routes!(daily::dated))
        .routes(routes!(daily::month))
        .routes(routes!(puzzles::by_id))
        .routes(routes!(puzzles::board))
        .routes(routes!(puzzles::original))
        .routes(routes!(puzzles::shuffle))
        .routes(routes!(puzzles::position))
        .routes(routes!(play::make_move))
        .routes(routes!(play::equation))
        .routes(routes!(hints::hint))
        .routes(routes!(feed::atom))
        .routes(routes!(daily::health))
        .split_for_parts();
    let description = Resource::json(&description);
    let describe =
        async move |request: HeaderMap| description.clone().reply(&request, Lifetime::Changing);
    let open_to_all = CorsLayer::new()
        .allow_origin(Any)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::CONTENT_TYPE, header::IF_NONE_MATCH])
        .expose_headers([header::ETAG]);
    let always =
        |name, value| SetResponseHeaderLayer::overriding(name, HeaderValue::from_static(value));
    let api = api.route("/api/v1/openapi.json", get(describe));
    PAGES
        .into_iter()
        .fold(api, |router, path| router.route(path, get(assets::page)))
        .route("/assets/{*name}", get(assets::file))
        .method_not_allowed_fallback(async || {
            HttpError::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
        })
        .fallback(async || HttpError::not_found("there is no such page"))
        .layer((
            always(header::CONTENT_SECURITY_POLICY, POLICY),
            always(header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            always(header::REFERRER_POLICY, "no-referrer"),
            open_to_all,
            TimeoutLayer::with_status_code(StatusCode::REQUEST_TIMEOUT, REQUEST_TIME_LIMIT),
            DefaultBodyLimit::max(BODY_BYTES),
        ))
        .with_state(Arc::new(site))
}
