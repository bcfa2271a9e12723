//! Scripts and clients written against the first release keep working.
//!
//! Each line of a file in `tests/data/release-1/` is a request, and under `expect` a
//! [pattern](pattern) for what that release answered.

mod commands;
mod pattern;
mod recording;
mod routes;
mod service;
mod specs;
