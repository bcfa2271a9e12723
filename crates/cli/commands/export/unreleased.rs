//! Saying that an export gives puzzles away before their day.

use std::fmt::Display;

use jiff::civil::Date;

use crate::output::{counted, tell};

/// Takes the date of each puzzle that was written to `place`, and gives the number that are unreleased.
pub fn announce(
    dates: impl Iterator<Item = Option<Date>>,
    today: Date,
    place: impl Display,
) -> usize {
    let ahead: Vec<Date> = dates.flatten().filter(|&date| date > today).collect();
    if let Some((first, last)) = ahead.iter().min().zip(ahead.iter().max()) {
        let puzzles = counted(ahead.len() as u64, "unreleased puzzle");
        let days =
            if first == last { format!("of {first}") } else { format!("from {first} to {last}") };
        tell(&format!(
            "warning: this export includes {puzzles}, {days}, which anyone who can read {place} can see now"
        ));
    }
    ahead.len()
}
