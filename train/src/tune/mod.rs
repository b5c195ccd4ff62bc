//! Tuning the search's parameters. Only the `tune` feature makes them variables.

#[cfg(feature = "tune")]
mod spsa;
pub mod state;

#[cfg(feature = "tune")]
pub use spsa::{Options, duel, run};
