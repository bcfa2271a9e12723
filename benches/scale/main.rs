//! Counts that outgrow memory, on two threads. Parts: `sizes`, `disk`, `release`, `limits`, `requests`.
//!
//! `sizes` takes some minutes, and uses most of the free space in `TMPDIR`, up to 100 GiB.

mod plot;
mod requests;
#[path = "../support/mod.rs"]
mod support;
mod watch;

use std::ffi::OsStr;
use std::process::Command;

use hiptrix_jobs::count::CountRequest;
use hiptrix_jobs::{Request, RunOptions};
use hiptrix_play::GameKind::{self, Hip, Peg};
use hiptrix_play::Puzzle;
use support::Target::{AtLeast, AtMost};
use support::{chosen, report, seconds};
use watch::{Watched, watched};

const OURS: &str = env!("CARGO_BIN_EXE_hiptrix");
const RELEASE_VARIABLE: &str = "HIPTRIX_RELEASE";
const GIB: f64 = (1u64 << 30) as f64;

#[derive(Clone, Copy)]
struct Start {
    name: &'static str,
    game: GameKind,
    position: &'static str,
    positions: u64,
}

const fn start(
    name: &'static str,
    game: GameKind,
    position: &'static str,
    positions: u64,
) -> Start {
    Start { name, game, position, positions }
}

const STANDARD: Start = start("standard", Hip, hiptrix_hip::STANDARD_START, 40_610_013);
const FRENCH: Start = start("French", Peg, "french", 374_349_517);
const A: Start = start("A", Hip, "x.x.x../..xxxx./x..x.../..x..x./xxxx.../.x.x.x.", 193_609_239);
const B: Start = start("B", Hip, "x.x.x.x/..xxxx./x..x.../..x..x./xxxx.../.x.x.x.", 538_339_052);
const C: Start = start("C", Hip, "x.x.x.x/..xxxx./x..x..x/..x..x./xxxx..x/.x.x.x.", 2_451_718_141);
const OTHERS: [Start; 5] = [
    start("5×6", Peg, "xxxxxx/xxxxxx/xx.xxx/xxxxxx/xxxxxx", 20_914_026),
    start("English", Peg, "english", 23_475_688),
    start("7×7", Hip, "x.x.x../..xx.x./x..x.../..x..x./xxx..../.x.x.../..x..x.", 51_166_470),
    start("5×7", Hip, "x.x.x.x/..xxxx./x..x..x/.xx..x./xxxx.x.", 115_993_412),
    start("4×8", Peg, "xxxxxxxx/xxx.xxxx/xxxxxxxx/xxxxxxxx", 123_557_575),
];

impl Start {
    fn request(self) -> CountRequest {
        let puzzle = Puzzle::new(self.game, Some(self.position), &Default::default()).unwrap();
        CountRequest::new(&puzzle, Default::default(), Default::default(), false).unwrap()
    }

    /// Counts in this process, under a cap on disk if there is one.
    fn watched(self, disk: Option<u64>) -> Watched {
        let count =
            watched(&self.request(), RunOptions { threads: 2, disk, ..RunOptions::default() });
        println!("{} {}: {}", self.game, self.name, count.totals);
        assert_eq!(count.positions, self.positions);
        count
    }

    /// Times the whole command.
    fn seconds(self, program: &OsStr, options: &str) -> f64 {
        let threads = if options.contains("--workers") { 1 } else { 2 };
        let line =
            format!("count {} {} --threads {threads} --json {options}", self.game, self.position);
        seconds(1, || {
            let output = Command::new(program).args(line.split_whitespace()).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            let count: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(count["positions"], self.positions.to_string());
        })
    }
}

/// Reports by what factor a forecast was out, whether it was high or low.
fn report_error(what: &str, foreseen: f64, real: f64, most: f64) {
    let way = if foreseen > real { "high" } else { "low" };
    let factor = (foreseen / real).max(real / foreseen);
    report(&format!("  {what}, too {way} by"), factor, "×", Some(AtMost(most)));
}

fn report_count(count: &Watched) {
    report("  time", count.seconds, "s", None);
    report("  processor time for each move", count.nanoseconds_per_move(), "ns", None);
    report("  the system's share of that", 100.0 * count.system_share(), "%", Some(AtMost(15.0)));
    report("  disk", count.disk as f64 / GIB, "GiB", None);
}

