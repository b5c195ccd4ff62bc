//! Matches between engine processes. Internal to Kagetsu: only the `kagetsu` crate's API is stable.
//!
//! A [`Plan`] numbers the games of a match. A [`Runner`] plays those that a [`Journal`] lacks, and
//! [`Results`] adds up one or more journals.

mod error;
mod export;
pub mod openings;
mod plan;
mod player;
mod process;
mod record;
mod referee;
mod results;
mod runner;
mod shard;
mod stats;
mod tally;

pub use error::Error;
pub use plan::{Adjudication, OpeningSource, Plan, Streak};
pub use player::{Player, TimeControl};
pub use process::{Log, Program};
pub use record::{GameRecord, ProcedureRecord, Reason};
pub use results::{Header, Journal, Results};
pub use runner::{Roster, Runner};
pub use shard::{Shard, ShardError};
pub use stats::{EloModel, Estimate, Pentanomial, Sprt, SprtError, Verdict, fit_ratings};
pub use tally::{Encounter, Endings, Standing, Tally, Wdl};
