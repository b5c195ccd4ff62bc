//! The evaluations in floating point, with their gradients.

mod interface;
mod loss;
mod network;
mod parameters;
mod rows;
mod sharing;
mod tables;
#[cfg(test)]
mod tests;
mod vectors;

pub use interface::{DeadUnits, Model};
pub use loss::Losses;
pub use network::{NetworkModel, Star32, Star32x2};
pub use tables::TableModel;
