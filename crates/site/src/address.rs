//! The addresses that an operator gives. They go into pages and headers, so they are checked here once.

use std::fmt;
use std::str::FromStr;

use axum::http::HeaderMap;
use axum::http::header::HOST;
use hiptrix_play::Start;
use url::Url;

use crate::Error;

/// Where the public reaches the site. It ends with a slash, so a path is simply added to it.
#[derive(Clone, Debug)]
pub struct PublicUrl(Url);

/// Another site, such as `https://blog.example.org`.
#[derive(Clone, Debug)]
pub struct Origin(pub(crate) String);

fn plain_web_url(text: &str) -> Option<Url> {
    let url = Url::parse(text).ok().filter(|url| ["http", "https"].contains(&url.scheme()))?;
    let is_host =
        url.host_str()?.chars().all(|c| c.is_ascii_alphanumeric() || "._-:[]".contains(c));
    let has_more = url.as_str() != url.origin().ascii_serialization() + url.path();
    (is_host && !has_more).then_some(url)
}

impl PublicUrl {
    /// The address that a request came to, as the client or a proxy names it.
    pub(crate) fn of_request(headers: &HeaderMap) -> Option<Self> {
        let is_secure = headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
        let scheme = if is_secure { "https" } else { "http" };
        format!("{scheme}://{}", headers.get(HOST)?.to_str().ok()?).parse().ok()
    }

    /// The permanent address at which a puzzle is played. It works even if the site lacks its day.
    pub fn page_of(&self, start: &Start) -> String {
        format!("{self}p/?id={}", start.id())
    }

    /// The sub-path with no final slash, such as `/puzzles`. It is empty at the root.
    pub(crate) fn prefix(&self) -> &str {
        self.0.path().trim_end_matches('/')
    }
}

impl FromStr for PublicUrl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut url = plain_web_url(text).ok_or(Error::NotAPublicUrl)?;
        url.set_path(&format!("{}/", url.path().trim_end_matches('/')));
        Ok(Self(url))
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Origin {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = plain_web_url(text).filter(|url| url.path() == "/");
        Ok(Self(url.ok_or(Error::NotAnOrigin)?.origin().ascii_serialization()))
    }
}
