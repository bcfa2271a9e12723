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
    LazyLock::new(|| SCREEN.add(ProgressBar::new(1000).with_style(blank())));

const BAR_INTERVAL: Duration = Duration::from_millis(100);
/// Away from a terminal.
pub const LINE_INTERVAL: Duration = Duration::from_secs(10);

fn blank() -> ProgressStyle {
    ProgressStyle::with_template("").expect("a valid template")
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
    RunOptions { monitor: Some(Monitor::watching(Progress::start())), ..run }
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
pub struct Progress {
    status: Arc<Mutex<Option<Status>>>,
    ticker: Option<(mpsc::Sender<()>, std::thread::JoinHandle<()>)>,
}

impl Progress {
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
        *slot = Some(Status {
            label: label.to_owned(),
            unit: unit.to_owned(),
            done,
            total,
            since,
            rate,
            disk_space,
        });
    }
}

fn show(Status { label, unit, done, total, rate, disk_space, .. }: &Status) {
    let resident = memory_stats::memory_stats().map(|usage| ByteSize(usage.physical_mem as u64));
    let figures =
        format!("{rate}{}", resident.map_or_else(String::new, |size| format!("{size} in memory")));
    let figures = figures
        + &disk_space
            .map_or_else(String::new, |bytes| format!(", {} of disk left", ByteSize(bytes)));
    if SCREEN.is_hidden() {
        return tell(&format!(
            "{label}: {} of {} {unit}, {figures}",
            grouped(*done),
            grouped(*total)
        ));
    }
    let style =
        ProgressStyle::with_template("{elapsed:>3} {prefix} {wide_bar} {percent:>3}% {msg}");
    BAR.set_style(style.expect("a valid template"));
    BAR.set_prefix(label.clone());
    BAR.set_message(figures);
    BAR.set_position((1000.0 * *done as f64 / (*total).max(1) as f64) as u64);
}

impl Watcher for Progress {
    fn progress(&self, stage: &Stage, tasks_done: usize) {
        self.update(&stage.label, &stage.unit, stage.work_in(tasks_done), stage.work);
    }

    fn disk_space(&self, bytes: u64) {
        self.status
            .lock()
            .expect("not poisoned")
            .iter_mut()
            .for_each(|status| status.disk_space = Some(bytes));
    }

    fn notice(&self, text: &str) {
        SCREEN.suspend(|| tell(&format!("note: {text}")));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.ticker.take() {
            drop(stop);
            let _ = thread.join();
        }
        BAR.finish_and_clear();
    }
}
