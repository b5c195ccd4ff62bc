//! The second layer: what a stone on a point would join, along the four lines through it.

use kagetsu_rules::{Direction, Point, PointSet, Position, Size};

use super::{
    LINE_DIVISOR, ONE, POOL_CEILING, POOL_DIVISOR, Row, STAR_CEILING, STAR_REACH, layout, simd::Simd,
};
use crate::{
    POLICY_PER_LOGIT,
    features::{PATTERN_PAIRS, THREAT_PAIRS},
};

/// Weights are multiplied by this, so that their products with features keep eight bits.
const GAIN: i16 = 8;
/// What stands for 1 in a point's sum.
const SUM_ONE: i32 = (ONE * ONE * GAIN as i32) >> 15;
/// What stands for 1 in its output. Outputs then add up to the pool without a division.
const OUTPUT_ONE: i32 = ONE / POOL_DIVISOR;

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
const SPAN: usize = STAR_REACH * STEPS[Direction::Diagonal.index()] as usize;

/// One side's weights, scaled for [`Simd::scale`].
#[derive(Clone, PartialEq)]
pub(super) struct Star {
    biases: Box<[Row; THREAT_PAIRS]>,
    gates: Box<[Row; PATTERN_PAIRS]>,
    rings: [Row; layout::RING_COUNT],
    policy: Row,
}

impl Star {
    /// From the rows of one side's heads.
    pub(super) fn new(rows: &[Row]) -> Star {
        use std::array::from_fn;
        let scaled = |row: usize, factor: i16| Row(rows[row].0.map(|weight| weight * factor));
        let bias = |weight: i16| (f32::from(weight) * SUM_ONE as f32 / ONE as f32).round() as i16;
        Star {
            biases: Box::new(from_fn(|pair| Row(rows[layout::STAR_BIAS + pair].0.map(bias)))),
            gates: Box::new(from_fn(|pair| scaled(layout::GATES + pair, GAIN / LINE_DIVISOR as i16))),
            rings: from_fn(|ring| scaled(layout::RINGS + ring, GAIN)),
            policy: rows[layout::POLICY],
        }
    }

    #[inline(always)]
    fn output<S: Simd>(
        &self,
        simd: S,
        features: &[Row; Point::INDICES],
        position: &Position,
        point: Point,
    ) -> S::Short {
        let near: &[Row; 2 * SPAN + 1] =
            features[point.index() - SPAN..].first_chunk().expect("the board is padded");
        let mut sum = simd.load(&self.biases[usize::from(position.packed_shapes(point).threats())]);
        let mut rings = [simd.load(&near[SPAN]), simd.splat(0), simd.splat(0)];
        let pairs = position.pattern_pairs(point);
        for direction in 0..STEPS.len() {
            let mut line = simd.splat(0);
            for distance in 1..STAR_REACH as isize + 1 {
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
        let sum = simd.min(simd.max(sum, simd.splat(0)), simd.splat((STAR_CEILING * SUM_ONE - 1) as i16));
        simd.scale(sum, simd.mul(sum, simd.splat(((OUTPUT_ONE << 15) / (SUM_ONE * SUM_ONE)) as i16)))
    }

    /// The outputs at `points`, summed for the value.
    #[inline(always)]
    pub(super) fn pool<S: Simd>(
        &self,
        simd: S,
        features: &[Row; Point::INDICES],
        position: &Position,
        points: PointSet,
    ) -> Row {
        let (mut sum, mut pool) = (simd.splat(0), Row::default());
        for point in points {
            sum = simd.add(sum, self.output(simd, features, position, point));
            sum = simd.min(sum, simd.splat((POOL_CEILING * ONE) as i16));
        }
        simd.store(&mut pool, sum);
        pool
    }

    /// This layer's part of the policy at `point`, in policy points.
    #[inline(always)]
    pub(super) fn policy<S: Simd>(
        &self,
        simd: S,
        features: &[Row; Point::INDICES],
        position: &Position,
        point: Point,
    ) -> i32 {
        let output = self.output(simd, features, position, point);
        simd.total(simd.dot(simd.zero(), output, simd.load(&self.policy)))
            >> (OUTPUT_ONE * ONE / POLICY_PER_LOGIT).ilog2()
    }
}
