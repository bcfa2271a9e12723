//! What the benchmarks share: choosing, timing and reporting.

use std::time::Instant;

/// Whether `cargo bench -- WORD…` asks for this part. With no word, all parts run.
pub fn chosen(part: &str) -> bool {
    let mut words = std::env::args().skip(1).filter(|word| !word.starts_with('-')).peekable();
    words.peek().is_none() || words.any(|word| word == part)
}

/// The least time of several runs, in seconds. Noise only ever adds time.
#[allow(dead_code, reason = "the load test keeps its own time")]
pub fn seconds(runs: usize, mut work: impl FnMut()) -> f64 {
    let once = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64()
    };
    (0..runs).map(once).fold(f64::INFINITY, f64::min)
}

pub fn report(what: &str, figure: f64, unit: &str, target: Option<Target>) {
    let verdict = match target {
        Some(Target::AtLeast(bound)) => format!("target ≥ {bound}: {}", met(figure >= bound)),
        Some(Target::AtMost(bound)) => format!("target ≤ {bound}: {}", met(figure <= bound)),
        None => String::new(),
    };
    println!("{what:<52} {figure:>10.2} {unit:<4} {verdict}");
}

fn met(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}

#[allow(dead_code, reason = "not every benchmark has both kinds")]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}
