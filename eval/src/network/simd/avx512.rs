//! The operations on AVX-512, where a row is one register.

use std::arch::x86_64::*;

use super::{Job, Row, Simd};

/// Only [`Avx512::detect`] makes one, so holding one proves that the CPU has the instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx512(());

macro_rules! proved {
    ($call:expr) => {
        // SAFETY: an `Avx512` exists. Loads and stores go through references to what they touch.
        unsafe { $call }
    };
}

impl Avx512 {
    /// VBMI2 is not used. Asking for it leaves out the first CPUs with AVX-512, which slow their
    /// clock for it.
    pub(super) fn detect() -> Option<Avx512> {
        let found = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("bmi2");
        found.then_some(Avx512(()))
    }

    #[inline]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx512bw,avx512vl,avx512vnni,bmi2")]
        fn enabled<J: Job>(simd: Avx512, job: J) -> J::Output {
            job.run(simd)
        }
        proved!(enabled(self, job))
    }
}

impl Simd for Avx512 {
    type Short = __m512i;
    type Wide = __m512i;

    inlined! {
        fn load(self, row: &Row) -> __m512i { proved!(_mm512_load_si512(row.0.as_ptr().cast())) }
        fn store(self, row: &mut Row, vector: __m512i) { proved!(_mm512_store_si512(row.0.as_mut_ptr().cast(), vector)) }
        fn prefetch(self, row: *const Row) { proved!(_mm_prefetch::<_MM_HINT_T0>(row.cast())) }
        fn splat(self, number: i16) -> __m512i { proved!(_mm512_set1_epi16(number)) }
        fn splat_pair(self, row: &Row, pair: usize) -> __m512i {
            proved!(_mm512_set1_epi32(row.0.as_chunks::<2>().0[pair].as_ptr().cast::<i32>().read()))
        }
        fn add(self, a: __m512i, b: __m512i) -> __m512i { proved!(_mm512_add_epi16(a, b)) }
        fn sub(self, a: __m512i, b: __m512i) -> __m512i { proved!(_mm512_sub_epi16(a, b)) }
        fn min(self, a: __m512i, b: __m512i) -> __m512i { proved!(_mm512_min_epi16(a, b)) }
        fn max(self, a: __m512i, b: __m512i) -> __m512i { proved!(_mm512_max_epi16(a, b)) }
        fn mul(self, a: __m512i, b: __m512i) -> __m512i { proved!(_mm512_mullo_epi16(a, b)) }
        fn scale(self, a: __m512i, b: __m512i) -> __m512i { proved!(_mm512_mulhrs_epi16(a, b)) }
        fn zero(self) -> __m512i { self.splat(0) }
        fn add_wide(self, a: __m512i, b: __m512i) -> __m512i { proved!(_mm512_add_epi32(a, b)) }
        fn dot(self, sum: __m512i, a: __m512i, b: __m512i) -> __m512i { proved!(_mm512_dpwssd_epi32(sum, a, b)) }
        fn narrow(self, low: __m512i, high: __m512i, shift: i32) -> __m512i {
            proved!({
                let count = _mm_cvtsi32_si128(shift);
                let packed = _mm512_packs_epi32(_mm512_sra_epi32(low, count), _mm512_sra_epi32(high, count));
                _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed)
            })
        }
        fn total(self, sum: __m512i) -> i32 { proved!(_mm512_reduce_add_epi32(sum)) }
    }
}
