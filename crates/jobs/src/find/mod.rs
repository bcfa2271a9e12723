//! The Hip positions of one layer that have some property: square-free, or with so many solutions.

mod counter;
mod job;
mod list;
mod needs;
mod range;
mod report;
mod request;
mod scan;
mod wins;

pub use range::SolutionRange;
pub use report::{Found, FoundPosition};
pub use request::{Asked, FindOptions, FindRequest};
