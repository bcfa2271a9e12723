//! Counts the games of any solitaire, and lists its solutions. It knows no particular game, and sees
//! one only as a [`count::KeyGame`].
//!
//! - [`count::LayeredCount`] is the job that counts any game, a layer at a time. Its tasks pass
//!   records to one another in *runs*, and its result is a [`count::Outcome`].
//! - [`count::dense`], [`count::meet`] and [`count::small`] are quicker for some games and questions.
//! - [`count::forecast`] estimates what a count will need, and [`lines`] lists solutions.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

pub mod count;
mod error;
pub mod lines;
mod runs;

pub use error::CountError;
pub use runs::STORE_FORMAT;
