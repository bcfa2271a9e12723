//! The server as a process: its archive, its connections and its health.

use std::io::{BufRead, BufReader, Read, Write};

use hiptrix_archive::{Archive, Changes, Contents};
use hiptrix_site::Calendar;
use nix::sys::signal::Signal;
use tempfile::{TempDir, tempdir};

use super::{Site, json_of, send};
use crate::cluster::harness::{Process, eventually};
use crate::support::{command, data, run};

/// Runs `hiptrix serve` in a folder, and gives its URL once it listens.
pub fn start_server(settings: &str, folder: &TempDir) -> (Process, String) {
    let mut serve = command(&format!("serve --listen 127.0.0.1:0 {settings}"));
    let mut server = Process(serve.current_dir(folder).spawn().unwrap());
    let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    (server, line.strip_prefix("listening on ").unwrap().to_owned())
}

#[test]
fn serve_needs_no_set_up_and_finishes_a_request_in_hand_before_it_stops() {
    let folder = tempdir().unwrap();
    let (mut server, url) = start_server("", &folder);
    let mut log = BufReader::new(server.0.stderr.take().unwrap()).lines();
    assert!(log.next().unwrap().unwrap().contains("created a new archive"));
    assert_eq!(
        json_of(send("GET", &format!("{url}/api/v1/daily/hip"), &[], ""), 200)["game"],
        "hip"
    );
    let archive = Archive::open(&folder.path().join("hiptrix-archive.sqlite")).unwrap();
    eventually("the days ahead are filled", || archive.read().unwrap().dailies.len() >= 30);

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
    let warning = BufReader::new(server.0.stderr.take().unwrap()).lines().nth(1).unwrap().unwrap();
    assert!(warning.contains("no new hard mathrix puzzle on 1x2") && warning.contains("--boards"));
    let archive = Archive::open(&folder.path().join("hiptrix-archive.sqlite")).unwrap();
    eventually("the week is filled", || archive.read().unwrap().dailies.len() >= 14);
}

#[test]
fn the_site_is_healthy_only_while_it_has_todays_puzzles() {
    let site = Site::start();
    assert_eq!(site.get("/healthz").body(), "ok\n");
    *site.now.lock().unwrap() = "2026-02-01T12:00Z".parse().unwrap();
    assert!(json_of(site.get("/healthz"), 503).to_string().contains("today's hip puzzle"));
}

#[test]
fn a_locked_archive_holds_up_no_visitor_and_an_edit_shows_at_once() {
    let site = Site::start();
    let editor = rusqlite::Connection::open(&site.archive).unwrap();
    editor.execute_batch("BEGIN EXCLUSIVE; DELETE FROM puzzles").unwrap();
    for path in ["/healthz", "/feed.atom", "/api/v1/calendar", "/api/v1/daily/hip/2026-01-05"] {
        assert_eq!(site.get(path).status(), 200, "{path}");
    }
    editor.execute_batch("ROLLBACK").unwrap();
    assert_eq!(site.get("/api/v1/daily/hip/2026-01-04").status(), 404);
    let earlier = "publish --from 2026-01-04 --days 1 --pattern easy --json";
    run(&format!("{earlier} --archive {}", site.archive.display())).json(0);
    assert_eq!(site.get("/api/v1/daily/hip/2026-01-04").status(), 200);
}

#[test]
fn a_server_follows_an_archive_that_is_replaced_by_renaming_and_fills_the_new_one() {
    let folder = tempdir().unwrap();
    let [path, restored] = ["hiptrix-archive.sqlite", "new"].map(|name| folder.path().join(name));
    let (_server, url) = start_server("--pattern easy", &folder);
    let days = || Contents::of_file(&path).unwrap().dailies;
    eventually("the days ahead are filled", || days().len() == 30);
    let publish =
        format!("publish --days 1 --pattern easy --archive {} --json", restored.display());
    let today = run(&publish).json(0)["puzzles"][0]["id"].clone();
    std::fs::rename(&restored, &path).unwrap();
    let served = || json_of(send("GET", &format!("{url}/api/v1/daily/hip"), &[], ""), 200);
    eventually("it serves the new file", || served()["id"] == today);
    eventually("it fills the new file", || days().len() == 30);
}

#[test]
fn while_its_archive_is_missing_or_damaged_a_site_is_unhealthy_and_serves_what_it_had() {
    let site = Site::start();
    let sound = std::fs::read(&site.archive).unwrap();
    let today = site.get("/api/v1/daily/hip").into_body();
    let mut damaged = sound.clone();
    let zone = sound.windows(4).position(|bytes| bytes == b"Rome").unwrap();
    damaged[zone..][..4].copy_from_slice(b"Riga");
    let staged = site.archive.with_file_name("staged");
    let put = |bytes: &[u8]| {
        std::fs::write(&staged, bytes).and_then(|()| std::fs::rename(&staged, &site.archive))
    };
    let faults: [&dyn Fn() -> std::io::Result<()>; 3] =
        [&|| put(&damaged), &|| std::fs::remove_file(&site.archive), &|| {
            std::fs::write(&site.archive, "")
        }];
    for fault in faults {
        fault().unwrap();
        assert!(json_of(site.get("/healthz"), 503).to_string().contains("cannot be read"));
        assert_eq!(site.get("/api/v1/daily/hip").body(), &today);
        put(&sound).unwrap();
        assert_eq!(site.get("/healthz").body(), "ok\n");
    }
}

#[test]
fn tending_reports_a_damaged_archive_every_time_and_adds_no_day() {
    let site = Site::start();
    let calendar =
        Calendar::open(&site.archive, Box::new(jiff::Timestamp::now), |_, _| {}).unwrap();
    let mut damaged = std::fs::read(&site.archive).unwrap();
    let zone = damaged.windows(4).position(|bytes| bytes == b"Rome").unwrap();
    damaged[zone..][..4].copy_from_slice(b"Riga");
    std::fs::write(&site.archive, &damaged).unwrap();
    for _ in 0..2 {
        let fault = calendar.tend(15, &mut |_| panic!("nothing may be filled")).unwrap_err();
        assert!(fault.to_string().contains("damaged"), "{fault}");
    }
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
    let now = "2026-01-06T12:00Z".parse().unwrap();
    Archive::open(&path).unwrap().change_settings(&Changes::default(), now).unwrap();
    let calendar = Calendar::open(&path, Box::new(move || now), |_, _| {}).unwrap();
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
