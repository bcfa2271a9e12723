//! The clients' service only grows, so that a client of the first release works with every later one.
//!
//! `release-1/` has that release's `jobs.proto`. Never edit it.

mod edits;
mod promises;

use std::path::{Path, PathBuf};

use protox::Compiler;
use protox::prost_reflect::DescriptorPool;

const FILE: &str = "hiptrix/v1/jobs.proto";

fn released_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility/release-1")
}

fn compile(folder: &Path) -> DescriptorPool {
    Compiler::new([folder]).unwrap().open_files([FILE]).unwrap().descriptor_pool()
}

#[test]
fn the_contract_keeps_every_promise_of_the_first_release() {
    // The drift test proves that these descriptors are those of `proto/`.
    let current = DescriptorPool::decode(hiptrix_wire::DESCRIPTORS).unwrap();
    let broken = promises::broken(&compile(&released_folder()), &current);
    assert!(broken.is_empty(), "these were removed or changed:\n{}", broken.join("\n"));
}
