//! The choice of vector instructions, made at run time.

pub use fearless_simd as simd;

/// The instructions that the hot loops may use. Every choice gives the same results.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(simd::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(simd::Neon),
}

/// Evaluates `$work` with `$simd` as the kernel's token. Whatever is `#[inline(always)]` in it is
/// compiled once for each kernel.
#[macro_export]
macro_rules! vectorised {
    ($kernel:expr, $simd:ident => $work:expr) => {
        match $kernel {
            $crate::Kernel::Portable => $crate::vectorised!(@ $crate::Kernel::baseline(), $simd => $work),
            #[cfg(target_arch = "x86_64")]
            $crate::Kernel::Avx2(token) => $crate::vectorised!(@ token, $simd => $work),
            #[cfg(target_arch = "x86_64")]
            $crate::Kernel::Avx512(token) => $crate::vectorised!(@ token, $simd => $work),
            #[cfg(target_arch = "aarch64")]
            $crate::Kernel::Neon(token) => $crate::vectorised!(@ token, $simd => $work),
        }
    };
    (@ $token:expr, $simd:ident => $work:expr) => {{
        let $simd = $token;
        $crate::simd::Simd::vectorize($simd, #[inline(always)] || $work)
    }};
}

impl Kernel {
    /// The token of the portable kernel.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn baseline() -> simd::Sse2 {
        simd::Level::baseline().as_sse2().expect("every x86-64 has SSE2")
    }

    /// The token of the portable kernel, for which vectors are plain arrays.
    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    pub fn baseline() -> simd::Fallback {
        simd::Fallback::new()
    }

    /// Lists those that this processor can run, the slowest first.
    pub fn available() -> Vec<Self> {
        let _level = simd::Level::new();
        let kernels = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            _level.as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            _level.as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            _level.as_neon().map(Self::Neon),
        ];
        kernels.into_iter().flatten().collect()
    }

    pub fn fastest() -> Self {
        Self::available().pop().unwrap_or(Self::Portable)
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Gives the kernel to use where vectors of more than 256 bits do not help.
    #[inline(always)]
    pub fn narrow(self) -> Self {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(token) => simd::Simd::level(token).as_avx2().map_or(self, Self::Avx2),
            _ => self,
        }
    }

    /// Runs plain code. The compiler vectorises whatever is `#[inline(always)]` in it for this kernel,
    /// but with AVX2 at most: given AVX-512, it turns table lookups into slow gathers.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.narrow() {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(token) => simd::Simd::vectorize(token, work),
            // Every 64-bit Arm has NEON, so the compiler uses it anyway.
            _ => work(),
        }
    }
}
