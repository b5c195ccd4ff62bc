//! What the trainer needs of an architecture.

use std::ops::Range;

use kagetsu_eval::network::{Architecture, outputs};
use kagetsu_rules::{Point, Position};

use super::{
    plane::{Parameters, Vector},
    start::Block,
    trunk::Trunk,
    units::Layer,
};

/// The layers above the trunk, with what they computed for the position last visited. Rows are
/// counted from the start of one side's head.
pub trait Head: Clone + Default {
    const ARCHITECTURE: Architecture;

    /// All its rows, and how they start.
    fn blocks() -> Vec<Block>;

    /// The rows that it takes over from the head of another `architecture`, and where each run of them goes.
    fn inherits(_architecture: Architecture) -> Vec<(Range<usize>, usize)> {
        Vec::new()
    }

    /// Its layers of units, from the lowest.
    fn layers() -> Vec<Layer>;

    /// For each of [`Head::layers`], a row that is above 0 where a unit was on.
    fn activity(&self) -> Vec<Vector>;

    /// The value's logits. It adds its part to the logits of the `candidates`.
    fn forward(
        &mut self,
        weights: &mut Parameters,
        trunk: &Trunk,
        position: &Position,
        candidates: (&[Point], &mut [f32]),
    ) -> [f32; outputs::COUNT];

    /// Follows the gradients by both kinds of logits, into the trunk's.
    fn backward(
        &mut self,
        weights: &mut Parameters,
        trunk: &mut Trunk,
        by_logits: [f32; outputs::COUNT],
        by_moves: &[f32],
    );
}
