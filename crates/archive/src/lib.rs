//! The calendar of daily puzzles, and its SQLite file.
//!
//! An [`Archive`] is an open file. It is only ever read whole, and checked for damage, which gives its
//! [`Contents`]: the [`Settings`], and a [`Daily`] for each game and day. To fill days, it asks the
//! caller's [`Generator`] for puzzles, and stores them in one transaction. A server follows the file
//! through a [`Watcher`].
//!
//! A day is *released* once it has begun in the archive's time zone. Whatever depends on that is
//! told the time, so tests need no clock.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod contents;
mod drafting;
mod editing;
mod error;
mod file;
mod publish;
mod settings;
mod tables;
mod watcher;
mod week;

pub use contents::{Contents, Daily};
pub use drafting::{Generator, Recipe, Shortage};
pub use error::Error;
pub use file::{Archive, is_archive};
pub use publish::MOST_DAYS;
pub use settings::{Changes, Settings};
pub use watcher::Watcher;
pub use week::{Boards, Pattern};
