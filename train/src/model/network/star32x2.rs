//! The `star32x2` head.

use std::ops::Range;

use kagetsu_eval::{
    features,
    network::{
        Architecture, CHANNELS,
        dense::{FLAG_ROWS, flag_rows},
        outputs, regions, star32,
        star32x2::{
            HIDDEN, INPUTS, MIX, OUTPUT, OUTPUT_BIAS, PEAK_DIVISOR, POLICY_GAIN, REGIONS, STARS, UPPER,
        },
    },
};
use kagetsu_rules::{Point, Position};

use super::{
    dense::{self, Dense},
    head::Head,
    mix::Mix,
    plane::{Parameters, Vector, ZEROS},
    regions::Regions,
    star::Star,
    start::Block,
    trunk::Trunk,
    units::{Layer, Wires},
};

const HALVES: [Dense; 2] = [
    Dense { first: HIDDEN[0], inputs: INPUTS, bias_rows: FLAG_ROWS },
    Dense { first: HIDDEN[1], inputs: INPUTS, bias_rows: FLAG_ROWS },
];
const UPPER_UNITS: Dense = Dense { first: UPPER, inputs: 2 * CHANNELS, bias_rows: 1 };
/// Where each star's pool starts among the hidden units' inputs, and where the peak does.
const POOLS: [usize; 2] = [regions::OUTPUTS, regions::OUTPUTS + CHANNELS];
const PEAK: usize = POOLS[1] + CHANNELS;

/// Two stars with a mixing layer between them, and two hidden layers.
#[derive(Clone)]
pub struct Star32x2 {
    head: usize,
    flags: [usize; 2],
    regions: Regions,
    stars: [Star; 2],
    mix: Mix,
    inputs: [f32; INPUTS],
    /// Each half of the hidden units, and the upper ones.
    units: [Vector; 3],
}

impl Default for Star32x2 {
    fn default() -> Star32x2 {
        let (regions, stars, mix) = Default::default();
        Star32x2 { head: 0, flags: [0; 2], regions, stars, mix, inputs: [0.0; _], units: [ZEROS; _] }
    }
}

impl Head for Star32x2 {
    const ARCHITECTURE: Architecture = Architecture::Star32x2;

    fn blocks() -> Vec<Block> {
        let outputs = [Block::zeros(OUTPUT..OUTPUT_BIAS), Block::zeros(OUTPUT_BIAS..MIX)];
        let pairs =
            [Regions::blocks(REGIONS), HALVES[0].blocks(), HALVES[1].blocks(), UPPER_UNITS.blocks(), outputs];
        [pairs.as_flattened(), &Mix::blocks(MIX), STARS.map(Block::star).as_flattened()].concat()
    }

    /// All that is new feeds the outputs through zeros, so the grown network starts as the old one.
    fn inherits(architecture: Architecture) -> Vec<(Range<usize>, usize)> {
        if architecture != Architecture::Star32 {
            return Vec::new();
        }
        vec![
            (star32::REGIONS..star32::HIDDEN, REGIONS),
            (star32::HIDDEN..star32::HIDDEN + star32::INPUTS, HIDDEN[0]),
            (star32::HIDDEN + star32::INPUTS..star32::OUTPUT, HIDDEN[0] + INPUTS),
            (star32::OUTPUT..star32::OUTPUT_BIAS, OUTPUT),
            (star32::OUTPUT_BIAS..star32::STAR, OUTPUT_BIAS),
            (star32::STAR..star32::LEN, STARS[0]),
        ]
    }

    fn layers() -> Vec<Layer> {
        let output = |layer| Wires::Columns(dense::output_rows(OUTPUT, layer));
        let half = |name, half: usize| {
            HALVES[half].layer(name, vec![output(half), Wires::Row(UPPER + half * CHANNELS)])
        };
        let dense = [half("hidden 1", 0), half("hidden 2", 1), UPPER_UNITS.layer("upper", vec![output(2)])];
        let channels = ["star 1", "mix", "star 2"].map(Layer::channels);
        [channels, Regions::layers(REGIONS, &HIDDEN), dense].into_iter().flatten().collect()
    }

    fn activity(&self) -> Vec<Vector> {
        [[self.stars[0].pool, self.mix.activity(), self.stars[1].pool], self.regions.activity(), self.units]
            .concat()
    }

    fn forward(
        &mut self,
        weights: &mut Parameters,
        trunk: &Trunk,
        position: &Position,
        (candidates, logits): (&[Point], &mut [f32]),
    ) -> [f32; outputs::COUNT] {
        let (head, [first, second]) = (Self::ARCHITECTURE.head(position.side()), &mut self.stars);
        (self.head, self.flags) = (head, flag_rows(features::threat_flags(position)));
        first.forward(weights, (head + STARS[0], 1.0), &trunk.features, position, (candidates, logits));
        self.mix.forward(weights, head + MIX, first);
        second.forward(
            weights,
            (head + STARS[1], POLICY_GAIN.into()),
            &self.mix.plane,
            position,
            (candidates, logits),
        );

        let mut peak = ZEROS;
        for pass in second.passes.iter().filter(|pass| pass.is_lively) {
            (0..CHANNELS).for_each(|at| peak[at] = peak[at].max(pass.output[at] / PEAK_DIVISOR as f32));
        }
        self.regions.forward(weights, head + REGIONS, trunk, &mut self.inputs);
        self.inputs[POOLS[0]..].copy_from_slice([first.pool, second.pool, peak].as_flattened());
        let hidden = HALVES.map(|half| half.forward(weights, head, &self.inputs, &self.flags));
        self.units = [hidden[0], hidden[1], UPPER_UNITS.forward(weights, head, hidden.as_flattened(), &[0])];
        dense::logits(weights, head + OUTPUT, &self.units)
    }

    fn backward(
        &mut self,
        weights: &mut Parameters,
        trunk: &mut Trunk,
        by_logits: [f32; outputs::COUNT],
        by_moves: &[f32],
    ) {
        let (head, [first, second], mut by_inputs) = (self.head, &mut self.stars, [0.0; INPUTS]);
        let [mut by_hidden @ .., by_upper] = dense::by_layers(weights, head + OUTPUT, &self.units, by_logits);
        let hidden = (self.units[..2].as_flattened(), by_hidden.as_flattened_mut());
        UPPER_UNITS.backward(weights, head, hidden, &[0], (&self.units[2], by_upper));
        for (half, units) in HALVES.into_iter().zip(self.units.iter().zip(by_hidden)) {
            half.backward(weights, head, (&self.inputs, &mut by_inputs), &self.flags, units);
        }
        self.regions.backward(weights, head + REGIONS, trunk, &by_inputs);

        // Each channel's gradient goes to the first point that has its peak.
        let (peak, by_peak) = (&self.inputs[PEAK..], &mut by_inputs[PEAK..]);
        for pass in second.passes.iter_mut().filter(|pass| pass.is_lively) {
            for at in 0..CHANNELS {
                let share = f32::from(pass.output[at] / PEAK_DIVISOR as f32 == peak[at]) * by_peak[at];
                (pass.by_output[at], by_peak[at]) = (share / PEAK_DIVISOR as f32, by_peak[at] - share);
            }
        }
        second.backward(weights, &mut self.mix.plane, &by_inputs[POOLS[1]..], by_moves);
        self.mix.backward(weights, head + MIX, first);
        first.backward(weights, &mut trunk.features, &by_inputs[POOLS[0]..], by_moves);
    }
}
