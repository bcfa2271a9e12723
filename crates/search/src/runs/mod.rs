//! Runs: the files in which tasks pass records to one another, grouped by hash bucket.

mod batch;
mod chance;
mod codec;
mod format;
mod layout;
mod reader;
mod segments;
mod table;
mod value;
mod writer;

use batch::Batch;
pub(crate) use batch::for_each_part;
pub(crate) use chance::{Chances, share};
pub use format::STORE_FORMAT;
pub(crate) use format::{Run, RunUpload};
pub(crate) use layout::{ALL_HASHES, BucketLayout, Span};
pub(crate) use reader::Reader;
pub(crate) use segments::Segments;
pub(crate) use table::DedupTable;
pub(crate) use value::{Set, Value, WithChance};
pub(crate) use writer::Writer;
