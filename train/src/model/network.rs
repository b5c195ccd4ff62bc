//! The network, layer for layer as `kagetsu_eval::network` runs it.

use std::sync::Arc;

use kagetsu_eval::{
    Weights, features,
    network::{
        BOARD_DIVISOR, CHANNELS, HIDDEN_CEILING, HIDDEN_INPUTS, MAX_WEIGHT, Network, ONE, POLICY_RINGS,
        REGION_CEILING, REGION_DIVISOR, REGION_KINDS, REGION_OUTPUTS, REGIONS, Row, layout, region, windows,
    },
};
use kagetsu_rules::{Point, Position, Size};
use rand::{RngExt, rngs::StdRng};

use super::{
    Losses, Model,
    parameters::{Builder, Pace, Parameters},
    rows::Rows,
    sharing::{self, Key},
    tables::LinearPolicy,
    vectors::{add_products, add_scaled, clip, dot, mask, multiply},
};
use crate::samples::Sample;

type Vector = [f32; CHANNELS];
const ZEROS: Vector = [0.0; CHANNELS];
/// Where the board's sum starts among the hidden layer's inputs.
const BOARD_INPUTS: usize = HIDDEN_INPUTS - CHANNELS;

/// What the value head computed, for its way back.
struct ValuePass {
    regions: [Vector; REGIONS],
    region_outputs: [Vector; REGIONS],
    inputs: [f32; HIDDEN_INPUTS],
    hidden: Vector,
    flag_rows: [usize; 2],
}

#[derive(Clone)]
pub struct NetworkModel {
    pub(super) weights: Parameters<CHANNELS>,
    pub(super) linear: LinearPolicy,
    /// Each point with its rows, in the position being visited.
    points: Vec<(Point, [usize; 5])>,
    /// By point index: the clipped sums, their squares, and the policy's gradient by those.
    roots: Rows<CHANNELS>,
    features: Rows<CHANNELS>,
    gradients: Rows<CHANNELS>,
    /// For each candidate: the sums over its rings, and the convolution's output.
    convolved: Vec<([Vector; POLICY_RINGS.len()], Vector)>,
}

impl NetworkModel {
    /// Goes on from `start` if that is a network and not `fresh`. Otherwise only the linear policy does.
    pub fn new(start: &Weights, fresh: bool, rng: &mut StdRng) -> NetworkModel {
        let (base, linear) = match start {
            Weights::Network(network) => ((!fresh).then(|| network.rows()), network.linear()),
            Weights::Tables(tables) => (None, &tables.policy),
        };
        let mut builder = Builder::new(layout::LEN, f32::from(MAX_WEIGHT) / ONE as f32);
        for (row, weights) in base.into_iter().flatten().enumerate() {
            builder.set_base(row, weights.0.map(|weight| f32::from(weight) / ONE as f32));
        }
        let noise = f32::from(base.is_none());
        let mut add = |row, key, rate, decay, spread: f32| {
            builder.add(row, key, Pace { rate, decay }, || noise * spread * rng.random_range(-1.0..1.0));
        };
        for (row, patterns, fives) in sharing::window_rows() {
            add(row, Key::Own(row), 0.3, 0.5, 0.0);
            add(row, patterns, 0.7, 0.02, 0.12);
            fives.into_iter().for_each(|key| add(row, key, 0.2, 0.02, 0.03));
        }
        (layout::THREATS..layout::HEADS[0]).for_each(|row| add(row, Key::Own(row), 1.0, 0.02, 0.1));
        for row in layout::HEADS[0]..layout::LEN {
            add(row, Key::Own(row), 1.0, 0.02, initial_spread((row - layout::HEADS[0]) % layout::HEAD_LEN));
        }
        NetworkModel {
            weights: builder.finish(),
            linear: LinearPolicy::new(linear),
            points: Size::RENJU.points().map(|point| (point, [0; 5])).collect(),
            roots: Rows::zeros(Point::INDICES),
            features: Rows::zeros(Point::INDICES),
            gradients: Rows::zeros(Point::INDICES),
            convolved: Vec::new(),
        }
    }

    /// Fills `features`, and returns their sums over the regions.
    #[inline(always)]
    fn trunk(&mut self, position: &Position) -> [Vector; REGIONS] {
        let mut regions = [ZEROS; REGIONS];
        for (point, rows) in &mut self.points {
            let [a, b, c, d] = windows::rows(position, *point);
            let threats = layout::THREATS + usize::from(position.packed_shapes(*point).threats());
            *rows = [a, b, c, d, threats];
        }
        for (point, rows) in &self.points {
            let mut sum = ZEROS;
            for &row in rows {
                add_scaled(&mut sum, self.weights.get(row), 1.0);
            }
            clip(&mut sum, 0.0, 1.0);
            self.roots[point.index()] = sum;
            multiply(&mut sum, &self.roots[point.index()]);
            add_scaled(&mut regions[region(*point)], &sum, 1.0);
            self.features[point.index()] = sum;
        }
        regions
    }

