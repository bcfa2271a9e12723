//! One count in this process, with its forecasts and what it really took.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use hiptrix_exec::store::free_space;
use hiptrix_exec::{Event, Monitor, Progress};
use hiptrix_jobs::count::CountRequest;
use hiptrix_jobs::{Estimate, Request, RunOptions};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

pub struct Watched {
    pub totals: String,
    pub positions: u64,
    pub moves: u64,
    pub seconds: f64,
    /// The processor's seconds in the program, and in the system.
    processor: [f64; 2],
    /// How far the disk's free space fell. Nothing else should be writing to it meanwhile.
    pub disk: u64,
    pub estimate: Estimate,
    /// The whole time and the disk, as they were forecast a tenth of the way through. A count of under
    /// ten seconds has not revised them by then.
    pub revised: Option<(f64, u64)>,
}

impl Watched {
    pub fn nanoseconds_per_move(&self) -> f64 {
        self.processor.iter().sum::<f64>() * 1e9 / self.moves as f64
    }

    pub fn system_share(&self) -> f64 {
        self.processor[1] / self.processor.iter().sum::<f64>()
    }
}

#[derive(Default)]
struct Heard {
    least_free: Option<u64>,
    disk_forecast: u64,
    /// Each revision, with the time at which it came.
    revisions: Vec<(f64, (f64, u64))>,
}

fn processor_seconds() -> [f64; 2] {
    let usage = getrusage(UsageWho::RUSAGE_SELF).unwrap();
    [usage.user_time(), usage.system_time()].map(|time| time.num_microseconds() as f64 / 1e6)
}

pub fn watched(request: &CountRequest, run: RunOptions) -> Watched {
    let estimate = Estimate::here(request.prepare(&run).unwrap().needs(), &run);
    let free = free_space(&std::env::temp_dir()).unwrap();
    let heard = Arc::<Mutex<Heard>>::default();
    let (began, before, listener) = (Instant::now(), processor_seconds(), heard.clone());
    let monitor = Monitor::of_all_events(move |event| {
        let (heard, now) = (&mut *listener.lock().unwrap(), began.elapsed().as_secs_f64());
        match event {
            Event::DiskSpace(free) => {
                heard.least_free = Some(heard.least_free.unwrap_or(free).min(free))
            }
            Event::DiskForecast(disk) => heard.disk_forecast = disk,
            Event::Progress(Progress { time_left: Some(left), .. }) => {
                heard.revisions.push((now, (now + left.as_secs_f64(), heard.disk_forecast)));
            }
            _ => {}
        }
    });
    let totals = request.run(&RunOptions { monitor: Some(monitor), ..run }).unwrap().totals;
    let (seconds, after) = (began.elapsed().as_secs_f64(), processor_seconds());
    let (count, heard) = (totals.full().unwrap(), heard.lock().unwrap());
    Watched {
        totals: format!(
            "{} positions, {} moves, {} games, {} solutions",
            count.positions, count.moves, count.games, count.solutions
        ),
        positions: count.positions,
        moves: count.moves,
        seconds,
        processor: [after[0] - before[0], after[1] - before[1]],
        disk: free.saturating_sub(heard.least_free.unwrap_or(free)),
        estimate,
        revised: heard.revisions.iter().rfind(|(at, _)| *at <= seconds / 10.0).map(|it| it.1),
    }
}
