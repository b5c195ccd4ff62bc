//! The networks, layer for layer as `kagetsu_eval::network` runs them.

mod dense;
mod head;
mod mix;
mod model;
mod plane;
mod regions;
mod star;
mod star32;
mod star32x2;
mod start;
mod trunk;
mod units;

pub use model::NetworkModel;
pub use star32::Star32;
pub use star32x2::Star32x2;
#[cfg(test)]
pub(super) use {head::Head, start::Block};
