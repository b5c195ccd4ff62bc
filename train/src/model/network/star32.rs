//! The `star32` head.

use kagetsu_eval::{
    features,
    network::{
        Architecture,
        dense::{FLAG_ROWS, flag_rows},
        outputs, regions,
        star32::{HIDDEN, INPUTS, OUTPUT, OUTPUT_BIAS, REGIONS, STAR},
    },
};
use kagetsu_rules::{Point, Position};

use super::{
    dense::{self, Dense},
    head::Head,
    plane::{Parameters, Vector, ZEROS},
    regions::Regions,
    star::Star,
    start::Block,
    trunk::Trunk,
    units::{Layer, Wires},
};

const UNITS: Dense = Dense { first: HIDDEN, inputs: INPUTS, bias_rows: FLAG_ROWS };

/// One star, and one hidden layer.
#[derive(Clone)]
pub struct Star32 {
    head: usize,
    flags: [usize; 2],
    regions: Regions,
    star: Star,
    inputs: [f32; INPUTS],
    hidden: Vector,
}

impl Default for Star32 {
    fn default() -> Star32 {
        let (regions, star) = Default::default();
        Star32 { head: 0, flags: [0; 2], regions, star, inputs: [0.0; _], hidden: ZEROS }
    }
}

impl Head for Star32 {
    const ARCHITECTURE: Architecture = Architecture::Star32;

    fn blocks() -> Vec<Block> {
        let outputs = [Block::zeros(OUTPUT..OUTPUT_BIAS), Block::zeros(OUTPUT_BIAS..STAR)];
        [&Regions::blocks(REGIONS)[..], &UNITS.blocks(), &outputs, &Block::star(STAR)].concat()
    }

    fn layers() -> Vec<Layer> {
        let hidden = UNITS.layer("hidden", vec![Wires::Columns(dense::output_rows(OUTPUT, 0))]);
        [Layer::channels("star")]
            .into_iter()
            .chain(Regions::layers(REGIONS, &[HIDDEN]))
            .chain([hidden])
            .collect()
    }

    fn activity(&self) -> Vec<Vector> {
        [&[self.star.pool][..], &self.regions.activity(), &[self.hidden]].concat()
    }

    fn forward(
        &mut self,
        weights: &mut Parameters,
        trunk: &Trunk,
        position: &Position,
        candidates: (&[Point], &mut [f32]),
    ) -> [f32; outputs::COUNT] {
        let head = Self::ARCHITECTURE.head(position.side());
        (self.head, self.flags) = (head, flag_rows(features::threat_flags(position)));
        self.star.forward(weights, (head + STAR, 1.0), &trunk.features, position, candidates);
        self.regions.forward(weights, head + REGIONS, trunk, &mut self.inputs);
        self.inputs[regions::OUTPUTS..].copy_from_slice(&self.star.pool);
        self.hidden = UNITS.forward(weights, head, &self.inputs, &self.flags);
        dense::logits(weights, head + OUTPUT, &[self.hidden])
    }

    fn backward(
        &mut self,
        weights: &mut Parameters,
        trunk: &mut Trunk,
        by_logits: [f32; outputs::COUNT],
        by_moves: &[f32],
    ) {
        let (head, mut by_inputs) = (self.head, [0.0; INPUTS]);
        let [by_hidden] = dense::by_layers(weights, head + OUTPUT, &[self.hidden], by_logits);
        UNITS.backward(weights, head, (&self.inputs, &mut by_inputs), &self.flags, (&self.hidden, by_hidden));
        self.regions.backward(weights, head + REGIONS, trunk, &by_inputs);
        self.star.backward(weights, &mut trunk.features, &by_inputs[regions::OUTPUTS..], by_moves);
    }
}
