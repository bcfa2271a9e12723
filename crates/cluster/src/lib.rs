//! Runs jobs on many machines.
//!
//! - A [`coordinator::Coordinator`] splits jobs into tasks, and lends the tasks out over gRPC.
//! - Its [`ledger::Ledger`] records every job, task and lease in SQLite, so that it can restart.
//! - [`worker::run`] pulls tasks and runs them. Tasks pass their data through a shared store.
//! - A [`client::Client`] submits jobs and follows them.
//!
//! Workers and clients reach the coordinator at an [`Address`], and prove who they are with a
//! [`Token`]. None of these knows a game or a kind of job: a [`hiptrix_exec::Catalog`] supplies those.
//!
//! Internal to Hiptrix, with no promise of stability: use the gRPC API.

pub mod client;
mod cluster_store;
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
