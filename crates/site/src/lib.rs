//! The daily puzzles on the web: the player, the JSON API and the feed.
//!
//! Internal to Hiptrix, with no promise of stability: use the `hiptrix` crate.

mod api;
mod assets;
mod calendar;
mod feed;
mod pool;
mod reply;
mod routes;
mod server;

pub use calendar::Calendar;
pub use routes::router;
pub use server::serve;

use std::sync::Arc;

use pool::Pool;

/// What every handler shares.
struct Site {
    calendar: Arc<Calendar>,
    /// This has no final slash. If it is empty, the feed's links are relative.
    public_url: String,
    /// Short work runs here: reading the archive, and judging moves.
    judges: Pool,
    /// Searches run here. They get half the cores, and so cannot stall the rest.
    solvers: Pool,
}

type Shared = axum::extract::State<Arc<Site>>;
