//! Runs: the files in which tasks pass records to one another, grouped by hash bucket.

mod codec;
mod format;
mod layout;
mod reader;
mod table;
mod value;
mod writer;

pub(crate) use format::Run;
pub(crate) use layout::BucketLayout;
pub(crate) use reader::Reader;
pub(crate) use table::{DedupTable, for_each_part};
pub(crate) use value::{Record, Set, Value};
pub(crate) use writer::Writer;
