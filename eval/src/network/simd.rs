//! The few vector operations that inference needs: on AVX2, and in plain code that gives the same
//! bits. The choice is made at run time, once for each [`Job`].

#![allow(unsafe_code)]

use super::{CHANNELS, Row};

/// The 16-bit numbers in one vector.
pub(super) const LANES: usize = 16;
/// The vectors in one [`Row`].
pub(super) const PARTS: usize = CHANNELS / LANES;

/// Vector operations. Additions wrap.
pub(super) trait Simd: Copy {
    /// Sixteen 16-bit numbers.
    type Short: Copy;
    /// Eight 32-bit numbers.
    type Wide: Copy;

    fn load(self, row: &Row, part: usize) -> Self::Short;
    fn store(self, row: &mut Row, part: usize, vector: Self::Short);
    fn splat(self, number: i16) -> Self::Short;
    /// Elements `2 * pair` and the next of `row`, eight times over.
    fn splat_pair(self, row: &Row, pair: usize) -> Self::Short;
    fn add(self, a: Self::Short, b: Self::Short) -> Self::Short;
    fn sub(self, a: Self::Short, b: Self::Short) -> Self::Short;
    fn min(self, a: Self::Short, b: Self::Short) -> Self::Short;
    fn max(self, a: Self::Short, b: Self::Short) -> Self::Short;
    /// The products over 2^15, rounded.
    fn scale(self, a: Self::Short, b: Self::Short) -> Self::Short;
    fn zero(self) -> Self::Wide;
    /// `sum` plus the products, each two neighbours added.
    fn dot(self, sum: Self::Wide, a: Self::Short, b: Self::Short) -> Self::Wide;
    /// `low` and then `high`, shifted right and saturated.
    fn narrow<const SHIFT: i32>(self, low: Self::Wide, high: Self::Wide) -> Self::Short;
    fn total(self, sum: Self::Wide) -> i32;
}

/// Work to run on whichever instructions there are. `run` and all that it calls must be
/// `#[inline(always)]`, or it is compiled without them.
pub(super) trait Job {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// The instructions that run the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel {
    /// True only if the CPU has said so.
    avx2: bool,
}

impl Kernel {
    /// Plain code, which runs everywhere.
    pub const SCALAR: Kernel = Kernel { avx2: false };

    /// The fastest that this CPU has.
    pub fn best() -> Kernel {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") {
            return Kernel { avx2: true };
        }
        Kernel::SCALAR
    }

    #[inline]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `Kernel::best` has found both features.
            return unsafe { avx2::run(job) };
        }
        run_scalar(job)
    }
}

#[inline(never)]
fn run_scalar<J: Job>(job: J) -> J::Output {
    job.run(Scalar)
}

#[derive(Clone, Copy)]
struct Scalar;

#[inline(always)]
fn lanes<T: Copy + Default, const N: usize>(lane: impl Fn(usize) -> T) -> [T; N] {
    let mut vector = [T::default(); N];
    (0..N).for_each(|at| vector[at] = lane(at));
    vector
}

