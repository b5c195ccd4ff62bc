//! Matches between engine processes. Internal to Kagetsu: only the `kagetsu` crate's API is stable.

mod shard;
mod stats;

pub use shard::{Shard, ShardError};
pub use stats::{EloModel, Estimate, Pentanomial, Sprt, SprtError, Verdict, fit_ratings};
