//! The arguments that several commands share.

use std::fmt::Display;
use std::net::{SocketAddr, ToSocketAddrs};
use std::str::FromStr;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use hiptrix_core::Kernel;
use hiptrix_play::RuleSet;

/// Under a smaller cap, the memory that the allocator keeps for reuse could break it.
const SMALL_CAP: u64 = 256 << 20;

#[derive(Args, Clone)]
#[command(next_help_heading = "Resources")]
pub struct ResourceArgs {
    /// Threads to use [default: one per core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    threads: Option<u16>,
    /// Cap on memory, such as 256MiB [default: 1GiB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
}

impl ResourceArgs {
    /// Overwrites whichever of the two was given.
    pub fn apply(&self, threads: &mut usize, memory: &mut u64) {
        *threads = self.threads.map_or(*threads, usize::from);
        *memory = self.memory.unwrap_or(*memory);
        if *memory < SMALL_CAP {
            hiptrix_exec::return_freed_memory();
        }
    }
}

/// Accepts the name of one of `choices`, and lists them in the help.
pub fn one_of<T>(choices: &[T]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Display + FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(choices.iter().map(T::to_string)).try_map(|name| name.parse::<T>())
}

pub fn whole_number<T: TryFrom<u128>>(text: &str) -> Result<T, String> {
    let text = text.replace([',', '_'], "").to_lowercase();
    let (digits, power) = text.split_once('e').unwrap_or((&text, "0"));
    let number =
        || digits.parse::<u128>().ok()?.checked_mul(10u128.checked_pow(power.parse().ok()?)?);
    let bits = 8 * size_of::<T>();
    let advice = || format!("write a whole number below 2^{bits}, such as 25,000,000 or 1e9");
    number().and_then(|number| number.try_into().ok()).ok_or_else(advice)
}

pub fn thread_count() -> impl TypedValueParser<Value = u16> {
    value_parser!(u16).range(1..=1024)
}

pub fn rule_set() -> impl TypedValueParser<Value = RuleSet> {
    one_of(RuleSet::ALL)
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
