//! Replies that can be cached, and errors.

use std::fmt::Display;

use axum::Json;
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, HeaderName};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use headers::{ETag, HeaderMapExt, IfNoneMatch};
use serde::Serialize;
use serde_json::json;
use twox_hash::XxHash3_64;

/// [`finish`] turns the status and the message into JSON.
pub(crate) type HttpError = (StatusCode, String);
pub(crate) type Reply<T = Response> = Result<T, HttpError>;

pub(crate) const NO_STORE: [(HeaderName, &str); 1] = [(CACHE_CONTROL, "no-store")];

pub(crate) fn not_found(message: impl Display) -> HttpError {
    (StatusCode::NOT_FOUND, message.to_string())
}

pub(crate) fn bad_request(message: impl Display) -> HttpError {
    (StatusCode::BAD_REQUEST, message.to_string())
}

pub(crate) fn unavailable(message: impl Display) -> HttpError {
    (StatusCode::SERVICE_UNAVAILABLE, message.to_string())
}

/// Logs the cause for the operator, and keeps it from the public.
pub(crate) fn internal(cause: impl Display) -> HttpError {
    tracing::error!("{cause}");
    (StatusCode::INTERNAL_SERVER_ERROR, "something went wrong on the server".to_owned())
}

pub(crate) fn to_json(value: &impl Serialize) -> Bytes {
    serde_json::to_vec(value).expect("replies are plain data").into()
}

/// Sends a body that a cache must ask about each time. `name` is a file's name, or just its ending.
pub(crate) fn changing(name: &str, body: impl Into<Bytes>) -> Response {
    tagged(name, body.into(), "no-cache")
}

/// Sends a body that a cache may keep for a day.
pub(crate) fn lasting(name: &str, body: impl Into<Bytes>) -> Response {
    tagged(name, body.into(), "public, max-age=86400")
}

fn tagged(name: &str, body: Bytes, caching: &'static str) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("atom") => "application/atom+xml; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        Some("webmanifest") => "application/manifest+json",
        _ => "application/octet-stream",
    };
    let tag = format!("\"{:016x}\"", XxHash3_64::oneshot(&body));
    ([(CONTENT_TYPE, kind), (CACHE_CONTROL, caching), (ETAG, &tag)], body).into_response()
}

/// Leaves out a body that the client already has, and gives every error the one documented form.
pub(crate) async fn finish(request: Request, next: Next) -> Response {
    let known: Option<IfNoneMatch> = request.headers().typed_get();
    let mut response = next.run(request).await;
    let tag: Option<ETag> = response.headers().typed_get();
    // An error with a tag is the page for an unknown address, which is meant for a person.
    if response.status() >= StatusCode::BAD_REQUEST && tag.is_none() {
        return error_as_json(response).await;
    }
    let is_known = known.zip(tag).is_some_and(|(known, tag)| !known.precondition_passes(&tag));
    if is_known && response.status() == StatusCode::OK {
        *response.status_mut() = StatusCode::NOT_MODIFIED;
        *response.body_mut() = Body::empty();
        response.headers_mut().remove(CONTENT_TYPE);
    }
    response
}

/// An error comes as plain text, whether from a handler, an extractor or the time limit.
async fn error_as_json(response: Response) -> Response {
    let status = match response.status() {
        StatusCode::UNSUPPORTED_MEDIA_TYPE | StatusCode::UNPROCESSABLE_ENTITY => {
            StatusCode::BAD_REQUEST
        }
        status => status,
    };
    let text = to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
    let message = match status {
        StatusCode::METHOD_NOT_ALLOWED => "this route takes another method",
        StatusCode::REQUEST_TIMEOUT => "the request took too long",
        StatusCode::PAYLOAD_TOO_LARGE => "the request is too long",
        _ => &String::from_utf8_lossy(&text),
    };
    // Do not cache an error: a puzzle that is missing today will exist tomorrow.
    (status, NO_STORE, Json(json!({ "error": { "message": message } }))).into_response()
}
