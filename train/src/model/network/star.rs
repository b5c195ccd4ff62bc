//! The second layer, at the points that the value pools and at the policy's candidates.

use kagetsu_eval::{
    features,
    network::{LINE_DIVISOR, POOL_CEILING, POOL_DIVISOR, STAR_CEILING, STAR_REACH, layout},
};
use kagetsu_rules::{Point, PointSet, Position};

use super::{
    Parameters, Vector, ZEROS,
    trunk::{self, STRIDE, Trunk},
};
use crate::model::vectors::{add_products, add_scaled, clip, dot, mask, multiply, scaled};

/// One step along each line, in the order of `Direction::ALL`.
const STEPS: [usize; 4] = [1, STRIDE, STRIDE + 1, STRIDE - 1];
const LINE_SHARE: f32 = 1.0 / LINE_DIVISOR as f32;
const POOL_SHARE: f32 = 1.0 / POOL_DIVISOR as f32;

/// What was computed at one point, for the way back.
#[derive(Clone)]
#[repr(C, align(64))]
struct Pass {
    rings: [Vector; layout::RING_COUNT],
    lines: [Vector; 4],
    /// The clipped sum, whose square is the output.
    root: Vector,
    gates: [usize; 4],
    bias: usize,
    place: usize,
    pooled: bool,
}

#[derive(Clone, Default)]
pub(super) struct Star {
    /// The candidates, in their order, and then the other points that the value pools.
    passes: Vec<Pass>,
}

impl Star {
    /// Adds this layer's part to the `logits` of the `candidates`, and returns the pool.
    pub(super) fn forward(
        &mut self,
        weights: &mut Parameters,
        trunk: &Trunk,
        position: &Position,
        candidates: &[Point],
        logits: &mut [f32],
    ) -> Vector {
        let (head, lively) = (layout::HEADS[position.side().index()], features::lively(position));
        let ring_weights: [Vector; _] = [0, 1, 2].map(|ring| *weights.get(head + layout::RINGS + ring));
        let policy = *weights.get(head + layout::POLICY);
        let others = lively - candidates.iter().copied().collect::<PointSet>();
        let mut pool = ZEROS;
        self.passes.clear();
        for point in candidates.iter().copied().chain(others) {
            let place = trunk::place(point);
            let bias = head + layout::STAR_BIAS + usize::from(position.packed_shapes(point).threats());
            let gates = position.pattern_pairs(point).map(|pair| head + layout::GATES + usize::from(pair));
            let (mut rings, mut lines) = ([trunk.features[place], ZEROS, ZEROS], [ZEROS; 4]);
            let mut root = *weights.get(bias);
            for (direction, line) in lines.iter_mut().enumerate() {
                for distance in 1..STAR_REACH + 1 {
                    add_scaled(line, &trunk.features[place + distance * STEPS[direction]], LINE_SHARE);
                    add_scaled(line, &trunk.features[place - distance * STEPS[direction]], LINE_SHARE);
                    if distance == 1 {
                        add_scaled(&mut rings[1 + direction / 2], line, 1.0 / LINE_SHARE);
                    }
                }
                add_products(&mut root, line, weights.get(gates[direction]));
            }
            for (ring, weights) in rings.iter().zip(&ring_weights) {
                add_products(&mut root, ring, weights);
            }
            clip(&mut root, 0.0, STAR_CEILING as f32);

            let (mut output, pooled) = (root, lively.contains(point));
            multiply(&mut output, &root);
            add_scaled(&mut pool, &output, if pooled { POOL_SHARE } else { 0.0 });
            if let Some(logit) = logits.get_mut(self.passes.len()) {
                *logit += dot(&output, &policy);
            }
            self.passes.push(Pass { rings, lines, root, gates, bias, place, pooled });
        }
        clip(&mut pool, 0.0, POOL_CEILING as f32);
        pool
    }

    /// Follows the gradients by the unclipped pool and by the candidates' logits, into the trunk's.
    pub(super) fn backward(
        &self,
        weights: &mut Parameters,
        trunk: &mut Trunk,
        head: usize,
        by_pool: &Vector,
        by_logits: &[f32],
    ) {
        let ring_weights: [Vector; _] = [0, 1, 2].map(|ring| *weights.get(head + layout::RINGS + ring));
        let policy = *weights.get(head + layout::POLICY);
        let (mut by_ring_weights, mut by_policy) = ([ZEROS; layout::RING_COUNT], ZEROS);
        for (pass, &by_logit) in self.passes.iter().zip(by_logits.iter().chain(std::iter::repeat(&0.0))) {
            add_products(&mut by_policy, &pass.root, &scaled(&pass.root, by_logit));
            let mut by_sum = scaled(&policy, 2.0 * by_logit);
            add_scaled(&mut by_sum, by_pool, if pass.pooled { 2.0 * POOL_SHARE } else { 0.0 });
            multiply(&mut by_sum, &pass.root);
            mask(&mut by_sum, &pass.root, STAR_CEILING as f32);

            add_scaled(weights.gradient(pass.bias), &by_sum, 1.0);
            for (gradient, ring) in by_ring_weights.iter_mut().zip(&pass.rings) {
                add_products(gradient, ring, &by_sum);
            }
            add_products(&mut trunk.gradients[pass.place], &by_sum, &ring_weights[0]);
            for (direction, step) in STEPS.into_iter().enumerate() {
                add_products(weights.gradient(pass.gates[direction]), &pass.lines[direction], &by_sum);
                let mut by_far = scaled(weights.get(pass.gates[direction]), LINE_SHARE);
                multiply(&mut by_far, &by_sum);
                let mut by_next = by_far;
                add_products(&mut by_next, &by_sum, &ring_weights[1 + direction / 2]);
                for distance in 1..STAR_REACH + 1 {
                    let gradient = if distance == 1 { &by_next } else { &by_far };
                    add_scaled(&mut trunk.gradients[pass.place + distance * step], gradient, 1.0);
                    add_scaled(&mut trunk.gradients[pass.place - distance * step], gradient, 1.0);
                }
            }
        }
        for (ring, gradient) in by_ring_weights.iter().enumerate() {
            add_scaled(weights.gradient(head + layout::RINGS + ring), gradient, 1.0);
        }
        add_scaled(weights.gradient(head + layout::POLICY), &by_policy, 1.0);
    }
}
