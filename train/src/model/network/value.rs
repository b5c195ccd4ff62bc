//! The value's two small layers.

use kagetsu_eval::network::{
    BOARD_DIVISOR, CHANNELS, HIDDEN_CEILING, HIDDEN_INPUTS, POOL_CEILING, REGION_CEILING, REGION_DIVISOR,
    REGION_KINDS, REGION_OUTPUTS, REGIONS, layout, outputs,
};

use super::{Parameters, Vector, ZEROS};
use crate::model::vectors::{add_scaled, clip, dot, mask};

/// Where the board's sum starts among the hidden layer's inputs, and where the pool does.
const BOARD_INPUTS: usize = POOL_INPUTS - CHANNELS;
const POOL_INPUTS: usize = HIDDEN_INPUTS - CHANNELS;

/// What the layers computed for one position.
pub(super) struct Value {
    /// By [`outputs`].
    pub(super) logits: [f32; outputs::COUNT],
    head: usize,
    regions: [Vector; REGIONS],
    region_outputs: [Vector; REGIONS],
    pool: Vector,
    inputs: [f32; HIDDEN_INPUTS],
    hidden: Vector,
    flag_rows: [usize; 2],
}

impl Value {
    pub(super) fn forward(
        weights: &mut Parameters,
        head: usize,
        regions: [Vector; REGIONS],
        pool: Vector,
        flags: usize,
    ) -> Value {
        let (mut region_outputs, mut inputs) = ([ZEROS; REGIONS], [0.0; HIDDEN_INPUTS]);
        for ((sums, outputs), kind) in regions.iter().zip(&mut region_outputs).zip(REGION_KINDS) {
            *outputs = *weights.get(head + layout::REGION_BIAS + kind);
            for (unit, output) in (kind * REGION_OUTPUTS..).zip(&mut outputs[..REGION_OUTPUTS]) {
                *output += dot(weights.get(head + layout::REGION + unit), sums) / REGION_DIVISOR as f32;
                *output = output.clamp(0.0, REGION_CEILING as f32);
                inputs[unit] += *output;
            }
            (0..CHANNELS).for_each(|at| inputs[BOARD_INPUTS + at] += sums[at] / BOARD_DIVISOR as f32);
        }
        inputs[POOL_INPUTS..].copy_from_slice(&pool);

        let (mut hidden, flag_rows) = (ZEROS, layout::flag_rows(flags));
        for row in flag_rows {
            add_scaled(&mut hidden, weights.get(head + row), 1.0);
        }
        for (row, &input) in (head + layout::HIDDEN..).zip(&inputs) {
            add_scaled(&mut hidden, weights.get(row), input);
        }
        clip(&mut hidden, 0.0, HIDDEN_CEILING as f32);
        let logits = std::array::from_fn(|output| {
            weights.get(head + layout::OUTPUT_BIAS)[output]
                + dot(weights.get(head + layout::OUTPUT + output), &hidden)
        });
        Value { logits, head, regions, region_outputs, pool, inputs, hidden, flag_rows }
    }

    /// The gradients by the regions' sums and by the unclipped pool, given that by the logits.
    pub(super) fn backward(
        &self,
        weights: &mut Parameters,
        by_logits: [f32; outputs::COUNT],
    ) -> ([Vector; REGIONS], Vector) {
        let (head, mut by_hidden) = (self.head, ZEROS);
        for (output, gradient) in by_logits.into_iter().enumerate() {
            weights.gradient(head + layout::OUTPUT_BIAS)[output] += gradient;
            add_scaled(weights.gradient(head + layout::OUTPUT + output), &self.hidden, gradient);
            add_scaled(&mut by_hidden, weights.get(head + layout::OUTPUT + output), gradient);
        }
        mask(&mut by_hidden, &self.hidden, HIDDEN_CEILING as f32);
        for row in self.flag_rows {
            add_scaled(weights.gradient(head + row), &by_hidden, 1.0);
        }
        let mut by_inputs = [0.0; HIDDEN_INPUTS];
        for (input, by_input) in by_inputs.iter_mut().enumerate() {
            add_scaled(weights.gradient(head + layout::HIDDEN + input), &by_hidden, self.inputs[input]);
            *by_input = dot(weights.get(head + layout::HIDDEN + input), &by_hidden);
        }
        let mut by_pool: Vector = std::array::from_fn(|at| by_inputs[POOL_INPUTS + at]);
        mask(&mut by_pool, &self.pool, POOL_CEILING as f32);

        let mut by_regions = [ZEROS; REGIONS];
        for (region, (by_sums, kind)) in by_regions.iter_mut().zip(REGION_KINDS).enumerate() {
            (0..CHANNELS).for_each(|at| by_sums[at] = by_inputs[BOARD_INPUTS + at] / BOARD_DIVISOR as f32);
            for (output, &value) in self.region_outputs[region][..REGION_OUTPUTS].iter().enumerate() {
                if value > 0.0 && value < REGION_CEILING as f32 {
                    let unit = kind * REGION_OUTPUTS + output;
                    let (row, scaled) =
                        (head + layout::REGION + unit, by_inputs[unit] / REGION_DIVISOR as f32);
                    weights.gradient(head + layout::REGION_BIAS + kind)[output] += by_inputs[unit];
                    add_scaled(weights.gradient(row), &self.regions[region], scaled);
                    add_scaled(by_sums, weights.get(row), scaled);
                }
            }
        }
        (by_regions, by_pool)
    }
}
