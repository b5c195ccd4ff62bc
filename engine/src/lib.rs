//! Kagetsu's decisions: search, solver, openings and review. Internal to Kagetsu: only the
//! `kagetsu` crate's API is stable.

mod analysis;
pub mod opening;
mod request;
pub mod review;
mod score;
pub mod solver;

pub use analysis::{Analysis, Line};
pub use request::{Clock, Limits, Request, Stop};
pub use score::Score;
