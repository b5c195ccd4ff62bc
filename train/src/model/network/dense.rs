//! Fully connected layers, and the outputs that read them.

use std::ops::Range;

use kagetsu_eval::network::{dense::CEILING, outputs};

use super::{
    plane::{Parameters, Vector, ZEROS},
    start::Block,
    units::{Layer, Wires, Wiring},
};
use crate::model::vectors::{add_scaled, clip, dot, mask};

/// Where a layer of 32 clipped units has its rows: one for each input, and after them its biases.
#[derive(Clone, Copy)]
pub(super) struct Dense {
    pub(super) first: usize,
    pub(super) inputs: usize,
    pub(super) bias_rows: usize,
}

impl Dense {
    fn weight_rows(self) -> Range<usize> {
        self.first..self.first + self.inputs
    }

    fn biases(self) -> Range<usize> {
        self.weight_rows().end..self.weight_rows().end + self.bias_rows
    }

    /// A layer starts as zeros, so that all its units are dead, and get their weights as dead units do.
    pub(super) fn blocks(self) -> [Block; 2] {
        [Block::zeros(self.weight_rows()), Block::zeros(self.biases())]
    }

    pub(super) fn layer(self, name: &'static str, outgoing: Vec<Wires>) -> Layer {
        let (incoming, spread) = (Wires::Columns(self.weight_rows()), 1.6 / (self.inputs as f32).sqrt());
        Layer {
            name,
            units: ZEROS.len(),
            wiring: Some(Wiring { incoming, spread, biases: self.biases(), outgoing }),
        }
    }

    /// The units, in the head that starts at `head`. `biases` picks among the rows of biases.
    pub(super) fn forward(
        self,
        weights: &mut Parameters,
        head: usize,
        inputs: &[f32],
        biases: &[usize],
    ) -> Vector {
        let mut units = ZEROS;
        for row in biases {
            add_scaled(&mut units, weights.get(head + self.biases().start + row), 1.0);
        }
        for (row, &input) in self.weight_rows().zip(inputs) {
            add_scaled(&mut units, weights.get(head + row), input);
        }
        clip(&mut units, 0.0, CEILING as f32);
        units
    }

    /// Follows the gradient by the `units` that `inputs` gave, and adds to that by the inputs.
    pub(super) fn backward(
        self,
        weights: &mut Parameters,
        head: usize,
        (inputs, by_inputs): (&[f32], &mut [f32]),
        biases: &[usize],
        (units, mut by_units): (&Vector, Vector),
    ) {
        mask(&mut by_units, units, CEILING as f32);
        for row in biases {
            add_scaled(weights.gradient(head + self.biases().start + row), &by_units, 1.0);
        }
        for ((row, &input), by_input) in self.weight_rows().zip(inputs).zip(by_inputs) {
            add_scaled(weights.gradient(head + row), &by_units, input);
            *by_input += dot(weights.get(head + row), &by_units);
        }
    }
}

/// The rows from `first` on that read the layer with this number, one for each output.
pub(super) fn output_rows(first: usize, layer: usize) -> Range<usize> {
    first + layer * outputs::COUNT..first + (layer + 1) * outputs::COUNT
}

/// The logits that the rows from `first` on read from `layers`. Their biases follow those rows.
pub(super) fn logits(weights: &mut Parameters, first: usize, layers: &[Vector]) -> [f32; outputs::COUNT] {
    let biases = weights.get(output_rows(first, layers.len()).start);
    let mut logits = *biases.first_chunk().expect("a row has room for every output");
    for (layer, units) in layers.iter().enumerate() {
        for (logit, row) in logits.iter_mut().zip(output_rows(first, layer)) {
            *logit += dot(weights.get(row), units);
        }
    }
    logits
}

/// The gradient by `layers`, given that by their [`logits`].
pub(super) fn by_layers<const L: usize>(
    weights: &mut Parameters,
    first: usize,
    layers: &[Vector; L],
    by_logits: [f32; outputs::COUNT],
) -> [Vector; L] {
    let mut by_layers = [ZEROS; L];
    for (output, gradient) in by_logits.into_iter().enumerate() {
        weights.gradient(output_rows(first, L).start)[output] += gradient;
        for (layer, by_units) in by_layers.iter_mut().enumerate() {
            let row = output_rows(first, layer).start + output;
            add_scaled(weights.gradient(row), &layers[layer], gradient);
            add_scaled(by_units, weights.get(row), gradient);
        }
    }
    by_layers
}
