//! The site's HTTP side. `tests/browser` plays it.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use hiptrix_archive::{Archive, Changes, Daily};
use hiptrix_jobs::{Engine, Request as _};
use hiptrix_site::{Calendar, DEFAULT_IDLE_TIMEOUT, Presentation, router, serve};
use jiff::{Timestamp, ToSpan};
use nix::sys::signal::Signal;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};
use ureq::http::{Request, Response};

use crate::cluster::harness::{Process, eventually};
use crate::support::{command, data};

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
        let calendar = Calendar::open(
            &path,
            &Changes::default(),
            Box::new(move || *clock.lock().unwrap()),
            &mut |request| request.run(&Engine::default(), &()),
        );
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
            dailies: Archive::open(&path).unwrap().all().unwrap(),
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

#[test]
fn nothing_reveals_an_answer_or_tomorrow_until_midnight() {
    let site = Site::start();
    let today = site.dailies[2].start.id();
    let tomorrow = site.dailies[4].start.id();
    let paths = [
        "/",
        "/feed.atom",
        "/api/v1/calendar",
        "/api/v1/days.json",
        "/daily/hip/2026-01-07/",
        "/api/v1/daily/hip",
        "/api/v1/daily/mathrix",
        "/api/v1/daily/hip/2026-01-07",
    ];
    let by_id = [format!("/api/v1/puzzles/{today}"), format!("/api/v1/puzzles/{today}/board.svg")];
    for path in paths.into_iter().chain(by_id.iter().map(String::as_str)) {
        let body = site.get(path).into_body();
        assert!(site.dailies.iter().all(|daily| !body.contains(&daily.line[0])), "{path}");
        assert!(
            site.dailies[4..].iter().all(|daily| !body.contains(&daily.start.id())
                && !body.contains(&daily.start.position())),
            "{path}"
        );
    }
    let card = |id| json_of(site.get(&format!("/api/v1/puzzles/{id}")), 200);
    assert_eq!(card(&today), json_of(site.get("/api/v1/daily/hip"), 200));
    assert!(card(&tomorrow)["date"].is_null() && card(&tomorrow)["grade"].is_null());
    assert_eq!(site.get("/api/v1/daily/hip/2026-01-07").status(), 404);
    assert_eq!(json_of(site.get("/api/v1/calendar"), 200)["seconds_until_next"], 120);

    *site.now.lock().unwrap() += 2.minutes();
    assert_eq!(card(&tomorrow), json_of(site.get("/api/v1/daily/hip"), 200));
    assert_eq!(card(&today), json_of(site.get("/api/v1/daily/hip/2026-01-06"), 200));
}

#[test]
fn replies_have_etags_cors_and_a_strict_policy() {
    let site = Site::start();
    let url = format!("{}/api/v1/daily/mathrix", site.url);
    let first = site.get("/api/v1/daily/mathrix");
    let asking = [
        ("if-none-match", first.headers()["etag"].to_str().unwrap()),
        ("origin", "https://example.org"),
    ];
    let again = send("GET", &url, &asking, "");
    assert!(again.status() == 304 && again.headers()["access-control-allow-origin"] == "*");
    *site.now.lock().unwrap() += 1.hour();
    assert_eq!(send("GET", &url, &asking, "").status(), 200);
    let page = site.get("/");
    assert!(
        page.headers()["content-security-policy"]
            .to_str()
            .unwrap()
            .starts_with("default-src 'none'")
    );
}

#[test]
fn an_independent_library_reads_the_feed() {
    let site = Site::start();
    let feed = feed_rs::parser::parse(site.get("/feed.atom").body().as_bytes()).unwrap();
    assert_eq!(feed.entries.len(), 4);
    let newest = &feed.entries[0];
    assert_eq!(newest.title.as_ref().unwrap().content, "The Mathrix, 2026-01-06: medium");
    assert_eq!(newest.updated.unwrap().to_rfc3339(), "2026-01-05T23:00:00+00:00");
    assert_eq!(newest.links[0].href, format!("{}/daily/mathrix/2026-01-06/", site.url));
}

/// The names of the fields that a schema allows, and of those that it requires.
fn fields(
    schema: &Value,
    description: &Value,
    required: &mut BTreeSet<String>,
) -> BTreeSet<String> {
    if let Some(reference) = schema["$ref"].as_str() {
        return fields(
            description.pointer(&reference[1..]).expect("a known schema"),
            description,
            required,
        );
    }
    required.extend(
        schema["required"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|name| name.as_str().unwrap().to_owned()),
    );
    let mut names: BTreeSet<String> = schema["properties"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, _)| name.clone())
        .collect();
    for part in schema["allOf"].as_array().into_iter().flatten().chain(schema["oneOf"].get(0)) {
        names.extend(fields(part, description, required));
    }
    names
}

