//! Requests and their results, in this process.

mod census;
mod count;
mod find;
mod solve;
mod specs;
