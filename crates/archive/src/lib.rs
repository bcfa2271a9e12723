//! The calendar of daily puzzles, and its SQLite file.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.
//!
//! A day is *released* once it has begun in the archive's time zone. Whatever depends on that is
//! told the time, so tests need no clock.

mod contents;
mod daily;
mod drafting;
mod editing;
mod file;
mod publish;
mod settings;
mod tables;
mod watcher;
mod week;

pub use contents::Contents;
pub use daily::Daily;
pub use drafting::Generator;
pub use file::{Archive, is_archive};
pub use publish::MOST_DAYS;
pub use settings::{Changes, Settings};
pub use watcher::Watcher;
pub use week::{Boards, Pattern};

use hiptrix_play::{Error, bad_input};

fn failure(cause: impl std::fmt::Display) -> Error {
    hiptrix_play::failure(format!("cannot use the archive: {cause}"))
}
