//! The coordinator, its ledger, the worker and the client. They know no game and no kind of job:
//! a [`hiptrix_exec::Catalog`] supplies those.
//!
//! Internal to Hiptrix, with no promise of stability: use the gRPC API.

pub mod client;
mod connection;
pub mod coordinator;
pub mod earlier_run;
mod error;
pub mod ledger;
pub mod limits;
mod names;
mod open_jobs;
mod own_token;
mod state;
mod token;
pub mod worker;

pub use connection::Address;
pub use error::{Error, Result};
pub use state::TOKEN_FILE;
pub use token::Token;
