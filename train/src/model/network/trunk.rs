//! The first layer: each point's features, from its rows of weights.

use kagetsu_eval::network::{CHANNELS, regions, trunk, windows};
use kagetsu_rules::{Point, Position, Size};

use super::plane::{Parameters, Plane, Vector, ZEROS, place};
use crate::model::{
    rows::Rows,
    vectors::{add_scaled, clip, mask, multiply},
};

#[derive(Clone)]
pub struct Trunk {
    /// Each point with its rows, in the position being visited.
    points: Vec<(Point, [usize; 5])>,
    /// The clipped sums, in the order of `points`.
    roots: Rows<CHANNELS>,
    /// Their squares.
    pub(super) features: Plane,
    /// The features summed over each region, and the gradient by those sums.
    pub(super) regions: [Vector; regions::COUNT],
    pub(super) by_regions: [Vector; regions::COUNT],
}

impl Trunk {
    pub(super) fn new() -> Trunk {
        Trunk {
            points: Size::RENJU.points().map(|point| (point, [0; 5])).collect(),
            roots: Rows::zeros(Size::RENJU.area()),
            features: Plane::default(),
            regions: [ZEROS; _],
            by_regions: [ZEROS; _],
        }
    }

    pub(super) fn forward(&mut self, weights: &mut Parameters, position: &Position) {
        self.regions = [ZEROS; _];
        for (point, rows) in &mut self.points {
            let [a, b, c, d] = windows::rows(position, *point);
            let threats = trunk::THREATS + usize::from(position.packed_shapes(*point).threats());
            *rows = [a, b, c, d, threats];
        }
        for (at, (point, rows)) in self.points.iter().enumerate() {
            let mut sum = ZEROS;
            for &row in rows {
                add_scaled(&mut sum, weights.get(row), 1.0);
            }
            clip(&mut sum, 0.0, 1.0);
            let root = sum;
            multiply(&mut sum, &root);
            add_scaled(&mut self.regions[regions::of(*point)], &sum, 1.0);
            (self.roots[at], self.features.values[place(*point)]) = (root, sum);
        }
    }

    /// Hands the gradients by the features and by the regions' sums to the rows.
    pub(super) fn backward(&mut self, weights: &mut Parameters) {
        for (at, (point, rows)) in self.points.iter().enumerate() {
            let mut gradient = std::mem::replace(&mut self.features.gradients[place(*point)], ZEROS);
            add_scaled(&mut gradient, &self.by_regions[regions::of(*point)], 1.0);
            multiply(&mut gradient, &self.roots[at]);
            mask(&mut gradient, &self.roots[at], 1.0);
            for &row in rows {
                add_scaled(weights.gradient(row), &gradient, 2.0);
            }
        }
    }
}
