//! The first layer: each point's features, from its rows of weights.

use kagetsu_eval::network::{CHANNELS, REGIONS, STAR_REACH, layout, region, windows};
use kagetsu_rules::{Point, Position, Size};

use super::{Parameters, Vector, ZEROS};
use crate::model::{
    rows::Rows,
    vectors::{add_scaled, clip, mask, multiply},
};

/// The places in one row of the board, walls included. The engine's 32 would put every column in
/// one set of the cache.
pub(super) const STRIDE: usize = Size::RENJU.get() + STAR_REACH;
const MARGIN: usize = STAR_REACH * (STRIDE + 1);

/// Where `point` is in [`Trunk::features`] and [`Trunk::gradients`].
#[inline(always)]
pub(super) fn place(point: Point) -> usize {
    MARGIN + point.row() * STRIDE + point.col()
}

#[derive(Clone)]
pub(super) struct Trunk {
    /// Each point with its rows, in the position being visited.
    points: Vec<(Point, [usize; 5])>,
    /// The clipped sums.
    roots: Rows<CHANNELS>,
    /// Their squares, which are all zeros at a wall.
    pub(super) features: Rows<CHANNELS>,
    /// The second layer's gradient by the features. What lands on a wall is never read.
    pub(super) gradients: Rows<CHANNELS>,
}

impl Trunk {
    pub(super) fn new() -> Trunk {
        let board = || Rows::zeros(2 * MARGIN + Size::RENJU.get() * STRIDE);
        let points = Size::RENJU.points().map(|point| (point, [0; 5])).collect();
        Trunk { points, roots: board(), features: board(), gradients: board() }
    }

    /// Fills `features`, and returns their sums over the regions.
    pub(super) fn forward(&mut self, weights: &mut Parameters, position: &Position) -> [Vector; REGIONS] {
        let mut regions = [ZEROS; REGIONS];
        for (point, rows) in &mut self.points {
            let [a, b, c, d] = windows::rows(position, *point);
            let threats = layout::THREATS + usize::from(position.packed_shapes(*point).threats());
            *rows = [a, b, c, d, threats];
        }
        for (point, rows) in &self.points {
            let mut sum = ZEROS;
            for &row in rows {
                add_scaled(&mut sum, weights.get(row), 1.0);
            }
            clip(&mut sum, 0.0, 1.0);
            let root = sum;
            multiply(&mut sum, &root);
            add_scaled(&mut regions[region(*point)], &sum, 1.0);
            (self.roots[place(*point)], self.features[place(*point)]) = (root, sum);
        }
        regions
    }

    /// Hands `gradients`, and those by the regions' sums, to the rows.
    pub(super) fn backward(&mut self, weights: &mut Parameters, by_regions: &[Vector; REGIONS]) {
        for (point, rows) in &self.points {
            let (at, root) = (place(*point), &self.roots[place(*point)]);
            let mut gradient = std::mem::replace(&mut self.gradients[at], ZEROS);
            add_scaled(&mut gradient, &by_regions[region(*point)], 1.0);
            multiply(&mut gradient, root);
            mask(&mut gradient, root, 1.0);
            for &row in rows {
                add_scaled(weights.gradient(row), &gradient, 2.0);
            }
        }
    }
}