/// Marks each method `#[inline(always)]`.
macro_rules! inlined {
    ($($method:item)*) => {$(#[inline(always)] $method)*};
}

impl Simd for Scalar {
    type Short = [i16; LANES];
    type Wide = [i32; LANES / 2];

    inlined! {
        fn load(self, row: &Row, part: usize) -> Self::Short { row.0.as_chunks().0[part] }
        fn store(self, row: &mut Row, part: usize, vector: Self::Short) { row.0.as_chunks_mut().0[part] = vector }
        fn splat(self, number: i16) -> Self::Short { [number; LANES] }
        fn splat_pair(self, row: &Row, pair: usize) -> Self::Short { lanes(|at| row.0[2 * pair + at % 2]) }
        fn add(self, a: Self::Short, b: Self::Short) -> Self::Short { lanes(|at| a[at].wrapping_add(b[at])) }
        fn sub(self, a: Self::Short, b: Self::Short) -> Self::Short { lanes(|at| a[at].wrapping_sub(b[at])) }
        fn min(self, a: Self::Short, b: Self::Short) -> Self::Short { lanes(|at| a[at].min(b[at])) }
        fn max(self, a: Self::Short, b: Self::Short) -> Self::Short { lanes(|at| a[at].max(b[at])) }
        fn scale(self, a: Self::Short, b: Self::Short) -> Self::Short {
            lanes(|at| ((i32::from(a[at]) * i32::from(b[at]) + (1 << 14)) >> 15) as i16)
        }
        fn zero(self) -> Self::Wide { [0; LANES / 2] }
        fn dot(self, sum: Self::Wide, a: Self::Short, b: Self::Short) -> Self::Wide {
            let product = |at: usize| i32::from(a[at]) * i32::from(b[at]);
            lanes(|at| sum[at].wrapping_add(product(2 * at)).wrapping_add(product(2 * at + 1)))
        }
        fn narrow<const SHIFT: i32>(self, low: Self::Wide, high: Self::Wide) -> Self::Short {
            lanes(|at| ([low, high][at / 8][at % 8] >> SHIFT).clamp(i16::MIN.into(), i16::MAX.into()) as i16)
        }
        fn total(self, sum: Self::Wide) -> i32 { sum.into_iter().fold(0, i32::wrapping_add) }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Job, LANES, Row, Simd};

    /// Only [`run`] makes one, so holding one proves that the CPU has AVX2.
    #[derive(Clone, Copy)]
    struct Avx2(());

    #[target_feature(enable = "avx2,bmi2")]
    pub(super) fn run<J: Job>(job: J) -> J::Output {
        job.run(Avx2(()))
    }

    macro_rules! avx2 {
        ($call:expr) => {
            // SAFETY: an `Avx2` exists. Loads and stores go through references to whole vectors.
            unsafe { $call }
        };
    }

    impl Simd for Avx2 {
        type Short = __m256i;
        type Wide = __m256i;

        inlined! {
            fn load(self, row: &Row, part: usize) -> __m256i {
                avx2!(_mm256_loadu_si256(row.0.as_chunks::<LANES>().0[part].as_ptr().cast()))
            }
            fn store(self, row: &mut Row, part: usize, vector: __m256i) {
                avx2!(_mm256_storeu_si256(row.0.as_chunks_mut::<LANES>().0[part].as_mut_ptr().cast(), vector))
            }
            fn splat(self, number: i16) -> __m256i { avx2!(_mm256_set1_epi16(number)) }
            fn splat_pair(self, row: &Row, pair: usize) -> __m256i {
                avx2!(_mm256_set1_epi32(row.0.as_chunks::<2>().0[pair].as_ptr().cast::<i32>().read_unaligned()))
            }
            fn add(self, a: __m256i, b: __m256i) -> __m256i { avx2!(_mm256_add_epi16(a, b)) }
            fn sub(self, a: __m256i, b: __m256i) -> __m256i { avx2!(_mm256_sub_epi16(a, b)) }
            fn min(self, a: __m256i, b: __m256i) -> __m256i { avx2!(_mm256_min_epi16(a, b)) }
            fn max(self, a: __m256i, b: __m256i) -> __m256i { avx2!(_mm256_max_epi16(a, b)) }
            fn scale(self, a: __m256i, b: __m256i) -> __m256i { avx2!(_mm256_mulhrs_epi16(a, b)) }
            fn zero(self) -> __m256i { avx2!(_mm256_setzero_si256()) }
            fn dot(self, sum: __m256i, a: __m256i, b: __m256i) -> __m256i {
                avx2!(_mm256_add_epi32(sum, _mm256_madd_epi16(a, b)))
            }
            fn narrow<const SHIFT: i32>(self, low: __m256i, high: __m256i) -> __m256i {
                avx2!(_mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi32(
                    _mm256_srai_epi32::<SHIFT>(low),
                    _mm256_srai_epi32::<SHIFT>(high),
                )))
            }
            fn total(self, sum: __m256i) -> i32 {
                avx2!({
                    let four = _mm_add_epi32(_mm256_castsi256_si128(sum), _mm256_extracti128_si256::<1>(sum));
                    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
                    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
                })
            }
        }
    }
}
