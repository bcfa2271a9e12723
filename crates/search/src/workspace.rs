use memmap2::{MmapMut, MmapOptions};

use crate::{Error, Result};

/// One thread's working memory, and the limits that keep a task inside it.
pub struct Workspace {
    /// Holds a task's output until it is written. Reused, as fresh pages are slow to fault in.
    pub(crate) arena: MmapMut,
    pub(crate) limits: Limits,
}

/// In bytes.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub table: usize,
    pub positions: usize,
    pub read_ahead: usize,
}

impl Workspace {
    /// Less works, but writes so many small runs that it crawls.
    pub const PRACTICAL_MINIMUM: u64 = 16 << 20;
    /// More gains nothing.
    pub const PRACTICAL_MAXIMUM: u64 = 96 << 20;

    pub fn new(bytes: u64) -> Result<Self> {
        let eighth = (bytes.min(1 << 30) / 8) as usize;
        let arena = huge_pages((5 * eighth).max(crate::runs::MIN_ARENA))?;
        Ok(Self { arena, limits: Limits { table: eighth, positions: eighth, read_ahead: eighth } })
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
