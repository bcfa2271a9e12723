//! What every game can do through `Puzzle`.

mod backward;
mod errors;
mod ids;
mod moves;
mod solving;
