//! Which days of an archive to export.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use clap::value_parser;
use jiff::ToSpan;
use jiff::civil::Date;

use crate::calendar::date;
use crate::error::{Error, bad_input};
use crate::output::tell;

#[derive(clap::Args)]
#[group(id = "day_options")]
pub struct Args {
    /// The first day [default: the archive's first]
    #[arg(long, value_name = "DATE", value_parser = date)]
    from: Option<Date>,
    /// The last day [default: the archive's last]
    #[arg(long, value_name = "DATE", value_parser = date)]
    to: Option<Date>,
    /// How many days
    #[arg(long, value_name = "N", conflicts_with = "to", value_parser = value_parser!(u16).range(1..))]
    days: Option<u16>,
}

impl Args {
    pub fn has_an_end(&self) -> bool {
        self.to.is_some() || self.days.is_some()
    }

    /// Gives the chosen days, and warns of those that were asked for and are not filled.
    pub fn among(&self, filled: BTreeSet<Date>) -> Result<RangeInclusive<Date>, Error> {
        if self.from.zip(self.to).is_some_and(|(from, to)| from > to) {
            return Err(bad_input("--from is after --to"));
        }
        let first = self.from.or(filled.first().copied()).unwrap_or(Date::MAX);
        let after_days = self.days.map(|days| first.saturating_add(i64::from(days - 1).days()));
        let last = self.to.or(after_days).or(filled.last().copied()).unwrap_or(Date::MIN);
        let missing = gaps(first..=last, &filled);
        if !missing.is_empty() && (self.from.is_some() || self.has_an_end()) {
            let missing = missing.join(", ");
            tell(&format!(
                "warning: the archive is missing {missing}; `hiptrix publish` fills days"
            ));
        }
        Ok(first..=last)
    }
}

/// Words each run of days that are not filled.
fn gaps(wanted: RangeInclusive<Date>, filled: &BTreeSet<Date>) -> Vec<String> {
    let days = wanted.start().series(1.day()).take_while(|day| day <= wanted.end());
    let missing: Vec<Date> = days.filter(|day| !filled.contains(day)).collect();
    let runs = missing.chunk_by(|day, next| day.saturating_add(1.day()) == *next);
    let words = |run: &[Date]| match run {
        [first, .., last] => format!("the {} days from {first} to {last}", run.len()),
        _ => run[0].to_string(),
    };
    runs.map(words).collect()
}
