/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// Wilson's 95% interval for the share that `successes` of `trials` estimates.
pub fn wilson_interval(successes: u64, trials: u64) -> [f64; 2] {
    let low = |successes: f64, failures: f64| {
        let trials = successes + failures;
        let spread = Z * (successes * failures / trials + Z * Z / 4.0).sqrt();
        if successes == 0.0 { 0.0 } else { (successes + Z * Z / 2.0 - spread) / (trials + Z * Z) }
    };
    let failures = (trials - successes) as f64;
    let successes = successes as f64;
    [low(successes, failures), 1.0 - low(failures, successes)]
}
