//! The evaluations in floating point, with their gradients.

mod loss;
mod network;
mod parameters;
mod rows;
mod sharing;
mod tables;
#[cfg(test)]
mod tests;
mod vectors;

use kagetsu_eval::Weights;
use kagetsu_rules::Position;
pub use loss::Losses;
pub use network::NetworkModel;
pub use tables::TableModel;

use crate::samples::Sample;

pub trait Model {
    /// The losses on one sample. With `learn`, their gradient is added to the batch's.
    fn visit(&mut self, position: &Position, sample: &Sample, learn: bool) -> Losses;

    /// Moves the weights against the batch's gradient, and starts a new batch.
    fn step(&mut self, rate: f32);

    /// The weights as integers.
    fn export(&mut self) -> Weights;
}
