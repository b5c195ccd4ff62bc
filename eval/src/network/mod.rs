//! An efficiently updatable neural network (NNUE) for Renju on 15x15.
//!
//! Every architecture has the same trunk. Each point sums five rows of weights: one for the nine
//! points around it on each line, and one for both colours' threats there, fouls included. The sum is
//! clipped and squared to give the point's features, so lines interact where they cross.
//!
//! The layers above the trunk are the head. There is one for each side to move, and each
//! [`Architecture`] has a module that builds its head from the layers in [`regions`], [`dense`] and
//! [`star`]. Every layer treats the board's eight symmetries alike.

mod accumulator;
mod architecture;
pub mod dense;
pub mod outputs;
mod reach;
pub mod regions;
mod row;
mod simd;
pub mod star;
pub mod star32;
pub mod star32x2;
pub mod trunk;
mod weights;
pub mod windows;

pub(crate) use accumulator::Accumulator;
pub use architecture::Architecture;
pub use row::{CHANNELS, MAX_WEIGHT, ONE, Row};
pub use simd::Kernel;
pub use weights::Network;
