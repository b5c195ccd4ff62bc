//! The operations on AVX2, where a row is two registers.

use std::arch::x86_64::*;

use super::{Job, Row, Simd};

/// Only [`Avx2::detect`] makes one, so holding one proves that the CPU has the instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

macro_rules! proved {
    ($call:expr) => {
        // SAFETY: an `Avx2` exists. Loads and stores go through references to what they touch.
        unsafe { $call }
    };
}

/// Applies an instruction to the first halves of its operands, and to the second.
macro_rules! halves {
    ($instruction:ident($($operand:expr),*)) => {
        proved!([$instruction($($operand[0]),*), $instruction($($operand[1]),*)])
    };
}

impl Avx2 {
    pub(super) fn detect() -> Option<Avx2> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2")).then_some(Avx2(()))
    }

    #[inline]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,bmi2")]
        fn enabled<J: Job>(simd: Avx2, job: J) -> J::Output {
            job.run(simd)
        }
        proved!(enabled(self, job))
    }

    #[inline(always)]
    fn pack(self, [low, high]: [__m256i; 2], shift: i32) -> __m256i {
        proved!({
            let count = _mm_cvtsi32_si128(shift);
            let packed = _mm256_packs_epi32(_mm256_sra_epi32(low, count), _mm256_sra_epi32(high, count));
            _mm256_permute4x64_epi64::<0b11_01_10_00>(packed)
        })
    }
}

impl Simd for Avx2 {
    type Short = [__m256i; 2];
    type Wide = [__m256i; 2];

    inlined! {
        fn load(self, row: &Row) -> Self::Short {
            let start = row.0.as_ptr().cast::<__m256i>();
            proved!([_mm256_load_si256(start), _mm256_load_si256(start.add(1))])
        }
        fn store(self, row: &mut Row, vector: Self::Short) {
            let start = row.0.as_mut_ptr().cast::<__m256i>();
            proved!({
                _mm256_store_si256(start, vector[0]);
                _mm256_store_si256(start.add(1), vector[1]);
            })
        }
        fn prefetch(self, row: *const Row) { proved!(_mm_prefetch::<_MM_HINT_T0>(row.cast())) }
        fn splat(self, number: i16) -> Self::Short { proved!([_mm256_set1_epi16(number); 2]) }
        fn splat_pair(self, row: &Row, pair: usize) -> Self::Short {
            proved!([_mm256_set1_epi32(row.0.as_chunks::<2>().0[pair].as_ptr().cast::<i32>().read()); 2])
        }
        fn add(self, a: Self::Short, b: Self::Short) -> Self::Short { halves!(_mm256_add_epi16(a, b)) }
        fn sub(self, a: Self::Short, b: Self::Short) -> Self::Short { halves!(_mm256_sub_epi16(a, b)) }
        fn min(self, a: Self::Short, b: Self::Short) -> Self::Short { halves!(_mm256_min_epi16(a, b)) }
        fn max(self, a: Self::Short, b: Self::Short) -> Self::Short { halves!(_mm256_max_epi16(a, b)) }
        fn mul(self, a: Self::Short, b: Self::Short) -> Self::Short { halves!(_mm256_mullo_epi16(a, b)) }
        fn scale(self, a: Self::Short, b: Self::Short) -> Self::Short { halves!(_mm256_mulhrs_epi16(a, b)) }
        fn zero(self) -> Self::Wide { self.splat(0) }
        fn add_wide(self, a: Self::Wide, b: Self::Wide) -> Self::Wide { halves!(_mm256_add_epi32(a, b)) }
        fn dot(self, sum: Self::Wide, a: Self::Short, b: Self::Short) -> Self::Wide {
            let products = halves!(_mm256_madd_epi16(a, b));
            halves!(_mm256_add_epi32(sum, products))
        }
        fn narrow(self, low: Self::Wide, high: Self::Wide, shift: i32) -> Self::Short {
            [self.pack(low, shift), self.pack(high, shift)]
        }
        fn total(self, sum: Self::Wide) -> i32 {
            proved!({
                let eight = _mm256_add_epi32(sum[0], sum[1]);
                let four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
                let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
                _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
            })
        }
    }
}
