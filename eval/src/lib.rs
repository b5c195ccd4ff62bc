//! A position's value and move policy. Internal to Kagetsu: only the `kagetsu` crate's API is stable.
//!
//! All arithmetic is on integers, so a search gives the same result on every CPU.

mod evaluator;
pub mod features;
mod handmade;
pub mod network;
pub mod tables;
mod weights;

pub use evaluator::{Estimate, Evaluator};
pub use weights::{Weights, WeightsError};

/// The points of value that multiply the odds of winning by e.
pub const VALUE_PER_LOGIT: i32 = 200;
/// No value is further from 0 than this.
pub const MAX_VALUE: i32 = 6000;
/// The points of policy that multiply a move's probability by e.
pub const POLICY_PER_LOGIT: i32 = 64;
