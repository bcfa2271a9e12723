use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use hiptrix_jobs::{Engine, Request, all_cores};
use hiptrix_play::{Error, bad_input};
use hiptrix_site::{Calendar, router, serve};
use tokio::net::TcpListener;

use crate::args::address;
use crate::calendar::{ArchiveArgs, SettingsArgs};
use crate::clock;
use crate::output::{Exit, Format, announce_url};
use crate::runtime::runtime;
use crate::signals::Signals;

/// Today, and two weeks for an editor to preview.
const DAYS_FILLED: u32 = 15;
const TENDING_INTERVAL: Duration = Duration::from_secs(5);

/// Run the site of daily puzzles, and keep its calendar filled
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix serve
  hiptrix serve --archive daily.sqlite --listen 0.0.0.0:8080 --public-url https://puzzles.example.org")]
pub struct Args {
    #[command(flatten)]
    archive: ArchiveArgs,
    /// Port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,
    /// Where the public reaches the site, for the feed's links [default: they are relative]
    #[arg(long, value_name = "URL", value_parser = public_url)]
    public_url: Option<String>,
    #[command(flatten)]
    settings: SettingsArgs,
}

fn public_url(text: &str) -> Result<String, &'static str> {
    let host = text
        .strip_prefix("https://")
        .or(text.strip_prefix("http://"))
        .unwrap_or_default()
        .trim_end_matches('/');
    let is_host =
        !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || ".-:[]".contains(c));
    is_host
        .then(|| text.to_owned())
        .ok_or("write a URL with no path, such as https://puzzles.example.org")
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    runtime(all_cores())?.block_on(async {
        let mut signals = Signals::catch()?;
        let cannot_listen = |cause| bad_input(format!("cannot listen on {}: {cause}", args.listen));
        let listener = TcpListener::bind(args.listen).await.map_err(cannot_listen)?;
        let calendar = Arc::new(Calendar::open(
            &args.archive.archive,
            &args.settings.changes(),
            Box::new(clock::now),
            &mut |request| request.run(&Engine::default(), &()),
        )?);
        let tended = calendar.clone();
        // It ends with the process, which an archive survives at any moment.
        std::thread::spawn(move || {
            // The days ahead are in no hurry, so the other cores are left to the visitors.
            let engine = Engine { threads: 1, ..Engine::default() };
            loop {
                if let Err(cause) =
                    tended.tend(DAYS_FILLED, &mut |request| request.run(&engine, &()))
                {
                    tracing::error!("the calendar is not being filled: {cause}");
                }
                std::thread::sleep(TENDING_INTERVAL);
            }
        });
        announce_url(&format!("http://{}", listener.local_addr().map_err(cannot_listen)?), format)?;
        Ok(serve(listener, router(calendar, args.public_url.as_deref()), signals.next()).await)
    })
}
