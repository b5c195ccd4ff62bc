//! The star: what a stone on a point would join, along the four lines through it.
//!
//! It sums a plane's rows along each line, weighs each sum by what a stone on the point would make on
//! that line, and clips and squares the total. So it sees threats that follow from one another. Each
//! channel reads only itself.

use kagetsu_rules::{Direction, Point, Position, Size};

use super::{
    row::{ONE, Row},
    simd::Simd,
    trunk::Plane,
};
use crate::{
    POLICY_PER_LOGIT,
    features::{PATTERN_PAIRS, THREAT_PAIRS},
};

/// The points that it reads each way along a line.
pub const REACH: usize = 3;
/// A line's sum is divided by this.
pub const LINE_DIVISOR: i32 = 2;
/// The total is clipped to this many [`ONE`]s before it is squared.
pub const CEILING: i32 = 2;
/// The pool is the sum of the outputs at the [lively](crate::features::lively) points, divided by this...
pub const POOL_DIVISOR: i32 = 8;
/// ...and clipped to this many [`ONE`]s.
pub const POOL_CEILING: i32 = 6;

/// The row of the policy's weights of the outputs.
pub const POLICY: usize = 0;
/// Where the weights start of the point's own row, its four neighbours' and its four diagonal neighbours'.
pub const RINGS: usize = POLICY + 1;
/// The rows of [`RINGS`].
pub const RING_COUNT: usize = 3;
/// Where the biases start, by both colours' threats at the point.
pub const BIASES: usize = RINGS + RING_COUNT;
/// Where the weights of a line's sum start, by both colours' patterns on that line.
pub const GATES: usize = BIASES + THREAT_PAIRS;
/// The number of rows.
pub const LEN: usize = GATES + PATTERN_PAIRS;

/// Weights are multiplied by this, so that their products with features keep eight bits.
const GAIN: i16 = 8;
/// What stands for 1 in a point's sum.
const SUM_ONE: i32 = (ONE * ONE * GAIN as i32) >> 15;
/// What stands for 1 in its output. Outputs then add up to the pool without a division.
pub(super) const OUTPUT_ONE: i32 = ONE / POOL_DIVISOR;

/// One step along each line, as a difference of point indices.
const STEPS: [isize; 4] = {
    let (mut steps, mut line, centre) = ([0; 4], 0, Size::RENJU.centre());
    while line < steps.len() {
        steps[line] = centre.step(Direction::ALL[line], 1).index() as isize - centre.index() as isize;
        line += 1;
    }
    steps
};
/// The furthest that a point reads from itself, in indices.
const SPAN: usize = REACH * STEPS[Direction::Diagonal.index()] as usize;

/// The weights, scaled for [`Simd::scale`].
#[derive(Clone, PartialEq)]
pub(super) struct Star {
    biases: Box<[Row; THREAT_PAIRS]>,
    gates: Box<[Row; PATTERN_PAIRS]>,
    rings: [Row; RING_COUNT],
    policy: Row,
}

impl Star {
    /// From the rows that begin `rows`. The policy's weights count `policy_gain` times.
    pub(super) fn new(rows: &[Row], policy_gain: i16) -> Star {
        use std::array::from_fn;
        let scaled = |row: usize, factor: i16| Row(rows[row].0.map(|weight| weight * factor));
        let bias = |weight: i16| (f32::from(weight) * SUM_ONE as f32 / ONE as f32).round() as i16;
        Star {
            biases: Box::new(from_fn(|pair| Row(rows[BIASES + pair].0.map(bias)))),
            gates: Box::new(from_fn(|pair| scaled(GATES + pair, GAIN / LINE_DIVISOR as i16))),
            rings: from_fn(|ring| scaled(RINGS + ring, GAIN)),
            policy: scaled(POLICY, policy_gain),
        }
    }

    #[inline(always)]
    pub(super) fn output<S: Simd>(
        &self,
        simd: S,
        plane: &Plane,
        position: &Position,
        point: Point,
    ) -> S::Short {
        let near: &[Row; 2 * SPAN + 1] =
            plane[point.index() - SPAN..].first_chunk().expect("the board is padded");
        let mut sum = simd.load(&self.biases[usize::from(position.packed_shapes(point).threats())]);
        let mut rings = [simd.load(&near[SPAN]), simd.splat(0), simd.splat(0)];
        let pairs = position.pattern_pairs(point);
        for direction in 0..STEPS.len() {
            let mut line = simd.splat(0);
            for distance in 1..REACH as isize + 1 {
                let offset = distance * STEPS[direction];
                line = simd.add(line, simd.load(&near[SPAN.wrapping_add_signed(offset)]));
                line = simd.add(line, simd.load(&near[SPAN.wrapping_add_signed(-offset)]));
                if distance == 1 {
                    rings[1 + direction / 2] = simd.add(rings[1 + direction / 2], line);
                }
            }
            sum = simd.add(sum, simd.scale(line, simd.load(&self.gates[usize::from(pairs[direction])])));
        }
        for (ring, weights) in rings.into_iter().zip(&self.rings) {
            sum = simd.add(sum, simd.scale(ring, simd.load(weights)));
        }
        // Held just below the ceiling, the sum has room to be raised so that `scale` squares it.
        let sum = simd.min(simd.max(sum, simd.splat(0)), simd.splat((CEILING * SUM_ONE - 1) as i16));
        simd.scale(sum, simd.mul(sum, simd.splat(((OUTPUT_ONE << 15) / (SUM_ONE * SUM_ONE)) as i16)))
    }

    /// `sum` plus the products of an `output` and the policy's weights.
    #[inline(always)]
    pub(super) fn add_policy<S: Simd>(&self, simd: S, sum: S::Wide, output: S::Short) -> S::Wide {
        simd.dot(sum, output, simd.load(&self.policy))
    }
}

/// The sums of [`Star::add_policy`] in policy points.
#[inline(always)]
pub(super) fn policy_points<S: Simd>(simd: S, sum: S::Wide) -> i32 {
    simd.total(sum) >> (OUTPUT_ONE * ONE / POLICY_PER_LOGIT).ilog2()
}

/// `pool` with one more `output` in it.
#[inline(always)]
pub(super) fn add_to_pool<S: Simd>(simd: S, pool: S::Short, output: S::Short) -> S::Short {
    simd.min(simd.add(pool, output), simd.splat((POOL_CEILING * ONE) as i16))
}
