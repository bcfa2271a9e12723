//! The time as the commands see it. Tests set it through two variables, which are not for users.

use std::str::FromStr;
use std::time::Duration;

use jiff::Timestamp;

/// The system's time, unless `HIPTRIX_TEST_NOW` holds the clock still at some other moment.
pub fn now() -> Timestamp {
    set_by_test("HIPTRIX_TEST_NOW").unwrap_or_else(Timestamp::now)
}

/// The time between lines of progress: `usual`, unless `HIPTRIX_TEST_TICK_MS` gives another.
pub fn tick(usual: Duration) -> Duration {
    set_by_test("HIPTRIX_TEST_TICK_MS").map_or(usual, Duration::from_millis)
}

fn set_by_test<T: FromStr>(variable: &str) -> Option<T> {
    let text = std::env::var(variable).ok()?;
    // Falling back on the real clock would leave a test depending on it unnoticed.
    Some(text.parse().unwrap_or_else(|_| panic!("{variable} cannot be {text:?}")))
}
