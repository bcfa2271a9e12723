use std::sync::Arc;

use memmap2::{MmapMut, MmapOptions};

use crate::{Error, Page, Pool, Result};

/// One thread's share of the memory cap.
pub struct Workspace {
    /// Memory for a task's output until it is written. It is reused from task to task, as fresh
    /// pages are slow to fault in.
    pub pool: Arc<Pool>,
    /// The most pages of the pool that a task may hold.
    pub pages: usize,
    /// The bytes that a task may allocate besides.
    pub heap_bytes: usize,
}

impl Workspace {
    /// A smaller workspace works, but its tasks write so many small objects that they crawl.
    pub const PRACTICAL_MINIMUM: u64 = 16 << 20;
    /// With a store on this machine, a larger workspace gains nothing.
    pub const PRACTICAL_MAXIMUM: u64 = 96 << 20;
    /// No workspace has fewer pages than this, however small.
    pub const MIN_PAGES: usize = 80;

    /// Makes one with a pool of its own.
    pub fn new(bytes: u64) -> Result<Self> {
        Ok(Self::in_pool(Pool::new(Self::pages_in(bytes))?.into(), bytes))
    }

    pub(crate) fn in_pool(pool: Arc<Pool>, bytes: u64) -> Self {
        Self { pool, pages: Self::pages_in(bytes), heap_bytes: 3 * eighth(bytes) }
    }

    pub(crate) fn pages_in(bytes: u64) -> usize {
        (5 * eighth(bytes) / Page::SIZE).max(Self::MIN_PAGES)
    }
}

fn eighth(bytes: u64) -> usize {
    (bytes.min(1 << 30) / 8) as usize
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
