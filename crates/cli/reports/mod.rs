//! Results in the format that the user asked for, wherever they were computed.

pub mod census;
pub mod count;
pub mod estimate;
pub mod found;
pub mod puzzle_set;
pub mod solution;