/// Gives C's time, for the part that follows.
fn sizes() -> f64 {
    let [first, second, third, fourth, fifth] = OTHERS;
    let starts = [first, second, third, STANDARD, fourth, fifth, FRENCH, B, A, C];
    let counts = starts.map(|start| {
        let count = start.watched(None);
        report_count(&count);
        let estimate = count.estimate;
        report_error("the forecast of moves", estimate.moves as f64, count.moves as f64, 3.0);
        report_error("the forecast of time", estimate.seconds, count.seconds, 3.0);
        let (seconds, disk) = count.revised.unwrap_or((estimate.seconds, estimate.disk));
        report_error("that after a tenth of the run", seconds, count.seconds, 1.5);
        // What spills is the excess over memory, which may be nothing, so this compares the two together.
        let with_memory = |disk: u64| (disk + RunOptions::default().memory) as f64;
        report_error(
            "the forecast of room",
            with_memory(estimate.disk),
            with_memory(count.disk),
            3.0,
        );
        report_error(
            "that after a tenth of the run",
            with_memory(disk),
            with_memory(count.disk),
            1.5,
        );
        count
    });
    let [.., a, c] = &counts;
    let growth = c.nanoseconds_per_move() / a.nanoseconds_per_move();
    report("a move of C over a move of A", growth, "×", Some(AtMost(1.5)));
    let points = starts.iter().zip(&counts).map(|(start, count)| plot::Point {
        name: start.name,
        game: start.game,
        moves: count.moves as f64,
        nanoseconds: count.nanoseconds_per_move(),
    });
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/cost-by-size.svg");
    std::fs::write(path, plot::svg(&Vec::from_iter(points))).unwrap();
    println!("the plot is {path}");
    c.seconds
}

fn disk(roomy_seconds: Option<f64>) {
    let roomy_seconds = roomy_seconds.unwrap_or_else(|| C.watched(None).seconds);
    let capped = C.watched(Some(30 << 30));
    report_count(&capped);
    report("  with --disk 30GiB, it took", capped.disk as f64 / GIB, "GiB", Some(AtMost(30.0)));
    report(
        "  and its time over the default's",
        capped.seconds / roomy_seconds,
        "×",
        Some(AtMost(2.0)),
    );
}

/// Gives the best time of each way. They run in turn, as the machine's speed drifts.
fn race<const N: usize>(start: Start, rounds: usize, ways: [(&OsStr, &str); N]) -> [f64; N] {
    (0..rounds).fold([f64::INFINITY; N], |best, _| {
        std::array::from_fn(|n| best[n].min(start.seconds(ways[n].0, ways[n].1)))
    })
}

fn release() {
    let Some(earlier) = std::env::var_os(RELEASE_VARIABLE) else {
        return println!("NOT COMPARED: set {RELEASE_VARIABLE} to the path of an earlier hiptrix");
    };
    for (start, options, rounds, least) in [
        (STANDARD, "", 5, 1.0),
        (STANDARD, "--winning", 3, 1.0),
        (FRENCH, "", 1, 1.5),
        (B, "", 1, 1.8),
    ] {
        let [then, now] = race(start, rounds, [(&earlier, options), (OURS.as_ref(), options)]);
        let what = format!("{} {options}: {then:.1} s then, {now:.1} s now", start.name);
        report(&what, then / now, "×", Some(AtLeast(least)));
    }
}

fn limits() {
    let ways = ["--memory 64MiB", "", "--workers 2"];
    let times = race(B, 1, ways.map(|options| (OURS.as_ref(), options)));
    for way in [0, 2] {
        let what =
            format!("B {}: {:.1} s, over the default's {:.1} s", ways[way], times[way], times[1]);
        report(&what, times[way] / times[1], "×", Some(AtMost(1.3)));
    }
}

fn requests() {
    let [standard, large] = [STANDARD, B].map(|start| {
        let asked =
            requests::of_32_workers(&*start.request().prepare(&RunOptions::default()).unwrap());
        let per_million = |count: u64| count as f64 / start.positions as f64 * 1e6;
        println!("{}, in {} tasks:", start.name, asked.tasks);
        report("  GETs for a million positions", per_million(asked.gets), "", None);
        report("  PUTs for a million positions", per_million(asked.puts), "", None);
        report("  bytes in a GET", asked.bytes_read as f64 / asked.gets as f64 / 1e3, "KB", None);
        report("  bytes read for each position", per_million(asked.bytes_read) / 1e6, "B", None);
        per_million(asked.gets)
    });
    report("B's GETs over the standard start's", large / standard, "×", Some(AtMost(2.0)));
}

fn main() {
    let roomy_seconds = chosen("sizes").then(sizes);
    if chosen("disk") {
        disk(roomy_seconds);
    }
    for (part, run) in [("release", release as fn()), ("limits", limits), ("requests", requests)] {
        if chosen(part) {
            run();
        }
    }
}
