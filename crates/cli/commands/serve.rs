use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use clap::value_parser;
use hiptrix_jobs::{Request, RunOptions, all_cores};
use hiptrix_site::{
    Calendar, DEFAULT_IDLE_TIMEOUT, DEFAULT_TITLE, Origin, Presentation, PublicUrl, router, serve,
    title,
};
use tokio::net::TcpListener;

use crate::args::address;
use crate::calendar::{ArchiveArgs, SettingsArgs, warn_of_stand_in};
use crate::clock;
use crate::error::{Error, bad_input};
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
    /// Where the public reaches the site, with any sub-path [default: the host that a request names]
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// The site's name
    #[arg(long, value_name = "TEXT", default_value = DEFAULT_TITLE, value_parser = title)]
    title: String,
    /// A site that may show the puzzles in a frame; repeat it for more [default: none may]
    #[arg(long, value_name = "ORIGIN", value_delimiter = ',')]
    embed_origin: Vec<Origin>,
    /// Close a connection that is idle for so long; behind a load balancer, give more than it does
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_IDLE_TIMEOUT.as_secs(), value_parser = value_parser!(u64).range(1..=86_400))]
    idle_timeout: u64,
    #[command(flatten)]
    settings: SettingsArgs,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    runtime(all_cores())?.block_on(async {
        let mut signals = Signals::catch()?;
        let cannot_listen = |cause| bad_input(format!("cannot listen on {}: {cause}", args.listen));
        let listener = TcpListener::bind(args.listen).await.map_err(cannot_listen)?;
        args.archive.open_or_create(|news| tracing::warn!("{news}"))?;
        let calendar = Arc::new(Calendar::open(
            &args.archive.archive,
            &args.settings.changes(),
            Box::new(clock::now),
            &mut |request| Ok(request.run(&RunOptions::default())?),
            warn_of_stand_in,
        )?);
        let tended = calendar.clone();
        // It ends with the process, which an archive survives at any moment.
        std::thread::spawn(move || {
            // The days ahead are in no hurry, so the other cores are left to the visitors.
            let run = RunOptions { threads: 1, ..RunOptions::default() };
            loop {
                if let Err(cause) = tended.tend(DAYS_FILLED, &mut |request| Ok(request.run(&run)?))
                {
                    tracing::error!("the calendar is not being filled: {}", Error::from(cause));
                }
                std::thread::sleep(TENDING_INTERVAL);
            }
        });
        let presentation = Presentation {
            title: args.title.clone(),
            public_url: args.public_url.clone(),
            embedders: args.embed_origin.clone(),
        };
        let router = router(calendar, presentation);
        announce_url(&format!("http://{}", listener.local_addr().map_err(cannot_listen)?), format)?;
        Ok(serve(listener, router, Duration::from_secs(args.idle_timeout), signals.next()).await)
    })
}
