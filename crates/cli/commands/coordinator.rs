use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use hiptrix_cluster::coordinator::{Coordinator, Security, Settings};
use hiptrix_cluster::ledger::Policy;
use hiptrix_jobs::{Jobs, all_cores};
use hiptrix_storage::Location;

use crate::args::{address, seconds, size};
use crate::cluster::access::{TokenArgs, read_pem};
use crate::error::Error;
use crate::interrupt::{Signals, runtime};
use crate::output::{Exit, Format, announce_url};

/// Run the service that splits jobs into tasks for workers
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix coordinator --state cluster
  hiptrix coordinator --state cluster --store s3://bucket/hiptrix --listen 0.0.0.0:7370 \\
      --token-file token --tls-cert cert.pem --tls-key key.pem

Given no token, it makes one at each start. Your own commands on this machine find it by themselves,
and other programs can read it from hiptrix-token in the --state directory.")]
pub struct Args {
    /// Any address but loopback needs a token and TLS. Port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7370", value_parser = address)]
    listen: SocketAddr,
    /// The directory for the ledger, which only you can read
    #[arg(long, value_name = "DIR")]
    state: PathBuf,
    /// Where workers share data: a directory or s3://BUCKET/PREFIX [default: inside --state]
    #[arg(long, value_name = "DIR|URL")]
    store: Option<PathBuf>,
    /// How long a silent worker keeps its task
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds, allow_negative_numbers = true)]
    lease: Duration,
    /// Delete each job and its result so many days after it ends [default: never]
    #[arg(long, value_name = "DAYS", value_parser = days, allow_negative_numbers = true)]
    retention: Option<f64>,
    /// Cap on what each job holds in the store at once [default: nine tenths of what is free]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    disk: Option<u64>,
    /// Refuse or fail a job if one of its stages would write more than this
    #[arg(long, value_name = "SIZE", default_value = "16TiB", value_parser = size)]
    max_stage_size: u64,
    /// The TLS certificate chain, in PEM
    #[arg(long, value_name = "PATH", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// Its private key, in PEM
    #[arg(long, value_name = "PATH", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Serve plain text on any address. Anyone on the network can then read the token
    #[arg(long, conflicts_with = "tls_cert")]
    insecure_no_tls: bool,
    #[command(flatten)]
    token: TokenArgs,
}

fn days(text: &str) -> Result<f64, &'static str> {
    let days = text.trim().parse().ok().filter(|&days: &f64| days > 0.0 && days <= 36_500.0);
    days.ok_or("write a number of days above 0 and up to 36500, such as 30 or 0.5")
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    let security = match (&args.tls_cert, &args.tls_key) {
        (Some(certificate), Some(key)) => {
            Security::Tls { certificate: read_pem(certificate)?, key: read_pem(key)? }
        }
        _ if args.insecure_no_tls => Security::Waived,
        _ => Security::Plain,
    };
    let settings = Settings {
        listen: args.listen,
        state: args.state.clone(),
        store: args.store.as_ref().map(Location::new).transpose()?,
        policy: Policy {
            lease_milliseconds: args.lease.as_millis() as i64,
            stage_bytes: args.max_stage_size,
            disk: args.disk.unwrap_or(u64::MAX),
            retention_milliseconds: args.retention.map(|days| (days * 86_400_000.0) as i64),
        },
        token: args.token.token()?,
        security,
    };
    runtime(all_cores().min(4))?.block_on(async {
        let mut signals = Signals::catch()?;
        let catalog = Arc::new(Jobs::for_coordinator());
        let coordinator = Coordinator::start(settings, catalog).await?;
        announce_url(&coordinator.address().url, format)?;
        let stopping = coordinator.stopping();
        let signal = tokio::spawn(async move {
            let _stop_on_return = stopping.drop_guard();
            signals.next().await
        });
        coordinator.serve().await?;
        signal.abort();
        Ok(signal.await.unwrap_or(Exit::Failure))
    })
}