    /// Hands the gradients by the regions' sums, and the policy's by the features, to the rows.
    #[inline(always)]
    fn trunk_back(&mut self, regions: &[Vector; REGIONS]) {
        for (point, rows) in &self.points {
            let mut gradient = std::mem::replace(&mut self.gradients[point.index()], ZEROS);
            add_scaled(&mut gradient, &regions[region(*point)], 1.0);
            multiply(&mut gradient, &self.roots[point.index()]);
            mask(&mut gradient, &self.roots[point.index()], 1.0);
            for &row in rows {
                add_scaled(self.weights.gradient(row), &gradient, 2.0);
            }
        }
    }

    /// The logits of the expected score and of a draw.
    #[inline(always)]
    fn value(&mut self, head: usize, regions: [Vector; REGIONS], flags: usize) -> ([f32; 2], ValuePass) {
        let (mut region_outputs, mut inputs) = ([ZEROS; REGIONS], [0.0; HIDDEN_INPUTS]);
        for ((sums, outputs), kind) in regions.iter().zip(&mut region_outputs).zip(REGION_KINDS) {
            *outputs = *self.weights.get(head + layout::REGION_BIAS + kind);
            for (unit, output) in (kind * REGION_OUTPUTS..).zip(&mut outputs[..REGION_OUTPUTS]) {
                *output += dot(self.weights.get(head + layout::REGION + unit), sums) / REGION_DIVISOR as f32;
                *output = output.clamp(0.0, REGION_CEILING as f32);
                inputs[unit] += *output;
            }
            (0..CHANNELS).for_each(|at| inputs[BOARD_INPUTS + at] += sums[at] / BOARD_DIVISOR as f32);
        }

        let (mut hidden, flag_rows) = (ZEROS, layout::flag_rows(flags));
        for row in flag_rows {
            add_scaled(&mut hidden, self.weights.get(head + row), 1.0);
        }
        for (row, &input) in (head + layout::HIDDEN..).zip(&inputs) {
            add_scaled(&mut hidden, self.weights.get(row), input);
        }
        clip(&mut hidden, 0.0, HIDDEN_CEILING as f32);
        let mut logits = [0.0; 2];
        for (output, logit) in logits.iter_mut().enumerate() {
            *logit = self.weights.get(head + layout::OUTPUT_BIAS)[output];
            *logit += dot(self.weights.get(head + layout::OUTPUT + output), &hidden);
        }
        (logits, ValuePass { regions, region_outputs, inputs, hidden, flag_rows })
    }

    /// The gradient by the regions' sums, given that by the two logits.
    #[inline(always)]
    fn value_back(&mut self, head: usize, pass: &ValuePass, by_logits: [f32; 2]) -> [Vector; REGIONS] {
        let mut by_hidden = ZEROS;
        for (output, gradient) in by_logits.into_iter().enumerate() {
            self.weights.gradient(head + layout::OUTPUT_BIAS)[output] += gradient;
            add_scaled(self.weights.gradient(head + layout::OUTPUT + output), &pass.hidden, gradient);
            add_scaled(&mut by_hidden, self.weights.get(head + layout::OUTPUT + output), gradient);
        }
        mask(&mut by_hidden, &pass.hidden, HIDDEN_CEILING as f32);
        for row in pass.flag_rows {
            add_scaled(self.weights.gradient(head + row), &by_hidden, 1.0);
        }
        let mut by_inputs = [0.0; HIDDEN_INPUTS];
        for (input, by_input) in by_inputs.iter_mut().enumerate() {
            add_scaled(self.weights.gradient(head + layout::HIDDEN + input), &by_hidden, pass.inputs[input]);
            *by_input = dot(self.weights.get(head + layout::HIDDEN + input), &by_hidden);
        }

        let mut by_regions = [ZEROS; REGIONS];
        for (region, (by_sums, kind)) in by_regions.iter_mut().zip(REGION_KINDS).enumerate() {
            (0..CHANNELS).for_each(|at| by_sums[at] = by_inputs[BOARD_INPUTS + at] / BOARD_DIVISOR as f32);
            for (output, &value) in pass.region_outputs[region][..REGION_OUTPUTS].iter().enumerate() {
                if value > 0.0 && value < REGION_CEILING as f32 {
                    let unit = kind * REGION_OUTPUTS + output;
                    let (row, scaled) =
                        (head + layout::REGION + unit, by_inputs[unit] / REGION_DIVISOR as f32);
                    self.weights.gradient(head + layout::REGION_BIAS + kind)[output] += by_inputs[unit];
                    add_scaled(self.weights.gradient(row), &pass.regions[region], scaled);
                    add_scaled(by_sums, self.weights.get(row), scaled);
                }
            }
        }
        by_regions
    }

