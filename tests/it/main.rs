//! Hiptrix from the outside. One test binary, as linking several is slow.
//!
//! Tests marked `#[ignore]` are too long for every edit or need more than Cargo.
//! `.ci/release` runs them all, and `.ci/run` all but the slowest.

mod archive;
mod batch;
mod book;
mod cases;
mod census;
mod chance;
mod check;
mod citing;
mod cli;
mod cluster;
mod desk;
mod documented;
mod export;
mod find;
mod full_size;
mod generate;
mod grade;
mod house_rules;
mod library;
mod manual;
mod mathrix;
mod print;
mod room;
mod site;
mod solve;
mod store;
mod support;
mod table;
mod variety;
