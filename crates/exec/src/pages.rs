//! Small pages of one large mapping, which pass from owner to owner without being copied.
//!
//! A task appends to thousands of pages at once, so a page is one word: the address of its first
//! free byte. That takes `unsafe`, and all of it is in this file.
#![allow(unsafe_code)]

use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut, Range};
use std::ptr::NonNull;
use std::sync::Arc;

use memmap2::MmapMut;
use parking_lot::Mutex;

use crate::{Result, huge_pages};

const SIZE: usize = 2048;

/// The only handle to `SIZE` aligned bytes of a [`Pool`], or [`Page::none`].
pub struct Page(NonNull<u8>);

// SAFETY: a page owns its bytes, as a `Box` does, and changes them only through `&mut self`.
unsafe impl Send for Page {}
// SAFETY: as for `Send`.
unsafe impl Sync for Page {}

#[repr(align(2048))]
struct Aligned([u8; SIZE]);

const _: () = assert!(align_of::<Aligned>() == SIZE);

static BLANK: Aligned = Aligned([0; SIZE]);

impl Page {
    pub const SIZE: usize = SIZE;

    /// Stands for no page. It looks full, so that one test finds both cases.
    pub fn none() -> Self {
        // SAFETY: the offset is that of the array's last byte.
        Self(unsafe { NonNull::from(&BLANK.0).cast::<u8>().add(SIZE - 1) })
    }

    pub fn is_none(&self) -> bool {
        self.start().as_ptr().cast_const() == BLANK.0.as_ptr()
    }

    /// The bytes that have been appended.
    #[inline(always)]
    pub fn used(&self) -> usize {
        self.0.addr().get() % SIZE
    }

    /// The whole page, with whatever an earlier owner left in the unused part.
    #[inline(always)]
    pub fn bytes(&self) -> &[u8; SIZE] {
        // SAFETY: the bytes are initialised, and stay mapped while any page is out of the pool.
        unsafe { self.start().cast().as_ref() }
    }

    /// The whole page, for an owner that keeps its own account of what is used.
    pub fn bytes_mut(&mut self) -> &mut [u8; SIZE] {
        assert!(!self.is_none());
        // SAFETY: as for `bytes`, and no other page has these bytes.
        unsafe { self.start().cast().as_mut() }
    }

    /// Appends the first `width` of `bytes`, unless the page lacks the room for all of them.
    #[inline(always)]
    pub fn append<const N: usize>(&mut self, bytes: [u8; N], width: usize) -> bool {
        const { assert!(N > 0) };
        if self.used() + N >= SIZE {
            return false;
        }
        // SAFETY: the write and the new address are within the page. The blank page, being full,
        // never comes here.
        unsafe {
            self.0.cast::<[u8; N]>().write(bytes);
            // The hardware cannot follow a thousand streams.
            prefetch(self.0.as_ptr().wrapping_add(64));
            self.0 = self.0.add(width.min(N));
        }
        true
    }

    /// Asks for its first so many bytes to be brought into cache.
    #[inline(always)]
    pub fn prefetch(&self, bytes: usize) {
        self.bytes()[..bytes].chunks(64).for_each(|line| prefetch(line.as_ptr()));
    }

    #[inline(always)]
    fn start(&self) -> NonNull<u8> {
        // SAFETY: the address is never outside its page.
        unsafe { self.0.sub(self.used()) }
    }
}

/// Asks for an address to be brought into cache. Any address is harmless.
#[inline(always)]
pub fn prefetch<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch never faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}

/// Lends pages. It has as many as the threads' workspaces and the store's shelf may hold together,
/// and so never runs dry: a task keeps within `Workspace::pages`, and the store within its shelf's room.
pub struct Pool {
    memory: ManuallyDrop<MmapMut>,
    stock: Mutex<Stock>,
}

struct Stock {
    /// A stack, so that the pages just read are the next written, while they are still in cache.
    returned: Vec<Page>,
    /// So many pages have ever been lent. The rest are untouched, and cost no memory.
    touched: usize,
    /// The address of the mapping.
    first: Page,
}

impl Pool {
    pub fn new(pages: usize) -> Result<Self> {
        let mut memory = huge_pages(pages.max(1) * SIZE)?;
        let first = Page(NonNull::from(&mut memory[..]).cast());
        assert_eq!(first.used(), 0, "a mapping is aligned to the system's larger pages");
        let stock = Mutex::new(Stock { returned: Vec::new(), touched: 0, first });
        Ok(Self { memory: ManuallyDrop::new(memory), stock })
    }

    /// Adds so many empty pages to `pages`.
    pub fn lend(&self, count: usize, pages: &mut Vec<Page>) {
        let Stock { returned, touched, first } = &mut *self.stock.lock();
        let reused = count.min(returned.len());
        let fresh = *touched..*touched + count - reused;
        assert!(fresh.end <= self.memory.len() / SIZE, "the pool has run dry");
        *touched = fresh.end;
        // SAFETY: these pages are within the mapping, and have never been lent.
        pages.extend(fresh.rev().map(|number| Page(unsafe { first.0.add(number * SIZE) })));
        pages.extend(returned.drain(returned.len() - reused..));
    }

    pub fn take_back(&self, pages: impl IntoIterator<Item = Page>) {
        let Stock { returned, first, .. } = &mut *self.stock.lock();
        for page in pages {
            let offset = page.0.addr().get().wrapping_sub(first.0.addr().get());
            assert!(offset < self.memory.len(), "the page is not this pool's");
            returned.push(Page(page.start()));
        }
    }
}

impl Drop for Pool {
    /// If a page is still out, the memory is leaked, so that the page stays valid.
    fn drop(&mut self) {
        let stock = self.stock.get_mut();
        if stock.returned.len() == stock.touched {
            // SAFETY: the mapping is not used again, and no page points into it but those dropped here.
            unsafe { ManuallyDrop::drop(&mut self.memory) }
        }
    }
}

/// The only handle to a part of a mapping, which is aligned as transfers to a disk must be.
pub(crate) struct Buffer {
    bytes: NonNull<[u8]>,
    _mapping: Arc<MmapMut>,
}

// SAFETY: as for a page.
unsafe impl Send for Buffer {}

impl Buffer {
    pub const SIZE: usize = 32 << 10;

    /// Cuts one huge page up, because the system then has far less to do for each transfer.
    pub fn many() -> Result<Vec<Self>> {
        let mut mapping = huge_pages(2 << 20)?;
        let parts = Vec::from_iter(mapping.chunks_exact_mut(Self::SIZE).map(NonNull::from));
        let mapping = Arc::new(mapping);
        Ok(parts.into_iter().map(|bytes| Self { bytes, _mapping: mapping.clone() }).collect())
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: the buffer keeps its mapping alive, and nothing else refers to these bytes.
        unsafe { self.bytes.as_ref() }
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: as for `deref`.
        unsafe { self.bytes.as_mut() }
    }
}

/// Makes the allocator give large blocks back as soon as they are freed. The GNU one otherwise keeps
/// tens of megabytes for reuse, which is quicker, but more than a small cap can spare.
pub fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this only sets a threshold of the allocator, which takes its own lock to do so.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}

/// Each page or buffer of `size` bytes that `range` touches, with the part of it that is touched.
#[inline]
pub(crate) fn touched(
    size: usize,
    Range { start, end }: Range<usize>,
) -> impl Iterator<Item = (usize, Range<usize>)> {
    let units = if start < end { start / size..end.div_ceil(size) } else { 0..0 };
    units.map(move |unit| {
        let base = unit * size;
        (unit, start.max(base) - base..end.min(base + size) - base)
    })
}
