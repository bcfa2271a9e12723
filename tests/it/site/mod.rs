//! The site's HTTP side, and its export. `tests/browser` plays it.

mod api;
mod description;
mod export;
mod identity;
mod live;
mod pages;
mod server;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use hiptrix_archive::{Archive, Contents, Daily};
use hiptrix_site::{Calendar, DEFAULT_IDLE_TIMEOUT, Presentation, router, serve};
use jiff::Timestamp;
use serde_json::Value;
use tempfile::{TempDir, tempdir};
use ureq::http::{Request, Response};

use crate::support::data;

/// The fixture's week, at 23:58 on its Tuesday in Rome.
struct Site {
    url: String,
    now: Arc<Mutex<Timestamp>>,
    dailies: Vec<Daily>,
    archive: PathBuf,
    _parts: (tokio::runtime::Runtime, TempDir),
}

fn send(method: &str, url: &str, headers: &[(&str, &str)], body: &str) -> Response<String> {
    let agent = ureq::Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        .proxy(None)
        .build()
        .new_agent();
    let request = headers
        .iter()
        .fold(Request::builder(), |request, &(name, value)| request.header(name, value));
    let request = request.method(method).uri(url).header("content-type", "application/json");
    let response = match method {
        "POST" => agent.run(request.body(body).unwrap()),
        _ => agent.run(request.body(()).unwrap()),
    };
    response.unwrap().map(|mut body| String::from_utf8_lossy(&body.read_to_vec().unwrap()).into())
}

#[track_caller]
fn json_of(response: Response<String>, status: u16) -> Value {
    assert_eq!(response.status(), status, "{response:?}");
    serde_json::from_str(response.body()).unwrap()
}

impl Site {
    fn start() -> Self {
        Self::presented(Presentation::default())
    }

    fn presented(presentation: Presentation) -> Self {
        let folder = tempdir().unwrap();
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let path = folder.path().join("archive");
        let now = Arc::new(Mutex::new("2026-01-06T22:58Z".parse().unwrap()));
        std::fs::copy(data("archive-v1.sqlite"), &path).unwrap();
        let clock = now.clone();
        // This migrates the file, as `serve` does.
        drop(Archive::open(&path).unwrap());
        let calendar = Calendar::open(&path, Box::new(move || *clock.lock().unwrap()), |_, _| {});
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        runtime.spawn(serve(
            listener,
            router(Arc::new(calendar.unwrap()), presentation),
            DEFAULT_IDLE_TIMEOUT,
            std::future::pending::<()>(),
        ));
        Self {
            url,
            now,
            dailies: Contents::of_file(&path).unwrap().dailies,
            archive: path,
            _parts: (runtime, folder),
        }
    }

    fn get(&self, path: &str) -> Response<String> {
        send("GET", &format!("{}{path}", self.url), &[], "")
    }

    fn post(&self, route: &str, body: &Value) -> Response<String> {
        send("POST", &format!("{}/api/v1/{route}", self.url), &[], &body.to_string())
    }
}
