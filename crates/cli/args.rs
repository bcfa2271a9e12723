//! The arguments that several commands share.

use std::net::{SocketAddr, ToSocketAddrs};
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Args, value_parser};
use hiptrix_core::Kernel;
use hiptrix_jobs::RunOptions;
pub use hiptrix_play::args::one_of;

/// Under a smaller cap, the memory that the allocator keeps for reuse could break it.
const SMALL_CAP: u64 = 256 << 20;

#[derive(Args, Clone)]
#[command(next_help_heading = "Resources")]
pub struct ResourceArgs {
    /// Threads to use [default: one per core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Cap on memory, such as 256MiB [default: 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
}

impl ResourceArgs {
    /// Gives the options of this process, and fits its allocator to the cap.
    pub fn options(&self) -> RunOptions {
        self.options_for_one_of(1)
    }

    /// By default, so many processes share the cores equally.
    pub fn options_for_one_of(&self, processes: usize) -> RunOptions {
        let usual = RunOptions::default();
        let threads = self.threads.map_or((usual.threads / processes).max(1), usize::from);
        let memory = self.memory.unwrap_or(usual.memory);
        if memory < SMALL_CAP {
            hiptrix_exec::return_freed_memory();
        }
        RunOptions { threads, memory, ..usual }
    }
}

#[derive(Args, Clone)]
pub struct KernelArgs {
    /// Use no optional vector instructions
    #[arg(long, env = "HIPTRIX_PORTABLE", value_parser = clap::builder::FalseyValueParser::new())]
    portable: bool,
    /// Use avx512, avx2, neon or portable instructions, and not the fastest that this processor has
    #[arg(long, value_name = "NAME", value_parser = kernel)]
    kernel: Option<Kernel>,
}

impl KernelArgs {
    pub fn choice(&self) -> Kernel {
        self.kernel
            .unwrap_or_else(|| if self.portable { Kernel::Portable } else { Kernel::fastest() })
    }
}

fn kernel(name: &str) -> Result<Kernel, String> {
    let available = Kernel::available();
    let names: Vec<_> = available.iter().map(|kernel| kernel.name()).collect();
    let wanted = name.trim().replace('-', "");
    let found = available.into_iter().find(|kernel| kernel.name().eq_ignore_ascii_case(&wanted));
    found
        .ok_or_else(|| format!("this processor can run {}", hiptrix_notation::listed(&names, "or")))
}

pub fn size(text: &str) -> Result<u64, &'static str> {
    text.trim()
        .parse()
        .map(|ByteSize(bytes)| bytes)
        .map_err(|_| "write a size such as 256MiB or 4GB")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.5..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds from 0.5 to 86400")
}

pub fn address(text: &str) -> Result<SocketAddr, &'static str> {
    text.to_socket_addrs()
        .ok()
        .and_then(|mut found| found.next())
        .ok_or("write an address and a port, such as 127.0.0.1:7370")
}
