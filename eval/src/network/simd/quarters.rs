//! The operations on 128-bit vectors, where a row is four registers. NEON and WebAssembly's SIMD each
//! supply the operations on one register. Both are chosen when the program is built.

use std::array;

use super::{Job, Row, Simd, quarter};

#[derive(Clone, Copy)]
struct Quarters;

#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Quarters)
}

/// Applies an operation to each quarter of its operands.
macro_rules! quarters {
    ($operation:ident($($operand:expr),*)) => {[
        quarter::$operation($($operand[0]),*),
        quarter::$operation($($operand[1]),*),
        quarter::$operation($($operand[2]),*),
        quarter::$operation($($operand[3]),*),
    ]};
}

impl Simd for Quarters {
    type Short = [quarter::Short; 4];
    type Wide = [quarter::Wide; 4];

    inlined! {
        fn load(self, row: &Row) -> Self::Short { array::from_fn(|at| quarter::load(&row.0.as_chunks().0[at])) }
        fn store(self, row: &mut Row, vector: Self::Short) {
            (0..4).for_each(|at| quarter::store(&mut row.0.as_chunks_mut().0[at], vector[at]));
        }
        fn prefetch(self, _row: *const Row) {}
        fn splat(self, number: i16) -> Self::Short { [quarter::splat_pair([number; 2]); 4] }
        fn splat_pair(self, row: &Row, pair: usize) -> Self::Short {
            [quarter::splat_pair(row.0.as_chunks().0[pair]); 4]
        }
        fn add(self, a: Self::Short, b: Self::Short) -> Self::Short { quarters!(add(a, b)) }
        fn sub(self, a: Self::Short, b: Self::Short) -> Self::Short { quarters!(sub(a, b)) }
        fn min(self, a: Self::Short, b: Self::Short) -> Self::Short { quarters!(min(a, b)) }
        fn max(self, a: Self::Short, b: Self::Short) -> Self::Short { quarters!(max(a, b)) }
        fn mul(self, a: Self::Short, b: Self::Short) -> Self::Short { quarters!(mul(a, b)) }
        fn scale(self, a: Self::Short, b: Self::Short) -> Self::Short { quarters!(scale(a, b)) }
        fn zero(self) -> Self::Wide { [quarter::zero(); 4] }
        fn add_wide(self, a: Self::Wide, b: Self::Wide) -> Self::Wide { quarters!(add_wide(a, b)) }
        fn dot(self, sum: Self::Wide, a: Self::Short, b: Self::Short) -> Self::Wide {
            self.add_wide(sum, quarters!(dot(a, b)))
        }
        fn narrow(self, low: Self::Wide, high: Self::Wide, shift: i32) -> Self::Short {
            let (first, second) = ([low[0], low[2], high[0], high[2]], [low[1], low[3], high[1], high[3]]);
            quarters!(narrow(first, second, [shift; 4]))
        }
        fn total(self, [a, b, c, d]: Self::Wide) -> i32 {
            quarter::total(quarter::add_wide(quarter::add_wide(a, b), quarter::add_wide(c, d)))
        }
    }
}
