//! The few vector operations that inference needs: on AVX-512, AVX2, NEON and WebAssembly's SIMD, and in
//! plain code, all with the same bits. The choice is made at run time, once for each [`Job`].

#![allow(unsafe_code)]

/// Marks each method `#[inline(always)]`.
macro_rules! inlined {
    ($($method:item)*) => {$(#[inline(always)] $method)*};
}

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[path = "neon.rs"]
mod quarter;
#[cfg(target_feature = "simd128")]
#[path = "simd128.rs"]
mod quarter;
#[cfg(any(all(target_arch = "aarch64", target_feature = "neon"), target_feature = "simd128"))]
mod quarters;
mod scalar;

use super::row::{CHANNELS, Row};

/// The numbers in a [`Simd::Wide`], and the pairs in a [`Row`].
pub(super) const PAIRS: usize = CHANNELS / 2;

/// Vector operations. Additions wrap.
pub(super) trait Simd: Copy {
    /// A [`Row`] of 16-bit numbers.
    type Short: Copy;
    /// Half as many 32-bit numbers.
    type Wide: Copy;

    fn load(self, row: &Row) -> Self::Short;
    fn store(self, row: &mut Row, vector: Self::Short);
    /// Starts loading a row into the cache. The address need not be valid.
    fn prefetch(self, row: *const Row);
    fn splat(self, number: i16) -> Self::Short;
    /// Elements `2 * pair` and the next of `row`, over and over.
    fn splat_pair(self, row: &Row, pair: usize) -> Self::Short;
    fn add(self, a: Self::Short, b: Self::Short) -> Self::Short;
    fn sub(self, a: Self::Short, b: Self::Short) -> Self::Short;
    fn min(self, a: Self::Short, b: Self::Short) -> Self::Short;
    fn max(self, a: Self::Short, b: Self::Short) -> Self::Short;
    /// The low 16 bits of the products.
    fn mul(self, a: Self::Short, b: Self::Short) -> Self::Short;
    /// The products over 2^15, rounded. `b` is never -2^15, whose square some instructions saturate.
    fn scale(self, a: Self::Short, b: Self::Short) -> Self::Short;
    fn zero(self) -> Self::Wide;
    fn add_wide(self, a: Self::Wide, b: Self::Wide) -> Self::Wide;
    /// `sum` plus the products, each two neighbours added.
    fn dot(self, sum: Self::Wide, a: Self::Short, b: Self::Short) -> Self::Wide;
    /// `low` and then `high`, shifted right and saturated.
    fn narrow(self, low: Self::Wide, high: Self::Wide, shift: i32) -> Self::Short;
    fn total(self, sum: Self::Wide) -> i32;

    #[inline(always)]
    fn row(self, vector: Self::Short) -> Row {
        let mut row = Row::ZERO;
        self.store(&mut row, vector);
        row
    }
}

/// Work to run on whichever instructions there are. `run` and all that it calls must be
/// `#[inline(always)]`, or it is compiled without them.
pub(super) trait Job {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Scalar,
    #[cfg(any(all(target_arch = "aarch64", target_feature = "neon"), target_feature = "simd128"))]
    Quarters,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
}

/// Instructions that this CPU has, to run the network on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Instructions);

impl Kernel {
    /// Plain code, which runs everywhere.
    pub const SCALAR: Kernel = Kernel(Instructions::Scalar);

    /// All that this CPU has, the slowest first.
    pub fn all() -> impl Iterator<Item = Kernel> {
        let found = [
            Some(Instructions::Scalar),
            #[cfg(any(all(target_arch = "aarch64", target_feature = "neon"), target_feature = "simd128"))]
            Some(Instructions::Quarters),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Instructions::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Instructions::Avx512),
        ];
        found.into_iter().flatten().map(Kernel)
    }

    /// The fastest that this CPU has.
    pub fn best() -> Kernel {
        Kernel::all().last().unwrap_or(Kernel::SCALAR)
    }

    /// `scalar`, `avx2`, `avx512`, `neon` or `simd128`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Scalar => "scalar",
            #[cfg(any(all(target_arch = "aarch64", target_feature = "neon"), target_feature = "simd128"))]
            Instructions::Quarters => quarter::NAME,
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(_) => "avx512",
        }
    }

    #[inline]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        match self.0 {
            Instructions::Scalar => scalar::run(job),
            #[cfg(any(all(target_arch = "aarch64", target_feature = "neon"), target_feature = "simd128"))]
            Instructions::Quarters => quarters::run(job),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(simd) => simd.run(job),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(simd) => simd.run(job),
        }
    }
}
