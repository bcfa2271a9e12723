//! Hiptrix from the outside. One test binary, as linking several is slow.
//!
//! Tests marked `#[ignore]` are too long for every edit or need more than Cargo; `.ci/run` runs them.

mod archive;
mod cases;
mod census;
mod census_naive;
mod check;
mod cli;
mod cluster;
mod engine;
mod export;
mod full_size;
mod generate;
mod grade;
mod kernels;
mod mathrix;
mod mathrix_naive;
mod naive;
mod released;
mod site;
mod solve;
mod store;
mod support;
mod table;
