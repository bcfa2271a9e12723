//! The daily puzzles on the web: the player, the JSON API and the feed, from a server or as files.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod address;
mod api;
mod assets;
mod calendar;
mod catalogue;
mod exported;
mod feed;
mod files;
mod page;
mod player;
mod pool;
mod reply;
mod routes;
mod server;
mod title;

pub use address::{Origin, PublicUrl};
pub use calendar::Calendar;
pub use catalogue::{Catalogue, Entry};
pub use files::{DAYS_FILE, File, files};
pub use player::{DEFAULT_TITLE, Presentation};
pub use routes::router;
pub use server::{DEFAULT_IDLE_TIMEOUT, serve};
pub use title::title;

use std::sync::Arc;

use player::Player;
use pool::Pool;

/// What every handler shares.
struct Site {
    calendar: Arc<Calendar>,
    player: Player,
    /// Short work runs here: judging moves, and drawing boards.
    judges: Pool,
    /// Searches run here. They get half the cores, and so cannot stall the rest.
    solvers: Pool,
}

type Shared = axum::extract::State<Arc<Site>>;
