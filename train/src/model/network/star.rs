//! The star, at the points that the value pools and at the policy's candidates.

use kagetsu_eval::{
    features,
    network::star::{
        BIASES, CEILING, GATES, LINE_DIVISOR, POLICY, POOL_CEILING, POOL_DIVISOR, REACH, RING_COUNT, RINGS,
    },
};
use kagetsu_rules::{Point, PointSet, Position};

use super::plane::{self, Parameters, Plane, STRIDE, Vector, ZEROS};
use crate::model::vectors::{add_products, add_scaled, clip, dot, mask, multiply, scaled};

/// One step along each line, in the order of `Direction::ALL`.
const STEPS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];
const LINE_SHARE: f32 = 1.0 / LINE_DIVISOR as f32;
const POOL_SHARE: f32 = 1.0 / POOL_DIVISOR as f32;

/// What was computed at one point, for the way back.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Pass {
    rings: [Vector; RING_COUNT],
    lines: [Vector; 4],
    /// The clipped sum, whose square is the output.
    root: Vector,
    pub(super) output: Vector,
    /// The gradient by the output, besides that through the pool and the policy.
    pub(super) by_output: Vector,
    gates: [usize; 4],
    bias: usize,
    pub(super) place: usize,
    pub(super) is_lively: bool,
}

#[derive(Clone, Default)]
pub(super) struct Star {
    /// The candidates, in their order, and then the other lively points.
    pub(super) passes: Vec<Pass>,
    pub(super) pool: Vector,
    /// Where the rows start that were last used, and how many times the policy's count.
    first: usize,
    policy_gain: f32,
}

impl Star {
    /// Fills `pool`, and adds this layer's part to the `logits` of the `candidates`.
    pub(super) fn forward(
        &mut self,
        weights: &mut Parameters,
        (first, policy_gain): (usize, f32),
        plane: &Plane,
        position: &Position,
        (candidates, logits): (&[Point], &mut [f32]),
    ) {
        (self.first, self.policy_gain) = (first, policy_gain);
        let ring_weights: [Vector; _] = [0, 1, 2].map(|ring| *weights.get(first + RINGS + ring));
        let (lively, policy) = (features::lively(position), scaled(weights.get(first + POLICY), policy_gain));
        let others = lively - candidates.iter().copied().collect::<PointSet>();
        let mut pool = ZEROS;
        self.passes.clear();
        for point in candidates.iter().copied().chain(others) {
            let place = plane::place(point);
            let bias = first + BIASES + usize::from(position.packed_shapes(point).threats());
            let gates = position.pattern_pairs(point).map(|pair| first + GATES + usize::from(pair));
            let (mut rings, mut lines) = ([plane.values[place], ZEROS, ZEROS], [ZEROS; 4]);
            let mut root = *weights.get(bias);
            for (direction, line) in lines.iter_mut().enumerate() {
                for distance in 1..REACH + 1 {
                    add_scaled(line, &plane.values[place + distance * STEPS[direction]], LINE_SHARE);
                    add_scaled(line, &plane.values[place - distance * STEPS[direction]], LINE_SHARE);
                    if distance == 1 {
                        add_scaled(&mut rings[1 + direction / 2], line, 1.0 / LINE_SHARE);
                    }
                }
                add_products(&mut root, line, weights.get(gates[direction]));
            }
            for (ring, weights) in rings.iter().zip(&ring_weights) {
                add_products(&mut root, ring, weights);
            }
            clip(&mut root, 0.0, CEILING as f32);

            let (mut output, is_lively) = (root, lively.contains(point));
            multiply(&mut output, &root);
            add_scaled(&mut pool, &output, if is_lively { POOL_SHARE } else { 0.0 });
            if let Some(logit) = logits.get_mut(self.passes.len()) {
                *logit += dot(&output, &policy);
            }
            self.passes.push(Pass {
                rings,
                lines,
                root,
                output,
                by_output: ZEROS,
                gates,
                bias,
                place,
                is_lively,
            });
        }
        clip(&mut pool, 0.0, POOL_CEILING as f32);
        self.pool = pool;
    }

    /// Follows the gradients by the pool, by the candidates' logits and in the passes, into the plane's.
    pub(super) fn backward(
        &self,
        weights: &mut Parameters,
        plane: &mut Plane,
        by_pool: &[f32],
        by_logits: &[f32],
    ) {
        let mut by_pool = *by_pool.first_chunk().expect("the pool is a row long");
        mask(&mut by_pool, &self.pool, POOL_CEILING as f32);
        let ring_weights: [Vector; _] = [0, 1, 2].map(|ring| *weights.get(self.first + RINGS + ring));
        let policy = scaled(weights.get(self.first + POLICY), self.policy_gain);
        let (mut by_ring_weights, mut by_policy) = ([ZEROS; RING_COUNT], ZEROS);
        for (pass, &by_logit) in self.passes.iter().zip(by_logits.iter().chain(std::iter::repeat(&0.0))) {
            add_scaled(&mut by_policy, &pass.output, by_logit);
            let mut by_sum = pass.by_output;
            add_scaled(&mut by_sum, &policy, by_logit);
            add_scaled(&mut by_sum, &by_pool, if pass.is_lively { POOL_SHARE } else { 0.0 });
            multiply(&mut by_sum, &scaled(&pass.root, 2.0));
            mask(&mut by_sum, &pass.root, CEILING as f32);

            add_scaled(weights.gradient(pass.bias), &by_sum, 1.0);
            for (gradient, ring) in by_ring_weights.iter_mut().zip(&pass.rings) {
                add_products(gradient, ring, &by_sum);
            }
            add_products(&mut plane.gradients[pass.place], &by_sum, &ring_weights[0]);
            for (direction, step) in STEPS.into_iter().enumerate() {
                add_products(weights.gradient(pass.gates[direction]), &pass.lines[direction], &by_sum);
                let mut by_far = scaled(weights.get(pass.gates[direction]), LINE_SHARE);
                multiply(&mut by_far, &by_sum);
                let mut by_next = by_far;
                add_products(&mut by_next, &by_sum, &ring_weights[1 + direction / 2]);
                for distance in 1..REACH + 1 {
                    let gradient = if distance == 1 { &by_next } else { &by_far };
                    add_scaled(&mut plane.gradients[pass.place + distance * step], gradient, 1.0);
                    add_scaled(&mut plane.gradients[pass.place - distance * step], gradient, 1.0);
                }
            }
        }
        for (ring, gradient) in by_ring_weights.iter().enumerate() {
            add_scaled(weights.gradient(self.first + RINGS + ring), gradient, 1.0);
        }
        add_scaled(weights.gradient(self.first + POLICY), &by_policy, self.policy_gain);
    }
}