#[test]
fn every_described_route_answers_as_described() {
    let site = Site::start();
    let description = json_of(site.get("/api/v1/openapi.json"), 200);
    let body = json!({ "game": "mathrix", "position": "44", "move": "[a1]", "step": "solution", "equation": "4=4", "coins": [4, 4] });
    let paths = description["paths"].as_object().unwrap();
    assert!(paths.len() == 15 && paths.contains_key("/api/v1/daily/{game}/{date}"));
    for (template, methods) in paths {
        let path = template
            .replace("{game}", "hip")
            .replace("{date}", "2026-01-05")
            .replace("{id}", &site.dailies[0].start.id());
        for (method, operation) in methods.as_object().unwrap() {
            for parameter in operation["parameters"].as_array().into_iter().flatten() {
                let is_in_path =
                    template.contains(&format!("{{{}}}", parameter["name"].as_str().unwrap()));
                assert_eq!(parameter["in"] == "path", is_in_path, "{template}: {parameter}");
            }
            let response = send(
                &method.to_uppercase(),
                &format!("{}{path}", site.url),
                &[],
                &body.to_string(),
            );
            let kind =
                response.headers()["content-type"].to_str().unwrap().split(';').next().unwrap();
            let schema = &operation["responses"]["200"]["content"][kind]["schema"];
            assert!(response.status() == 200 && schema.is_object(), "{path}: {response:?}");
            if kind == "application/json" {
                let given: BTreeSet<String> =
                    json_of(response, 200).as_object().unwrap().keys().cloned().collect();
                let mut required = BTreeSet::new();
                assert!(
                    fields(schema, &description, &mut required).is_superset(&given)
                        && given.is_superset(&required),
                    "{path}"
                );
            }
        }
    }
}

#[test]
fn any_spelling_is_accepted_and_a_refusal_says_why() {
    let site = Site::start();
    let play = |game, position, played| {
        json_of(
            site.post("move", &json!({ "game": game, "position": position, "move": played })),
            200,
        )
    };
    for equation in ["2x2=4", "2 * 2 = 4", "4=2²"] {
        assert_eq!(
            json_of(
                site.post("equation", &json!({ "equation": equation, "coins": [2, 2, 4] })),
                200
            )["valid"],
            true
        );
        assert_eq!(play("mathrix", "224", format!("{equation} [a1]"))["position"], ".24");
    }
    let captured = play("hip", "standard", "c3-b3".to_owned());
    assert!(
        captured["squares"].as_array().unwrap().contains(&json!(["b3", "a2", "b1", "c2"])),
        "{captured}"
    );
    for (played, reason) in [("c3-c5", "c5"), ("", "move"), ("c3-b3 b3-c3", "exactly one")] {
        assert!(
            play("hip", "standard", played.to_owned())["reason"].as_str().unwrap().contains(reason),
            "{played}"
        );
    }
    let other_coins =
        json_of(site.post("equation", &json!({ "equation": "4=4", "coins": [2, 2] })), 200);
    assert!(other_coins["reason"].as_str().unwrap().contains("must use 2 2"));
}

#[test]
fn each_hint_gives_no_more_than_was_asked_for() {
    let site = Site::start();
    for daily in &site.dailies[..2] {
        let hint = |step| {
            json_of(site.post("hint", &json!({ "game": daily.game().to_string(), "position": daily.start.id(), "step": step })), 200)
        };
        for (fields, step) in (1..).zip(["winnable", "where", "move", "solution"]) {
            assert_eq!(hint(step).as_object().unwrap().len(), fields);
        }
        assert_eq!(hint("solution")["line"].as_array().unwrap().last().unwrap()["solved"], true);
    }
    let lost =
        site.post("hint", &json!({ "game": "mathrix", "position": "35", "step": "solution" }));
    assert_eq!(json_of(lost, 200), json!({ "winnable": false }));
}

