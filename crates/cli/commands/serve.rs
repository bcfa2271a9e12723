use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use clap::value_parser;
use hiptrix_archive::Changes;
use hiptrix_jobs::{Request, RunOptions, all_cores};
use hiptrix_site::{
    Calendar, DEFAULT_IDLE_TIMEOUT, Identity, Origin, Presentation, PublicUrl, router, serve,
};
use tokio::net::TcpListener;

use crate::args::address;
use crate::calendar::{ArchiveArgs, warn_of_stand_in};
use crate::clock;
use crate::error::{Error, bad_input};
use crate::identity::{IdentityArgs, look_of, remembered, stored_in};
use crate::interrupt::{Signals, runtime};
use crate::output::{Exit, Format, announce_url};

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
    /// A site that may show the puzzles in a frame; repeat it for more [default: none may]
    #[arg(long, value_name = "ORIGIN", value_delimiter = ',')]
    embed_origin: Vec<Origin>,
    /// Close a connection that is idle for so long; behind a load balancer, give more than it does
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_IDLE_TIMEOUT.as_secs(), value_parser = value_parser!(u64).range(1..=86_400))]
    idle_timeout: u64,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    identity: IdentityArgs,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    runtime(all_cores())?.block_on(async {
        let mut signals = Signals::catch()?;
        let cannot_listen = |cause| bad_input(format!("cannot listen on {}: {cause}", args.listen));
        let listener = TcpListener::bind(args.listen).await.map_err(cannot_listen)?;
        let (calendar, identity) = open_calendar(args)?;
        let calendar = Arc::new(calendar);
        tend(&calendar, 1, all_cores())?;
        let tended = calendar.clone();
        // The thread is never joined, as an archive survives the end of the process at any moment.
        std::thread::spawn(move || {
            loop {
                // The days ahead are in no hurry, so the other cores are left to the visitors.
                if let Err(cause) = tend(&tended, DAYS_FILLED, 1) {
                    tracing::error!("the calendar is not being filled: {cause}");
                }
                std::thread::sleep(TENDING_INTERVAL);
            }
        });
        let presentation = Presentation {
            look: look_of(&identity)?,
            public_url: args.public_url.clone(),
            embedders: args.embed_origin.clone(),
        };
        let router = router(calendar, presentation);
        announce_url(&format!("http://{}", listener.local_addr().map_err(cannot_listen)?), format)?;
        Ok(serve(listener, router, Duration::from_secs(args.idle_timeout), signals.next()).await)
    })
}

fn open_calendar(args: &Args) -> Result<(Calendar, Identity), Error> {
    let given = args.identity.read()?;
    let archive = args.archive.open_or_create(|news| tracing::warn!("{news}"))?;
    let settings = archive.read()?.settings;
    // An archive that cannot remember the identity can still be served under it.
    let to_remember = if archive.is_read_only() { Identity::default() } else { given.clone() };
    archive.change_settings(&remembered(to_remember, &args.changes, &settings)?, clock::now())?;
    if archive.is_read_only() {
        tracing::warn!("the archive is read-only, so no further day will be filled");
    }
    let calendar = Calendar::open(&args.archive.archive, Box::new(clock::now), warn_of_stand_in)?;
    Ok((calendar, given.over(stored_in(&settings)?)))
}

fn tend(calendar: &Calendar, days: u32, threads: usize) -> Result<(), Error> {
    let run = RunOptions { threads, ..RunOptions::default() };
    Ok(calendar.tend(days, &mut |request| Ok(request.run(&run)?))?)
}
