//! Which days of an archive to export.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use clap::value_parser;
use jiff::ToSpan;
use jiff::civil::Date;

use crate::calendar::{date, warn_of_gaps};
use crate::error::{Error, bad_input};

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
    pub fn are_given(&self) -> bool {
        self.from.is_some() || self.has_an_end()
    }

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
        if self.are_given() {
            warn_of_gaps(first..=last, &filled);
        }
        Ok(first..=last)
    }
}