#[test]
fn bad_requests_get_json_errors() {
    let site = Site::start();
    for (response, status) in [
        (site.get("/api/v1/daily/chess"), 404),
        (site.get("/api/v1/daily/hip/2026-02-30"), 404),
        (site.get("/api/v1/puzzles/h1-66-nonsense"), 404),
        (site.get("/assets/..%2FCargo.toml"), 404),
        (site.get("/api/v1/calendar?month=soon"), 400),
        (site.get("/api/v1/move"), 405),
        (site.post("hint", &json!({ "game": "hip" })), 400),
        (site.post("hint", &json!({ "game": "hip", "position": "?", "step": "move" })), 400),
        (site.post("positions", &json!({ "game": "hip", "position": "x".repeat(20_000) })), 413),
    ] {
        assert!(json_of(response, status)["error"]["message"].is_string());
    }
}

/// Runs `hiptrix serve` in a folder, and gives its URL once it listens.
fn start_server(settings: &str, folder: &TempDir) -> (Process, String) {
    let mut serve = command(&format!("serve --listen 127.0.0.1:0 {settings}"));
    let mut server = Process(serve.current_dir(folder).spawn().unwrap());
    let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, line.strip_prefix("listening on ").unwrap().to_owned())
}

#[test]
fn serve_needs_no_set_up_and_finishes_a_request_in_hand_before_it_stops() {
    let folder = tempdir().unwrap();
    let (mut server, url) = start_server("", &folder);
    assert_eq!(
        json_of(send("GET", &format!("{url}/api/v1/daily/hip"), &[], ""), 200)["game"],
        "hip"
    );
    let archive = Archive::open(&folder.path().join("hiptrix-archive.sqlite")).unwrap();
    eventually("the days ahead are filled", || archive.all().unwrap().len() >= 30);

    let address = &url["http://".len()..];
    let body = r#"{"equation":"4=4","coins":[4,4]}"#;
    let mut stream = std::net::TcpStream::connect(address).unwrap();
    let mut reply = String::new();
    let head = "POST /api/v1/equation HTTP/1.1\r\nHost: test\r\nContent-Type: application/json\r\nExpect: 100-continue";
    write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
    stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    server.signal(Signal::SIGTERM);
    eventually("it stops listening", || std::net::TcpStream::connect(address).is_err());
    stream.write_all(body.as_bytes()).unwrap();
    stream.read_to_string(&mut reply).unwrap();
    assert!(reply.ends_with(r#"{"valid":true}"#) && server.exit_code() == Some(0), "{reply}");
}

#[test]
fn a_day_whose_grade_cannot_be_had_takes_the_nearest_and_stops_no_other() {
    let folder = tempdir().unwrap();
    // Every pair that is an equation is a routine one, so a deal of two coins is easy.
    let settings =
        "--pattern hard,easy,easy,easy,easy,easy,easy --boards 1x2,3x4,3x4,3x4,3x4,3x4,3x4";
    let (mut server, url) = start_server(settings, &folder);
    let today = |game| json_of(send("GET", &format!("{url}/api/v1/daily/{game}"), &[], ""), 200);
    assert_eq!(today("hip")["grade"], "hard");
    assert_eq!(today("mathrix")["grade"], "easy");
    let warning = BufReader::new(server.0.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(warning.contains("no new hard mathrix puzzle on 1x2") && warning.contains("--boards"));
    let archive = Archive::open(&folder.path().join("hiptrix-archive.sqlite")).unwrap();
    eventually("the week is filled", || archive.all().unwrap().len() >= 14);
}

#[test]
fn the_site_is_healthy_only_while_it_has_todays_puzzles() {
    let site = Site::start();
    assert_eq!(site.get("/healthz").body(), "ok\n");
    *site.now.lock().unwrap() = "2026-02-01T12:00Z".parse().unwrap();
    assert!(json_of(site.get("/healthz"), 503).to_string().contains("today's hip puzzle"));
}

#[test]
fn a_page_finds_the_top_of_the_site_from_any_depth_and_previews_its_puzzle() {
    let site = Site::start();
    let id = site.dailies[3].start.id();
    for (path, base) in [
        (format!("/p/{id}"), "../"),
        (format!("/p/?id={id}"), "../"),
        ("/daily/mathrix/2026-01-06".to_owned(), "../../"),
        ("/daily/mathrix/2026-01-06/".to_owned(), "../../../"),
    ] {
        let page = site.get(&path).into_body();
        assert!(page.contains(&format!(r#"<base href="{base}">"#)), "{path}");
        assert!(page.contains(r#"og:title" content="The Mathrix, 2026-01-06: medium · Hiptrix""#));
        let image = format!(r#"og:image" content="{}/api/v1/puzzles/{id}/board.png""#, site.url);
        assert!(page.contains(&image), "{path}");
    }
    for (path, status) in [("/calendar/", 200), ("/calendar", 200), ("/no/such/page", 404)] {
        let page = site.get(path);
        assert!(page.status() == status && page.body().starts_with("<!doctype html>"), "{path}");
    }
}

#[test]
fn a_sub_path_a_title_and_the_sites_that_may_frame_it_are_the_operators_choice() {
    let site = Site::presented(Presentation {
        title: r#"<b>"{{base}}" & Co"#.to_owned(),
        public_url: Some("https://example.org/a/b".parse().unwrap()),
        embedders: vec!["https://Blog.example.org/".parse().unwrap()],
    });
    assert_eq!(site.get("/a/b").headers()["location"], "/a/b/");
    let page = site.get("/a/b/");
    assert!(page.body().contains("<title>&lt;b&gt;&quot;{{base}}&quot; &amp; Co</title>"));
    let policy = page.headers()["content-security-policy"].to_str().unwrap();
    assert!(policy.ends_with("frame-ancestors https://blog.example.org"), "{policy}");
    assert!(site.get("/a/b/feed.atom").body().contains("https://example.org/a/b/daily/hip/"));
    for path in ["/a/b/api/v1/daily/hip", "/a/b/api/v1/daily/hip.json", "/api/v1/daily/hip"] {
        assert_eq!(json_of(site.get(path), 200)["date"], "2026-01-06");
    }
    for (option, value) in [
        ("embed-origin", "https://a.example/page"),
        ("embed-origin", "https://a.example;script-src"),
        ("embed-origin", "*"),
        ("public-url", "ftp://a.example"),
        ("public-url", "https://a.example/?q"),
        ("idle-timeout", "0"),
    ] {
        let output = command("serve").args([&format!("--{option}"), value]).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{value}");
    }
}

#[test]
fn the_player_is_compressed_and_another_versions_file_is_not_found() {
    let site = Site::start();
    let url = format!("{}/assets/rules.wasm", site.url);
    let module = send("GET", &url, &[("accept-encoding", "gzip")], "");
    assert_eq!(module.headers()["content-encoding"], "gzip");
    assert_eq!(site.get("/assets/0123456789abcdef/js/main.js").status(), 404);
}

#[test]
fn a_locked_archive_holds_up_no_visitor_and_an_edit_shows_at_once() {
    let site = Site::start();
    let editor = rusqlite::Connection::open(&site.archive).unwrap();
    editor.execute_batch("BEGIN EXCLUSIVE; DELETE FROM puzzles WHERE date = '2026-01-05'").unwrap();
    for path in ["/healthz", "/feed.atom", "/api/v1/calendar", "/api/v1/daily/hip/2026-01-05"] {
        assert_eq!(site.get(path).status(), 200, "{path}");
    }
    editor.execute_batch("COMMIT").unwrap();
    assert_eq!(site.get("/api/v1/daily/hip/2026-01-05").status(), 404);
}

#[test]
fn a_read_only_archive_is_served_as_it_is() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("archive");
    std::fs::copy(data("archive-v1.sqlite"), &path).unwrap();
    drop(Archive::open(&path).unwrap());
    let mut bytes = std::fs::read(&path).unwrap();
    // Permissions do not bind root, but SQLite never writes a file whose write version is above 2.
    bytes[18] = 3;
    std::fs::write(&path, &bytes).unwrap();
    let mut never = |_: &_| panic!("nothing can be filled");
    let clock = Box::new(|| "2026-01-06T12:00Z".parse().unwrap());
    let calendar = Calendar::open(&path, &Changes::default(), clock, &mut never).unwrap();
    calendar.tend(15, &mut never).unwrap();
    assert!(std::fs::read(&path).unwrap() == bytes);
}

#[test]
fn a_body_that_never_comes_gets_a_json_error_and_an_idle_connection_is_closed() {
    let folder = tempdir().unwrap();
    let (_server, url) = start_server("--idle-timeout 1", &folder);
    let answer_to = |request: &str| {
        let mut stream = std::net::TcpStream::connect(&url["http://".len()..]).unwrap();
        let mut reply = String::new();
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    };
    assert!(answer_to("GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n").ends_with("ok\n"));
    let head = "POST /api/v1/move HTTP/1.1\r\nHost: test\r\nContent-Type: application/json";
    let reply = answer_to(&format!("{head}\r\nContent-Length: 9\r\n\r\n"));
    assert!(reply.starts_with("HTTP/1.1 408") && reply.contains(r#"{"error":"#), "{reply}");
}