    /// Adds the convolution's part to the linear policy's logits.
    #[inline(always)]
    fn policy(&mut self, head: usize) {
        self.convolved.clear();
        for (point, logit) in self.linear.points.iter().zip(&mut self.linear.logits) {
            let (mut rings, mut output) =
                ([ZEROS; POLICY_RINGS.len()], *self.weights.get(head + layout::RING_BIAS));
            for (ring, sum) in rings.iter_mut().enumerate() {
                for &offset in POLICY_RINGS[ring] {
                    add_scaled(sum, &self.features[point.index().wrapping_add_signed(offset)], 1.0);
                }
                add_products(&mut output, sum, self.weights.get(head + layout::RINGS + ring));
            }
            clip(&mut output, 0.0, f32::INFINITY);
            *logit += dot(&output, self.weights.get(head + layout::POLICY));
            self.convolved.push((rings, output));
        }
    }

    /// Follows [`Losses::policy`]. The gradients that land on walls are never read.
    #[inline(always)]
    fn policy_back(&mut self, head: usize) {
        for ((point, &by_logit), (rings, output)) in
            self.linear.points.iter().zip(&self.linear.logits).zip(&self.convolved)
        {
            let mut by_output = ZEROS;
            add_scaled(&mut by_output, self.weights.get(head + layout::POLICY), by_logit);
            mask(&mut by_output, output, f32::INFINITY);
            add_scaled(self.weights.gradient(head + layout::POLICY), output, by_logit);
            add_scaled(self.weights.gradient(head + layout::RING_BIAS), &by_output, 1.0);
            for (ring, sum) in rings.iter().enumerate() {
                add_products(self.weights.gradient(head + layout::RINGS + ring), sum, &by_output);
                let mut by_sum = ZEROS;
                add_products(&mut by_sum, &by_output, self.weights.get(head + layout::RINGS + ring));
                for &offset in POLICY_RINGS[ring] {
                    add_scaled(&mut self.gradients[point.index().wrapping_add_signed(offset)], &by_sum, 1.0);
                }
            }
        }
    }
}

/// How far from 0 the weights of a head's `row` start. Biases start at 0.
fn initial_spread(row: usize) -> f32 {
    let layers = [
        (layout::REGION..layout::REGION_BIAS, 0.3),
        (layout::HIDDEN..layout::FLAGS[0], 0.15),
        (layout::OUTPUT..layout::OUTPUT_BIAS, 0.3),
        (layout::RINGS..layout::RING_BIAS, 0.5),
        (layout::POLICY..layout::HEAD_LEN, 0.3),
    ];
    layers.into_iter().find(|(rows, _)| rows.contains(&row)).map_or(0.0, |(_, spread)| spread)
}

impl Model for NetworkModel {
    fn visit(&mut self, position: &Position, sample: &Sample, learn: bool) -> Losses {
        let (mut losses, head) = (Losses::default(), layout::HEADS[position.side().index()]);
        let regions = self.trunk(position);
        let ([value, draw], pass) = self.value(head, regions, features::threat_flags(position));
        let by_logits = [losses.value(value, sample), losses.draw(draw, sample)];
        if let Some(best) = sample.best {
            let best = self.linear.forward(position, best);
            self.policy(head);
            losses.policy(&mut self.linear.logits, best);
            if learn {
                self.linear.backward();
                self.policy_back(head);
            }
        }
        if learn {
            let by_regions = self.value_back(head, &pass, by_logits);
            self.trunk_back(&by_regions);
        }
        losses
    }

    fn step(&mut self, rate: f32) {
        self.weights.step(rate);
        self.linear.weights.step(rate);
    }

    fn export(&mut self) -> Weights {
        let rows = (0..layout::LEN)
            .map(|row| Row(self.weights.get(row).map(|weight| (weight * ONE as f32).round() as i16)));
        let network = Network::new(rows.collect(), self.linear.export());
        Weights::Network(Arc::new(network.expect("the weights are held within their limit")))
    }
}
