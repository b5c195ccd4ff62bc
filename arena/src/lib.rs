//! Matches between engine processes. Internal to Kagetsu: only the `kagetsu` crate's API is stable.
//!
//! An [`Event`] is what an organiser sets. Its [`Plan`] numbers the games, and a [`Runner`] plays
//! those that a [`ResultsFile`] lacks. [`Results`] adds up one or more such files, and an
//! [`Exporter`] writes them in other formats. Training shares the [`Journal`], the [`progress_bar`]
//! and [`invert`].

mod error;
mod event;
mod export;
mod journal;
pub mod openings;
mod page;
mod plan;
mod player;
mod process;
mod progress;
mod record;
mod referee;
mod repeats;
mod results;
mod runner;
mod shard;
mod stats;
mod summary;
mod tally;

pub use error::Error;
pub use event::{EngineSettings, Event, GameCount};
pub use export::{Exporter, Exports};
pub use journal::{Framing, Journal, JournalReader};
pub use plan::{Adjudication, OpeningSource, Plan, Streak};
pub use player::{Player, TimeControl};
pub use process::{Log, Program};
pub use progress::{ProgressBar, progress_bar};
pub use record::{GameRecord, ProcedureRecord, Reason};
pub use referee::Checkup;
pub use results::{Change, ChangeKind, Header, Permits, Results, ResultsFile};
pub use runner::{Roster, Runner};
pub use shard::{Shard, ShardError};
pub use stats::{EloModel, Estimate, Pentanomial, Sprt, SprtError, Verdict, fit_ratings, invert};
pub use summary::Summary;
pub use tally::{Encounter, Endings, Standing, Tally, Wdl};
