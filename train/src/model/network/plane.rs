//! One row of numbers for each point, with the gradient by it.

use kagetsu_eval::network::{CHANNELS, star};
use kagetsu_rules::{Point, Size};

use crate::model::rows::Rows;

pub type Parameters = crate::model::parameters::Parameters<CHANNELS>;
pub(super) type Vector = [f32; CHANNELS];
pub(super) const ZEROS: Vector = [0.0; CHANNELS];

/// The places in one row of the board, walls included. The engine's 32 would put every column in
/// one set of the cache.
pub(super) const STRIDE: usize = Size::RENJU.get() + star::REACH;
const MARGIN: usize = star::REACH * (STRIDE + 1);

/// Where `point` is in a [`Plane`].
#[inline(always)]
pub(super) fn place(point: Point) -> usize {
    MARGIN + point.row() * STRIDE + point.col()
}

#[derive(Clone)]
pub(super) struct Plane {
    /// All zeros at a wall.
    pub(super) values: Rows<CHANNELS>,
    /// What lands on a wall is never read.
    pub(super) gradients: Rows<CHANNELS>,
}

impl Default for Plane {
    fn default() -> Plane {
        let zeros = || Rows::zeros(2 * MARGIN + Size::RENJU.get() * STRIDE);
        Plane { values: zeros(), gradients: zeros() }
    }
}
