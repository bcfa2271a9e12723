//! Loads the site on loopback with 100 connections, while others ask for hints that use their whole budget.

mod support;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use support::Target::AtLeast;
use support::{chosen, report};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

const CONNECTIONS: usize = 100;
const HINT_CONNECTIONS: usize = 2;
const ROUNDS: u32 = 3;
const ROUND: Duration = Duration::from_secs(2);
const HARD_HINT: &str = r#"{"game":"hip","position":".x...xx./xxx....x/.x..x..x/x......./xxxx..xx/x..x..../x......x/.....x..","step":"solution"}"#;

/// Repeats a request on one connection, and gives the time of each. Anything but 200 is a panic.
async fn repeat(address: String, request: String) -> Vec<Duration> {
    let stream = TcpStream::connect(address).await.expect("the site is up");
    let mut stream = tokio::io::BufReader::new(stream);
    let mut times = Vec::new();
    let began = Instant::now();
    while began.elapsed() < ROUND {
        let sent = Instant::now();
        let mut head = String::new();
        stream.write_all(request.as_bytes()).await.expect("it listens");
        while !head.ends_with("\r\n\r\n") {
            assert!(stream.read_line(&mut head).await.expect("it answers") > 0);
        }
        assert!(head.starts_with("HTTP/1.1 200"), "{head}");
        let length =
            head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        stream.read_exact(&mut vec![0; length.expect("a length")]).await.expect("a body");
        times.push(sent.elapsed());
    }
    times
}

/// The times of the requests, and of the hints beside them.
async fn load(address: &str, path: &str) -> [Vec<Duration>; 2] {
    let get = format!("GET {path} HTTP/1.1\r\nHost: bench\r\n\r\n");
    let head = "POST /api/v1/hint HTTP/1.1\r\nHost: bench\r\nContent-Type: application/json";
    let hint = format!("{head}\r\nContent-Length: {}\r\n\r\n{HARD_HINT}", HARD_HINT.len());
    let start = |(request, connections): (String, usize)| -> tokio::task::JoinSet<_> {
        (0..connections).map(|_| repeat(address.to_owned(), request.clone())).collect()
    };
    let [gets, hints] = [(get, CONNECTIONS), (hint, HINT_CONNECTIONS)].map(start);
    [gets.join_all().await.concat(), hints.join_all().await.concat()]
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    if !chosen("site") {
        return;
    }
    let folder = tempfile::tempdir().expect("a temporary folder");
    let mut hiptrix = Command::new(env!("CARGO_BIN_EXE_hiptrix"));
    let hiptrix = hiptrix
        .args(["serve", "--listen", "127.0.0.1:0"])
        .current_dir(&folder)
        .stdout(Stdio::piped());
    let mut server = hiptrix.spawn().expect("it starts");
    let line = BufReader::new(server.stdout.take().expect("a pipe")).lines().next();
    let address = line.expect("a line").expect("text").replace("listening on http://", "");
    let mut routes = ["/healthz", "/api/v1/daily/hip"].map(|path| (path, Vec::new(), Vec::new()));
    for _ in 0..ROUNDS {
        for (path, times, hints) in &mut routes {
            let [more_times, more_hints] = load(&address, path).await;
            times.extend(more_times);
            hints.extend(more_hints);
        }
    }
    server.kill().and_then(|()| server.wait()).expect("it stops");
    for (path, times, hints) in &mut routes {
        times.sort_unstable();
        report(path, times.len() as f64 / (ROUNDS * ROUND).as_secs_f64(), "/s", None);
        report("  99th percentile", times[times.len() * 99 / 100].as_secs_f64() * 1e3, "ms", None);
        report("  hints answered meanwhile", hints.len() as f64, "", None);
    }
    report(
        "the daily route against /healthz",
        routes[1].1.len() as f64 / routes[0].1.len() as f64,
        "×",
        Some(AtLeast(0.5)),
    );
}
