//! The standard count on SeaweedFS, through a proxy that delays each request.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::Command;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::seaweed::S3;
use crate::support::Target::AtMost;
use crate::support::report;
use crate::{HIP_SOLUTIONS, OURS, run};

const METHODS: [&str; 4] = ["GET", "PUT", "POST", "DELETE"];
static REQUESTS: [AtomicU64; METHODS.len()] = [const { AtomicU64::new(0) }; _];
static BYTES_READ: AtomicU64 = AtomicU64::new(0);

/// A client sends no request before it has the last one's reply, so each begins a read.
fn pass_requests(
    mut client: &TcpStream,
    mut server: &TcpStream,
    delay: Duration,
) -> std::io::Result<()> {
    let mut buffer = vec![0; 1 << 20];
    while let length @ 1.. = client.read(&mut buffer)? {
        let begins_with = |method| buffer[..length].starts_with(format!("{method} /").as_bytes());
        if let Some(method) = METHODS.into_iter().position(begins_with) {
            REQUESTS[method].fetch_add(1, Relaxed);
            std::thread::sleep(delay);
        }
        server.write_all(&buffer[..length])?;
    }
    Ok(())
}

fn pass_replies(mut server: &TcpStream, mut client: &TcpStream) -> std::io::Result<()> {
    let mut buffer = vec![0; 1 << 18];
    while let length @ 1.. = server.read(&mut buffer)? {
        BYTES_READ.fetch_add(length as u64, Relaxed);
        client.write_all(&buffer[..length])?;
    }
    Ok(())
}

/// Gives the proxy's address.
fn delaying_proxy(port: u16, delay: Duration) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let serve = move |client: TcpStream| {
        let server = TcpStream::connect(("127.0.0.1", port)).unwrap();
        [&client, &server].iter().for_each(|stream| stream.set_nodelay(true).unwrap());
        std::thread::scope(|scope| {
            scope.spawn(|| pass_replies(&server, &client));
            // However the client's side ends, the server's ends with it.
            let _ = pass_requests(&client, &server, delay);
            let _ = server.shutdown(Shutdown::Both);
        });
    };
    std::thread::spawn(move || {
        for client in listener.incoming().flatten() {
            std::thread::spawn(move || serve(client));
        }
    });
    address
}

pub fn compare() {
    let s3 = S3::start();
    let count = |delay: u64, arguments: &str| {
        let line = format!("count {arguments} --threads 2 --json");
        let proxy = delaying_proxy(s3.port(), Duration::from_millis(delay));
        let mut command = Command::new(OURS);
        run(command.args(line.split(' ')).envs(s3.environment()).env("AWS_ENDPOINT", proxy))
    };
    // The server takes seconds over the first objects of a bucket.
    count(0, "mathrix --store s3://test/first");
    REQUESTS.iter().chain([&BYTES_READ]).for_each(|total| total.store(0, Relaxed));
    let delays = [0, 30, 100];
    let times = delays.map(|delay| {
        let (time, count) = count(delay, &format!("hip --store s3://test/{delay}"));
        assert_eq!(count["solutions"], HIP_SOLUTIONS);
        report(&format!("count hip on S3, with {delay} ms added to each request"), time, "s", None);
        time
    });
    report("  30 ms over none", times[1] / times[0], "×", Some(AtMost(3.0)));
    let per_count = |total: &AtomicU64| total.load(Relaxed) as f64 / delays.len() as f64;
    for (method, requests) in METHODS.iter().zip(&REQUESTS) {
        report(&format!("  {method} requests"), per_count(requests), "", None);
    }
    report("  bytes in a GET", per_count(&BYTES_READ) / per_count(&REQUESTS[0]) / 1e3, "KB", None);
}
