//! A fully connected layer of 32 units, and the activations.

use super::{
    row::{CHANNELS, ONE, Row},
    simd::{PAIRS, Simd},
};
use crate::features::FLAGGED_THREATS;

/// A hidden unit is clipped to this many [`ONE`]s.
pub const CEILING: i32 = 8;
/// The rows of biases that depend on the position's threats: some for Black's, then as many for White's.
pub const FLAG_ROWS: usize = 2 << FLAGGED_THREATS.len();

/// Which two of the [`FLAG_ROWS`] a position with these [`threat_flags`](crate::features::threat_flags) has.
#[inline]
pub const fn flag_rows(flags: usize) -> [usize; 2] {
    [flags % (FLAG_ROWS / 2), FLAG_ROWS / 2 + flags / (FLAG_ROWS / 2)]
}

/// The weights of `2 * N` inputs, arranged for [`Simd::dot`]: by pair of inputs and half of the
/// units, each unit's two weights.
#[derive(Clone, PartialEq)]
pub(super) struct Dense<const N: usize>(Box<[[Row; 2]; N]>);

impl<const N: usize> Dense<N> {
    /// From the rows that begin `rows`, one for each input.
    pub(super) fn new(rows: &[Row]) -> Self {
        use std::array::from_fn;
        let row =
            |pair: usize, half: usize| Row(from_fn(|at| rows[2 * pair + at % 2].0[half * PAIRS + at / 2]));
        Dense(Box::new(from_fn(|pair| from_fn(|half| row(pair, half)))))
    }

    /// The units' sums, in [`ONE`]s if `one` stands for 1 in the `inputs`. Each row of those comes with
    /// the number of inputs in it.
    #[inline(always)]
    pub(super) fn sums<S: Simd, const R: usize>(
        &self,
        simd: S,
        inputs: [(&Row, usize); R],
        one: i32,
    ) -> S::Short {
        // Two pairs at a time, since a sum has to wait for the one before it.
        let (mut sums, mut weights) = ([[simd.zero(); 2]; 2], self.0.as_chunks::<2>().0);
        for (row, count) in inputs {
            let (these, later) = weights.split_at(count / 4);
            for (four, weights) in these.iter().enumerate() {
                for pair in 0..2 {
                    let input = simd.splat_pair(row, 2 * four + pair);
                    sums[pair][0] = simd.dot(sums[pair][0], input, simd.load(&weights[pair][0]));
                    sums[pair][1] = simd.dot(sums[pair][1], input, simd.load(&weights[pair][1]));
                }
            }
            weights = later;
        }
        let [even, odd] = sums;
        simd.narrow(simd.add_wide(even[0], odd[0]), simd.add_wide(even[1], odd[1]), one.ilog2() as i32)
    }
}

/// Hidden units, with biases that depend on the position's threats.
#[derive(Clone, PartialEq)]
pub(super) struct Hidden<const N: usize> {
    dense: Dense<N>,
    biases: Box<[Row; FLAG_ROWS]>,
}

impl<const N: usize> Hidden<N> {
    /// From the rows that begin `rows`: one for each input, then the [`FLAG_ROWS`].
    pub(super) fn new(rows: &[Row]) -> Self {
        Hidden { dense: Dense::new(rows), biases: Box::new(std::array::from_fn(|row| rows[2 * N + row])) }
    }

    #[inline(always)]
    pub(super) fn units<S: Simd, const R: usize>(
        &self,
        simd: S,
        inputs: [(&Row, usize); R],
        flags: usize,
    ) -> S::Short {
        let [black, white] = flag_rows(flags);
        let bias = simd.add(simd.load(&self.biases[black]), simd.load(&self.biases[white]));
        activate(simd, self.dense.sums(simd, inputs, ONE), bias, CEILING)
    }
}

/// `row` as inputs.
#[inline(always)]
pub(super) fn whole(row: &Row) -> (&Row, usize) {
    (row, CHANNELS)
}

/// `sum` plus `bias`, clipped between 0 and `ceiling` ones. `sum` is first held where no bias can
/// make it wrap.
#[inline(always)]
pub(super) fn activate<S: Simd>(simd: S, sum: S::Short, bias: S::Short, ceiling: i32) -> S::Short {
    let sum = simd.max(simd.min(sum, simd.splat(1 << 14)), simd.splat(-(1 << 14)));
    simd.max(simd.min(simd.add(sum, bias), simd.splat((ceiling * ONE) as i16)), simd.splat(0))
}

/// The square of `sum` clipped between 0 and [`ONE`].
#[inline(always)]
pub(super) fn clipped_square<S: Simd>(simd: S, sum: S::Short) -> S::Short {
    // Held just below `ONE`, the sum has room to be raised so that `scale` squares it.
    let sum = simd.min(simd.max(sum, simd.splat(0)), simd.splat(ONE as i16 - 1));
    simd.scale(sum, simd.mul(sum, simd.splat(((1 << 15) / ONE) as i16)))
}
