//! Signs of life on standard error: a bar on a terminal, and a line now and then elsewhere.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use hiptrix_exec::{Event, Monitor, Progress};
use hiptrix_jobs::{RunOptions, duration};
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use crate::output::{grouped, tell};
use crate::{clock, host};

/// Holds every bar. `indicatif` hides it unless standard error is a terminal.
pub static SCREEN: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
static BAR: LazyLock<ProgressBar> =
    LazyLock::new(|| SCREEN.add(ProgressBar::new(1000).with_style(style(""))));

const BAR_INTERVAL: Duration = Duration::from_millis(100);
/// Away from a terminal.
pub const LINE_INTERVAL: Duration = Duration::from_secs(10);

pub fn style(template: &str) -> ProgressStyle {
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
    RunOptions { monitor: Some(meter()), ..run }
}

/// Makes a monitor that shows progress until it is dropped.
pub fn meter() -> Monitor {
    if let Some(host) = host::current() {
        return host.monitor.clone();
    }
    let status = Arc::<Mutex<Status>>::default();
    let (stop, stopped) = mpsc::channel();
    let interval = if SCREEN.is_hidden() { clock::tick(LINE_INTERVAL) } else { BAR_INTERVAL };
    let shown = Arc::clone(&status);
    let thread = std::thread::spawn(move || {
        while stopped.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
            shown.lock().expect("not poisoned").show();
        }
    });
    let ticker = Ticker(Some((stop, thread)));
    Monitor::of_all_events(move |event| {
        let _lives_as_long_as_the_monitor = &ticker;
        match event {
            Event::Progress(now) => status.lock().expect("not poisoned").update(now),
            Event::DiskSpace(bytes) => {
                status.lock().expect("not poisoned").disk_space = Some(bytes)
            }
            Event::DiskForecast(bytes) => {
                status.lock().expect("not poisoned").disk_forecast = bytes
            }
            Event::Notice(text) => around_bar(|| tell(&format!("note: {text}"))),
        }
    })
}

/// Shows how much of some plain work is done, until it is dropped.
pub struct Tally {
    monitor: Monitor,
    whole: Progress,
    done: AtomicU64,
}

impl Tally {
    pub fn new(stage: &str, total: usize, unit: &str) -> Self {
        let whole = Progress {
            stage: stage.into(),
            total: total as u64,
            unit: unit.into(),
            ..Progress::default()
        };
        Self { monitor: meter(), whole, done: 0.into() }
    }

    pub fn add_one(&self) {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        self.monitor.tell(Event::Progress(Progress { done, ..self.whole.clone() }));
    }
}

/// The thread that shows the status. Dropping this ends it, and clears the bar.
struct Ticker(Option<(mpsc::Sender<()>, JoinHandle<()>)>);

impl Drop for Ticker {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            let _ = thread.join();
        }
        clear_bar();
    }
}

#[derive(Default)]
struct Status {
    now: Progress,
    /// When this stage was first seen, and what was done by then. It is `None` until the work begins.
    since: Option<(Instant, u64)>,
    rate: String,
    disk_space: Option<u64>,
    disk_forecast: u64,
}

impl Status {
    fn update(&mut self, now: Progress) {
        self.since.take_if(|_| now.stage != self.now.stage);
        let (began, done_by_then) = *self.since.get_or_insert((Instant::now(), now.done));
        if now.done > done_by_then {
            let per_second = (now.done - done_by_then) as f64 / began.elapsed().as_secs_f64();
            self.rate = match per_second {
                ..1e5 => format!("{per_second:.0} {}/s, ", now.unit),
                _ => format!("{:.1}M {}/s, ", per_second / 1e6, now.unit),
            };
        }
        self.now = now;
    }

    fn show(&self) {
        let Self { now: Progress { stage, done, total, unit, time_left }, since: Some(_), .. } =
            self
        else {
            return;
        };
        let resident =
            memory_stats::memory_stats().map(|usage| ByteSize(usage.physical_mem as u64));
        let mut figures = self.rate.clone();
        let time_left = time_left.map(|left| duration(left.as_secs_f64().max(1.0)));
        figures.extend(time_left.map(|left| format!("about {left} left, ")));
        figures.extend(resident.map(|size| format!("{size} in memory")));
        figures.extend(self.disk_space.map(|bytes| format!(", {} of disk left", ByteSize(bytes))));
        if self.disk_space.is_some() && self.disk_forecast > 0 {
            figures += &format!(" (it needs up to {})", ByteSize(self.disk_forecast));
        }
        if SCREEN.is_hidden() {
            let [done, total] = [*done, *total].map(grouped);
            return tell(&format!("{stage}: {done} of {total} {unit}, {figures}"));
        }
        BAR.set_style(style("{elapsed:>3} {prefix} {wide_bar} {percent:>3}% {msg}"));
        BAR.set_prefix(stage.clone());
        BAR.set_message(figures);
        BAR.set_position((1000.0 * *done as f64 / (*total).max(1) as f64) as u64);
    }
}
