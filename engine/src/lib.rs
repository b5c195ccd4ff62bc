//! Kagetsu's decisions: search, solver, openings and review. Internal to Kagetsu: only the
//! `kagetsu` crate's API is stable.

mod analysis;
pub mod book;
mod engine;
mod memory;
pub mod normalisation;
pub mod opening;
mod params;
mod presolve;
pub mod prover;
mod request;
pub mod review;
mod score;
mod search;
pub mod solver;
mod strength;
mod threads;
mod time;
#[cfg(feature = "tune")]
pub mod tuning;

pub use analysis::{Analysis, Line};
pub use engine::Engine;
pub use request::{Clock, Limits, Request, Stop};
pub use score::Score;
pub use search::candidates;
pub use time::Instant;
