//! The Hip positions of one layer that have some property: square-free, or with so many solutions.

mod counter;
mod job;
mod needs;
mod report;
mod request;
mod scan;
mod wins;

pub use report::{Found, FoundPosition};
pub use request::{Asked, FindOptions, FindRequest};
