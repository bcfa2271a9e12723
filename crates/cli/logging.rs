use std::io::{self, Write};
use std::sync::OnceLock;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

use crate::output::{Printable, tell};
use crate::progress::around_bar;

#[derive(clap::Args)]
#[group(id = "logging")]
pub struct Args {
    /// Log to standard error; twice for more. RUST_LOG overrides it
    #[arg(short, long, global = true, action = clap::ArgAction::Count, help_heading = "Output")]
    verbose: u8,
    /// Write each log entry as a line of JSON
    #[arg(long, global = true, help_heading = "Output")]
    log_json: bool,
}

/// The arguments that make a child process log as this one does.
pub static ARGUMENTS: OnceLock<Vec<&str>> = OnceLock::new();

pub fn start(args: &Args) {
    let verbose = std::iter::repeat_n("-v", args.verbose.into());
    ARGUMENTS.get_or_init(|| verbose.chain(args.log_json.then_some("--log-json")).collect());
    // The network libraries are left at warnings: their debug logs would drown ours.
    let level =
        [Level::WARN, Level::INFO, Level::DEBUG, Level::TRACE][args.verbose.min(3) as usize];
    let chosen = std::env::var("RUST_LOG").ok().filter(|filter| !filter.trim().is_empty());
    let usual = Targets::new().with_default(Level::WARN).with_target("hiptrix", level);
    let ignore = |cause| tell(&format!("note: RUST_LOG is ignored: {cause}"));
    let filter = chosen.and_then(|text| text.trim().parse().map_err(ignore).ok()).unwrap_or(usual);
    let logs = fmt::layer().with_target(false).with_writer(|| StandardError);
    let logs = if args.log_json { logs.json().boxed() } else { logs.boxed() };
    tracing_subscriber::registry().with(filter).with(logs).init()
}

/// Runs a command for a host, which hears the warnings of this thread as notes.
pub fn as_notes<T>(command: impl FnOnce() -> T) -> T {
    let logs = fmt::layer().with_target(false).with_level(false).without_time();
    let warnings = Targets::new().with_default(Level::WARN);
    let subscriber = tracing_subscriber::registry().with(warnings).with(logs.with_writer(|| Notes));
    tracing::subscriber::with_default(subscriber, command)
}

/// Each entry comes in one write.
struct Notes;

impl Write for Notes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        tell(String::from_utf8_lossy(bytes).trim());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct StandardError;

impl Write for StandardError {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        around_bar(|| Printable(io::stderr().lock()).write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
