//! The commands, routes and job specs that the manual documents keep giving the documented answers.
//!
//! Each line of a file in `tests/data/documented/` is a request, and under `expect` a
//! [pattern](pattern) for its answer.

mod commands;
mod pattern;
mod recording;
mod routes;
mod service;
mod specs;
