//! What a fit needs of a model.

use std::fmt;

use kagetsu_eval::Weights;
use kagetsu_rules::{Color, Position};
use rand::rngs::StdRng;

use super::loss::Losses;
use crate::samples::Sample;

pub trait Model {
    /// The losses on one sample. With `learn`, their gradient is added to the batch's.
    fn visit(&mut self, position: &Position, sample: &Sample, learn: bool) -> Losses;

    /// Moves the weights against the batch's gradient, and starts a new batch.
    fn step(&mut self, rate: f32);

    /// For each layer, the units that are hardly ever on in those `positions` with `side` to move.
    fn dead_units(&mut self, _side: Color, _positions: &[Position]) -> Vec<DeadUnits> {
        Vec::new()
    }

    /// Gives the units that are dead in `positions` new weights, and leaves the outputs as they were.
    fn revive(&mut self, _positions: &[Position], _rng: &mut StdRng) {}

    /// The weights as integers.
    fn export(&mut self) -> Weights;
}

/// How many of a layer's units are dead.
pub struct DeadUnits {
    pub layer: &'static str,
    pub dead: usize,
    pub units: usize,
}

impl fmt::Display for DeadUnits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}/{}", self.layer, self.dead, self.units)
    }
}
