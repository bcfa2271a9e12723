//! Stands before an S3 server, and mistreats the requests that a test picks.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;

pub enum Treatment {
    Pass,
    /// It is never answered.
    Stall,
    NotImplemented,
}

/// Gives the proxy's URL. `treat` gets the first line of each request.
pub fn start(port: u16, treat: impl Fn(&str) -> Treatment + Send + Sync + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let treat = Arc::new(treat);
    std::thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let treat = treat.clone();
            std::thread::spawn(move || relay(client, port, &*treat));
        }
    });
    url
}

fn relay(
    mut client: TcpStream,
    port: u16,
    treat: &dyn Fn(&str) -> Treatment,
) -> std::io::Result<()> {
    let mut server = TcpStream::connect(("127.0.0.1", port))?;
    [&client, &server].iter().try_for_each(|stream| stream.set_nodelay(true))?;
    let mut replies = server.try_clone()?;
    let mut back = client.try_clone()?;
    std::thread::spawn(move || std::io::copy(&mut replies, &mut back));
    let mut buffer = vec![0; 1 << 16];
    while let length @ 1.. = client.read(&mut buffer)? {
        // A client sends a request only after the last reply, so each begins a read.
        let line = buffer[..length].split(|&byte| byte == b'\r').next().unwrap_or_default();
        let is_request = line.ends_with(b" HTTP/1.1");
        match if is_request { treat(&String::from_utf8_lossy(line)) } else { Treatment::Pass } {
            Treatment::Pass => server.write_all(&buffer[..length])?,
            Treatment::Stall => drop(std::io::copy(&mut client, &mut std::io::sink())),
            Treatment::NotImplemented => {
                client.write_all(b"HTTP/1.1 501 Not Implemented\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")?;
                std::io::copy(&mut client, &mut std::io::sink())?;
            }
        }
    }
    server.shutdown(Shutdown::Both)
}
