//! The layers that turn the points' features into a value and a policy.

use kagetsu_rules::Point;

use super::{
    BOARD_DIVISOR, CHANNELS, HIDDEN_CEILING, HIDDEN_INPUTS, ONE, POLICY_RINGS, REGION_CEILING,
    REGION_DIVISOR, REGION_KINDS, REGION_OUTPUTS, REGIONS, Row, layout,
    simd::{LANES, PARTS, Simd},
};
use crate::{POLICY_PER_LOGIT, VALUE_PER_LOGIT};

const ONE_BITS: i32 = ONE.ilog2() as i32;
const REGION_SHIFT: i32 = ONE_BITS + REGION_DIVISOR.ilog2() as i32;
/// The convolution's weights are multiplied by this, so that its products keep eight bits.
const RING_GAIN: i16 = 8;
/// What stands for 1 in the convolution's outputs.
const RING_ONE: i32 = (ONE * ONE * RING_GAIN as i32) >> 15;

/// One side's heads, with the weights arranged for [`Simd::dot`].
#[derive(Clone, PartialEq)]
pub(super) struct Head {
    rows: Box<[Row; layout::HEAD_LEN]>,
    /// By kind and pair of inputs: each output's two weights.
    region: Box<[[Row; CHANNELS / 2]; 3]>,
    /// By pair of inputs and part of the outputs: each output's two weights.
    hidden: Box<[[Row; PARTS]; HIDDEN_INPUTS / 2]>,
    rings: [Row; POLICY_RINGS.len()],
    ring_bias: Row,
}

impl Head {
    pub(super) fn new(rows: &[Row]) -> Head {
        use std::array::from_fn;
        let region = |kind: usize, output: usize, input: usize| {
            rows[layout::REGION + kind * REGION_OUTPUTS + output].0[input]
        };
        let hidden = |input: usize, output: usize| rows[layout::HIDDEN + input].0[output];
        Head {
            rows: Box::new(from_fn(|row| rows[row])),
            region: Box::new(from_fn(|kind| {
                from_fn(|pair| Row(from_fn(|at| region(kind, at / 2, 2 * pair + at % 2))))
            })),
            hidden: Box::new(from_fn(|pair| {
                from_fn(|part| Row(from_fn(|at| hidden(2 * pair + at % 2, part * LANES + at / 2))))
            })),
            rings: from_fn(|ring| Row(rows[layout::RINGS + ring].0.map(|weight| weight * RING_GAIN))),
            ring_bias: Row(rows[layout::RING_BIAS].0.map(|bias| bias / (ONE / RING_ONE) as i16)),
        }
    }

    /// The logits of the expected score and of a draw, in value points.
    #[inline(always)]
    pub(super) fn outputs<S: Simd>(&self, simd: S, regions: &[Row; REGIONS], flags: usize) -> [i32; 2] {
        let inputs = self.hidden_inputs(simd, regions);
        let mut sums = [[simd.zero(); 2]; PARTS];
        for (pair, weights) in self.hidden.iter().enumerate() {
            let input = simd.splat_pair(&inputs[pair / LANES], pair % LANES);
            for (sums, weights) in sums.iter_mut().zip(weights) {
                *sums = [
                    simd.dot(sums[0], input, simd.load(weights, 0)),
                    simd.dot(sums[1], input, simd.load(weights, 1)),
                ];
            }
        }

        let [black, white] = layout::flag_rows(flags);
        let mut totals = [simd.zero(); 2];
        for (part, [low, high]) in sums.into_iter().enumerate() {
            let bias = simd.add(simd.load(&self.rows[black], part), simd.load(&self.rows[white], part));
            let hidden = activate(simd, simd.narrow::<ONE_BITS>(low, high), bias, HIDDEN_CEILING);
            for (output, total) in totals.iter_mut().enumerate() {
                *total = simd.dot(*total, hidden, simd.load(&self.rows[layout::OUTPUT + output], part));
            }
        }
        let biases = &self.rows[layout::OUTPUT_BIAS].0;
        let points = |total: i32, bias: i16| (total / ONE + i32::from(bias)) * VALUE_PER_LOGIT / ONE;
        [points(simd.total(totals[0]), biases[0]), points(simd.total(totals[1]), biases[1])]
    }

    /// The regions' outputs summed by kind, then the board's sum, running on from row to row.
    #[inline(always)]
    fn hidden_inputs<S: Simd>(
        &self,
        simd: S,
        regions: &[Row; REGIONS],
    ) -> [Row; HIDDEN_INPUTS.div_ceil(CHANNELS)] {
        let mut vectors = [simd.splat(0); HIDDEN_INPUTS / LANES];
        for (region, kind) in regions.iter().zip(REGION_KINDS) {
            let (mut low, mut high) = (simd.zero(), simd.zero());
            for (pair, weights) in self.region[kind].iter().enumerate() {
                let input = simd.splat_pair(region, pair);
                (low, high) = (
                    simd.dot(low, input, simd.load(weights, 0)),
                    simd.dot(high, input, simd.load(weights, 1)),
                );
            }
            let bias = simd.load(&self.rows[layout::REGION_BIAS + kind], 0);
            let outputs = activate(simd, simd.narrow::<REGION_SHIFT>(low, high), bias, REGION_CEILING);
            vectors[kind] = simd.add(vectors[kind], outputs);
            for part in 0..PARTS {
                let share =
                    simd.scale(simd.load(region, part), simd.splat(((1 << 15) / BOARD_DIVISOR) as i16));
                vectors[3 + part] = simd.add(vectors[3 + part], share);
            }
        }
        let mut inputs = [Row::default(); HIDDEN_INPUTS.div_ceil(CHANNELS)];
        for (at, vector) in vectors.into_iter().enumerate() {
            simd.store(&mut inputs[at / PARTS], at % PARTS, vector);
        }
        inputs
    }

    /// The convolution's part of the policy at `point`, in policy points.
    #[inline(always)]
    pub(super) fn policy<S: Simd>(&self, simd: S, features: &[Row; Point::INDICES], point: Point) -> i32 {
        const REACH: usize = 33;
        let near: &[Row; 2 * REACH + 1] =
            features[point.index() - REACH..].first_chunk().expect("the board is padded");
        let mut total = simd.zero();
        for part in 0..PARTS {
            let mut sum = simd.load(&self.ring_bias, part);
            for (ring, weights) in POLICY_RINGS.into_iter().zip(&self.rings) {
                let mut features = simd.splat(0);
                for &offset in ring {
                    features = simd.add(features, simd.load(&near[REACH.wrapping_add_signed(offset)], part));
                }
                sum = simd.add(sum, simd.scale(features, simd.load(weights, part)));
            }
            total =
                simd.dot(total, simd.max(sum, simd.splat(0)), simd.load(&self.rows[layout::POLICY], part));
        }
        simd.total(total) >> (RING_ONE * ONE / POLICY_PER_LOGIT).ilog2()
    }
}

/// `sum` plus `bias`, clipped between 0 and `ceiling` ones. `sum` is first held where no bias can
/// make it wrap.
#[inline(always)]
fn activate<S: Simd>(simd: S, sum: S::Short, bias: S::Short, ceiling: i32) -> S::Short {
    let sum = simd.max(simd.min(sum, simd.splat(1 << 14)), simd.splat(-(1 << 14)));
    simd.max(simd.min(simd.add(sum, bias), simd.splat((ceiling * ONE) as i16)), simd.splat(0))
}
