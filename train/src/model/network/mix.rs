//! The layer that mixes a star's channels at each lively point, for the next star to read.

use kagetsu_eval::network::CHANNELS;

use super::{
    plane::{Parameters, Plane, Vector, ZEROS},
    star::Star,
    start::Block,
};
use crate::model::vectors::{add_scaled, clip, mask, multiply, scaled, weighted_sum};

#[derive(Clone, Default)]
pub(super) struct Mix {
    /// The outputs, which are 0 where a point is not lively.
    pub(super) plane: Plane,
    /// The lively points' places, with the clipped sums whose squares are the outputs.
    roots: Vec<(usize, Vector)>,
}

impl Mix {
    /// The rows of a layer that starts at `first`: one for each input, then the biases.
    pub(super) fn blocks(first: usize) -> [Block; 2] {
        [
            Block::random(first..first + CHANNELS, 0.3),
            Block::switched_on(first + CHANNELS..first + CHANNELS + 1),
        ]
    }

    /// The sum of the roots.
    pub(super) fn activity(&self) -> Vector {
        let mut sum = ZEROS;
        self.roots.iter().for_each(|(_, root)| add_scaled(&mut sum, root, 1.0));
        sum
    }

    pub(super) fn forward(&mut self, weights: &mut Parameters, first: usize, star: &Star) {
        self.roots.drain(..).for_each(|(place, _)| self.plane.values[place] = ZEROS);
        let matrix: [Vector; CHANNELS] = std::array::from_fn(|input| *weights.get(first + input));
        let biases = *weights.get(first + CHANNELS);
        for pass in star.passes.iter().filter(|pass| pass.is_lively) {
            let mut root = weighted_sum(matrix.iter().zip(pass.output));
            add_scaled(&mut root, &biases, 1.0);
            clip(&mut root, 0.0, 1.0);
            let mut output = root;
            multiply(&mut output, &root);
            (self.plane.values[pass.place], self.plane.gradients[pass.place]) = (output, ZEROS);
            self.roots.push((pass.place, root));
        }
    }

    /// Follows the plane's gradients into the passes of `star`. It uses up the roots.
    pub(super) fn backward(&mut self, weights: &mut Parameters, first: usize, star: &mut Star) {
        let matrix: [Vector; CHANNELS] = std::array::from_fn(|input| *weights.get(first + input));
        let transposed: [Vector; CHANNELS] = std::array::from_fn(|unit| matrix.map(|row| row[unit]));
        let passes = star.passes.iter_mut().filter(|pass| pass.is_lively);
        for (pass, (place, root)) in passes.zip(&mut self.roots) {
            let mut by_sum = scaled(&self.plane.gradients[*place], 2.0);
            multiply(&mut by_sum, root);
            mask(&mut by_sum, root, 1.0);
            pass.by_output = weighted_sum(transposed.iter().zip(by_sum));
            add_scaled(weights.gradient(first + CHANNELS), &by_sum, 1.0);
            *root = by_sum;
        }
        let outputs: Vec<&Vector> =
            star.passes.iter().filter(|pass| pass.is_lively).map(|pass| &pass.output).collect();
        for input in 0..CHANNELS {
            let terms = self.roots.iter().zip(&outputs).map(|((_, by_sum), output)| (by_sum, output[input]));
            add_scaled(weights.gradient(first + input), &weighted_sum(terms), 1.0);
        }
    }
}
