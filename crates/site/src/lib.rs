//! The daily puzzles on the web: the player, the JSON API and the feed, from a server or as files.
//!
//! A [`Catalogue`] holds a site's puzzles, each an [`Entry`], and a [`Presentation`] holds its address
//! and the [`Look`] of its [`Identity`]. An [`Export`] turns the two into a folder for any web host. A server instead has a
//! [`Calendar`], which keeps an archive filled and its catalogue current. [`router`] makes the routes
//! from that, and [`serve`] runs them.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod address;
mod api;
mod calendar;
mod catalogue;
mod days;
mod feed;
mod files;
mod identity;
mod page;
mod player;
mod pool;
mod presentation;
mod reply;
mod routes;
mod server;

pub use address::{Origin, PublicUrl};
pub use calendar::Calendar;
pub use catalogue::{Catalogue, Entry};
pub use days::DAYS_FILE;
pub use files::{Export, File, MISSING_PAGE};
pub use identity::{
    Accent, DEFAULT_TITLE, Identity, Look, MOST_LOGO_BYTES, NONE, link, read_logo, title,
};
pub use presentation::{Error, Presentation};
pub use routes::router;
pub use server::{DEFAULT_IDLE_TIMEOUT, serve};
