//! Drawings as files.

pub mod pdf;
pub mod png;
pub mod svg;
