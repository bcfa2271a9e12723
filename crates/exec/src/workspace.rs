use memmap2::{MmapMut, MmapOptions};

use crate::{Error, Result};

/// One thread's share of the memory cap.
pub struct Workspace {
    /// Memory for a task's output until it is written. It is reused from task to task, as fresh
    /// pages are slow to fault in.
    pub arena: MmapMut,
    /// The bytes that a task may allocate besides.
    pub heap_bytes: usize,
}

impl Workspace {
    /// A smaller workspace works, but its tasks write so many small objects that they crawl.
    pub const PRACTICAL_MINIMUM: u64 = 16 << 20;
    /// A larger workspace gains nothing.
    pub const PRACTICAL_MAXIMUM: u64 = 96 << 20;
    /// No arena has fewer bytes than this, however small the workspace.
    pub const MIN_ARENA: usize = 80 << 10;

    pub fn new(bytes: u64) -> Result<Self> {
        let eighth = (bytes.min(1 << 30) / 8) as usize;
        let arena = huge_pages((5 * eighth).max(Self::MIN_ARENA))?;
        Ok(Self { arena, heap_bytes: 3 * eighth })
    }
}

/// Zeroed memory that becomes resident only as it is touched.
pub fn huge_pages(bytes: usize) -> Result<MmapMut> {
    let map = MmapOptions::new().len(bytes).no_reserve_swap().map_anon();
    let map = map.map_err(|cause| Error::io(format!("reserve {bytes} bytes of memory"), cause))?;
    // Only a hint, which kernels without huge pages refuse.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}
