//! Signs of life on standard error: a bar on a terminal, and a line now and then elsewhere.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use hiptrix_exec::{Stage, Watcher};
use hiptrix_jobs::{Monitor, RunOptions};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use crate::clock;
use crate::output::{grouped, tell};

/// Holds every bar. `indicatif` hides it unless standard error is a terminal.
pub static SCREEN: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
static BAR: LazyLock<ProgressBar> =
    LazyLock::new(|| SCREEN.add(ProgressBar::new(1000).with_style(style(""))));

const BAR_INTERVAL: Duration = Duration::from_millis(100);
/// Away from a terminal.
pub const LINE_INTERVAL: Duration = Duration::from_secs(10);

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("a valid template")
}

/// Runs `write` with the bar out of the way.
pub fn around_bar<T>(write: impl FnOnce() -> T) -> T {
    SCREEN.suspend(write)
}

pub fn clear_bar() {
    BAR.finish_and_clear();
}

/// Shows the progress of whatever runs with these options, until they are dropped.
pub fn watched(run: RunOptions) -> RunOptions {
    RunOptions { monitor: Some(Monitor::watching(ProgressMeter::start())), ..run }
}

struct Status {
    label: String,
    unit: String,
    done: u64,
    total: u64,
    /// When this stage was first seen, and what was done by then.
    since: (Instant, u64),
    rate: String,
    disk_space: Option<u64>,
}

/// Shows progress until it is dropped.
pub struct ProgressMeter {
    status: Arc<Mutex<Option<Status>>>,
    ticker: Option<(mpsc::Sender<()>, std::thread::JoinHandle<()>)>,
}

impl ProgressMeter {
    pub fn start() -> Self {
        let status = Arc::<Mutex<Option<Status>>>::default();
        let (stop, stopped) = mpsc::channel();
        let interval = if SCREEN.is_hidden() { clock::tick(LINE_INTERVAL) } else { BAR_INTERVAL };
        let shown = Arc::clone(&status);
        let thread = std::thread::spawn(move || {
            while stopped.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                shown.lock().expect("not poisoned").iter().for_each(show);
            }
        });
        Self { status, ticker: Some((stop, thread)) }
    }

    pub fn update(&self, label: &str, unit: &str, done: u64, total: u64) {
        let slot = &mut *self.status.lock().expect("not poisoned");
        let disk_space = slot.as_ref().and_then(|status| status.disk_space);
        let (since, mut rate) = match slot.take() {
            Some(earlier) if earlier.label == label => (earlier.since, earlier.rate),
            earlier => {
                ((Instant::now(), done), earlier.map(|earlier| earlier.rate).unwrap_or_default())
            }
        };
        if done > since.1 {
            let per_second = (done - since.1) as f64 / since.0.elapsed().as_secs_f64();
            rate = match per_second {
                ..1e5 => format!("{per_second:.0} {unit}/s, "),
                _ => format!("{:.1}M {unit}/s, ", per_second / 1e6),
            };
        }
        let [label, unit] = [label, unit].map(str::to_owned);
        *slot = Some(Status { label, unit, done, total, since, rate, disk_space });
    }
}

fn show(Status { label, unit, done, total, rate, disk_space, .. }: &Status) {
    let resident = memory_stats::memory_stats().map(|usage| ByteSize(usage.physical_mem as u64));
    let mut figures = rate.clone();
    figures.extend(resident.map(|size| format!("{size} in memory")));
    figures.extend(disk_space.map(|bytes| format!(", {} of disk left", ByteSize(bytes))));
    if SCREEN.is_hidden() {
        let [done, total] = [*done, *total].map(grouped);
        return tell(&format!("{label}: {done} of {total} {unit}, {figures}"));
    }
    BAR.set_style(style("{elapsed:>3} {prefix} {wide_bar} {percent:>3}% {msg}"));
    BAR.set_prefix(label.clone());
    BAR.set_message(figures);
    BAR.set_position((1000.0 * *done as f64 / (*total).max(1) as f64) as u64);
}

impl Watcher for ProgressMeter {
    fn progress(&self, stage: &Stage, tasks_done: usize) {
        self.update(&stage.label, &stage.unit, stage.work_in(tasks_done), stage.work);
    }

    fn disk_space(&self, bytes: u64) {
        if let Some(status) = &mut *self.status.lock().expect("not poisoned") {
            status.disk_space = Some(bytes);
        }
    }

    fn notice(&self, text: &str) {
        SCREEN.suspend(|| tell(&format!("note: {text}")));
    }
}

impl Drop for ProgressMeter {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.ticker.take() {
            drop(stop);
            let _ = thread.join();
        }
        BAR.finish_and_clear();
    }
}
