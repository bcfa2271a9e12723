//! The other names that a route has.

use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::Shared;
use crate::PublicUrl;

/// An export needs `.json` on the names of these, so that ending is accepted here too.
const EXPORTED_AS_JSON: [&str; 2] = ["/api/v1/daily/", "/api/v1/puzzles/"];

/// Takes off the public URL's sub-path, unless a proxy has already done so.
pub(super) async fn rewrite(State(site): Shared, mut request: Request, next: Next) -> Response {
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
