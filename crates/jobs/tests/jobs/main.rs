//! Requests and their results, in this process.

mod census;
mod count;
mod solve;
mod specs;
