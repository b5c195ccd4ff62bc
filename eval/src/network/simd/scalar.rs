//! The operations in plain code, which defines their bits.

use super::{CHANNELS, Job, PAIRS, Row, Simd};

#[derive(Clone, Copy)]
struct Scalar;

#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Scalar)
}

#[inline(always)]
fn lanes<T: Copy + Default, const N: usize>(lane: impl Fn(usize) -> T) -> [T; N] {
    let mut vector = [T::default(); N];
    (0..N).for_each(|at| vector[at] = lane(at));
    vector
}

impl Simd for Scalar {
    type Short = [i16; CHANNELS];
    type Wide = [i32; PAIRS];

    inlined! {
        fn load(self, row: &Row) -> Self::Short { row.0 }
        fn store(self, row: &mut Row, vector: Self::Short) { row.0 = vector }
        fn prefetch(self, _row: *const Row) {}
        fn splat(self, number: i16) -> Self::Short { [number; CHANNELS] }
        fn splat_pair(self, row: &Row, pair: usize) -> Self::Short { lanes(|at| row.0[2 * pair + at % 2]) }
        fn add(self, a: Self::Short, b: Self::Short) -> Self::Short { lanes(|at| a[at].wrapping_add(b[at])) }
        fn sub(self, a: Self::Short, b: Self::Short) -> Self::Short { lanes(|at| a[at].wrapping_sub(b[at])) }
        fn min(self, a: Self::Short, b: Self::Short) -> Self::Short { lanes(|at| a[at].min(b[at])) }
        fn max(self, a: Self::Short, b: Self::Short) -> Self::Short { lanes(|at| a[at].max(b[at])) }
        fn mul(self, a: Self::Short, b: Self::Short) -> Self::Short { lanes(|at| a[at].wrapping_mul(b[at])) }
        fn scale(self, a: Self::Short, b: Self::Short) -> Self::Short {
            lanes(|at| ((i32::from(a[at]) * i32::from(b[at]) + (1 << 14)) >> 15) as i16)
        }
        fn zero(self) -> Self::Wide { [0; PAIRS] }
        fn add_wide(self, a: Self::Wide, b: Self::Wide) -> Self::Wide { lanes(|at| a[at].wrapping_add(b[at])) }
        fn dot(self, sum: Self::Wide, a: Self::Short, b: Self::Short) -> Self::Wide {
            let product = |at: usize| i32::from(a[at]) * i32::from(b[at]);
            lanes(|at| sum[at].wrapping_add(product(2 * at)).wrapping_add(product(2 * at + 1)))
        }
        fn narrow(self, low: Self::Wide, high: Self::Wide, shift: i32) -> Self::Short {
            let wide = |at: usize| if at < PAIRS { low[at] } else { high[at - PAIRS] };
            lanes(|at| (wide(at) >> shift).clamp(i16::MIN.into(), i16::MAX.into()) as i16)
        }
        fn total(self, sum: Self::Wide) -> i32 { sum.into_iter().fold(0, i32::wrapping_add) }
    }
}
