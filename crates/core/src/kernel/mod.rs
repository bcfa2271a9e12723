//! The choice between vector and portable code. All of this crate's `unsafe` is in this module.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;

/// The instructions that the hot loops may use. Every choice gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Kernel {
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(cpu) = Avx2::detect() {
            return Self::Avx2(cpu);
        }
        Self::Portable
    }

    pub fn name(self) -> &'static str {
        if self == Self::Portable { "portable" } else { "AVX2" }
    }

    /// Runs `work`. Whatever is `#[inline(always)]` in it is compiled for this kernel.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Self::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => cpu.run(work),
        }
    }
}

/// Asks for `items[index]` to be brought into cache: the nearest, if it is needed `AT_ONCE`.
/// An index past the end is harmless.
#[inline(always)]
pub fn prefetch<const AT_ONCE: bool, T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch never faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
        match AT_ONCE {
            true => _mm_prefetch::<_MM_HINT_T0>(_address.cast()),
            false => _mm_prefetch::<_MM_HINT_T1>(_address.cast()),
        }
    }
}
