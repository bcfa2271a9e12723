//! What every game can do through `Puzzle`.

mod errors;
mod ids;
mod moves;
mod solving;
