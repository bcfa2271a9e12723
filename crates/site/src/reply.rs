//! Errors, and replies that can be cached.

use std::fmt::Display;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::{JsonRejection, PathRejection, QueryRejection};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use hiptrix_play::Error;
use serde::Serialize;
use twox_hash::XxHash3_64;
use utoipa::ToSchema;

pub(crate) type Reply<T = Response> = Result<T, HttpError>;

#[derive(Serialize, ToSchema)]
#[schema(as = Error)]
pub(crate) struct HttpError {
    #[serde(skip)]
    status: StatusCode,
    #[schema(inline)]
    error: Message,
}

#[derive(Serialize, ToSchema)]
struct Message {
    message: String,
}

impl HttpError {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, error: Message { message: message.to_string() } }
    }

    pub fn not_found(message: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, message)
    }

    pub fn bad_request(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    /// The cause is for the operator, and not for the public.
    pub fn internal(cause: impl Display) -> Self {
        tracing::error!("{cause}");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "something went wrong on the server")
    }
}

impl From<Error> for HttpError {
    fn from(error: Error) -> Self {
        if !matches!(error, Error::Worded { is_failure: true, .. }) {
            Self::bad_request(error)
        } else {
            Self::internal(error)
        }
    }
}

impl From<JsonRejection> for HttpError {
    fn from(rejection: JsonRejection) -> Self {
        match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => {
                Self::new(rejection.status(), "the request is too long")
            }
            _ => Self::bad_request(rejection.body_text()),
        }
    }
}

impl From<PathRejection> for HttpError {
    fn from(rejection: PathRejection) -> Self {
        Self::not_found(rejection.body_text())
    }
}

impl From<QueryRejection> for HttpError {
    fn from(rejection: QueryRejection) -> Self {
        Self::bad_request(rejection.body_text())
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        // Do not cache an error: a puzzle that is missing today will exist tomorrow.
        (self.status, [(CACHE_CONTROL, "no-store")], Json(self)).into_response()
    }
}

/// A body with its ETag. Cloning is cheap.
#[derive(Clone)]
pub(crate) struct Resource {
    body: Bytes,
    kind: HeaderValue,
    tag: HeaderValue,
}

#[derive(Clone, Copy)]
pub(crate) enum Lifetime {
    /// A cache must ask each time whether it has changed.
    Changing,
    Lasting,
}

impl Resource {
    pub fn new(kind: &str, body: impl Into<Bytes>) -> Self {
        let body = body.into();
        let tag = format!("\"{:016x}\"", XxHash3_64::oneshot(&body));
        let [kind, tag] = [kind, &tag].map(|text| text.parse().expect("both are ASCII"));
        Self { body, kind, tag }
    }

    pub fn json(value: &impl Serialize) -> Self {
        Self::new("application/json", serde_json::to_vec(value).expect("replies are plain data"))
    }

    pub fn svg(image: String) -> Self {
        Self::new("image/svg+xml", image)
    }

    pub fn png(image: Vec<u8>) -> Self {
        Self::new("image/png", image)
    }

    pub fn body(&self) -> &Bytes {
        &self.body
    }

    pub fn reply(self, request: &HeaderMap, lifetime: Lifetime) -> Response {
        let known = request.get_all(IF_NONE_MATCH).iter().filter_map(|tags| tags.to_str().ok());
        let mut known =
            known.flat_map(|tags| tags.split(',')).map(|tag| tag.trim().trim_start_matches("W/"));
        let is_known = known.any(|tag| tag == "*" || tag == self.tag);
        let caching = HeaderValue::from_static(match lifetime {
            Lifetime::Changing => "no-cache",
            Lifetime::Lasting => "public, max-age=86400",
        });
        let headers = [(ETAG, self.tag), (CACHE_CONTROL, caching)];
        match is_known {
            true => (StatusCode::NOT_MODIFIED, headers).into_response(),
            false => (headers, [(CONTENT_TYPE, self.kind)], self.body).into_response(),
        }
    }
}
