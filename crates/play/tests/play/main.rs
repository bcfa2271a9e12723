//! What every game can do through `Puzzle`.

mod backward;
mod errors;
mod graded;
mod ids;
mod moves;
mod placing;
mod solving;
