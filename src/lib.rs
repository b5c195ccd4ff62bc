//! Kagetsu, a Renju and gomoku engine: set up a [`Position`], list its forbidden points, and let an
//! [`Engine`] search it or solve it.
//!
//! ```
//! use kagetsu::{Color, Engine, Foul, Position, SearchOptions, SolveOptions, Stop, Verdict};
//!
//! // White's three on the g file points at g7, where Black may not play.
//! let mut position: Position = "h8 g6 f6 g5 f7 g4 h7".parse()?;
//! assert_eq!(position.to_move(), Color::White);
//! assert_eq!(position.forbidden_points(), [("g7".parse()?, Foul::DoubleThree)]);
//!
//! let mut engine = Engine::new();
//! let mut options = SearchOptions::default();
//! options.nodes = Some(50_000);
//! let analysis = engine.search(&position, &options, &Stop::new(), |so_far| {
//!     println!("depth {}: {:?}", so_far.depth, so_far.lines[0].pv);
//! });
//! assert_eq!(analysis.lines[0].mate, Some(3));
//!
//! let solution = engine.solve(&position, &SolveOptions::default(), &Stop::new());
//! assert_eq!(solution.verdict, Verdict::Win);
//! position.play(solution.line[0])?;
//! # Ok::<(), kagetsu::Error>(())
//! ```
//!
//! Every operation of the command line is here, and its result serialises with serde to that
//! command's JSON.
//!
//! | To | Call |
//! |---|---|
//! | Judge a position by the rules | [`Position::summary`] |
//! | Search, or analyse with a proof of a forced result | [`Engine::search`], [`Engine::analyse`] |
//! | Prove a win, and check a proof | [`Engine::solve`], [`verify`] |
//! | Advise on a step of an [`opening`] rule | [`Engine::advise`] |
//! | Go through a game | [`Engine::review`] |
//! | Give a user an opponent | [`play::Game`] |
//! | Read, write and convert game files | [`files`] |
//! | Keep analysis and played games by position | `book::Book`, with the feature `book` |
//! | Measure a machine | [`bench::run`] |
//!
//! The library prints nothing, and opens no file but in [`files::GameFile::open`] and in `book`. It
//! starts no thread unless it grows a book, or [`Engine::set_threads`] or [`Engine::auto`] asks for more
//! than one. Without its default features `cli` and `book` it builds for WebAssembly.
//!
//! This crate's API is the only stable one: the `kagetsu-*` crates that it is built from change
//! freely.

mod analyse;
pub mod bench;
#[doc(hidden)]
pub mod board;
#[cfg(feature = "book")]
pub mod book;
mod engine;
mod error;
pub mod files;
mod json;
mod limits;
mod notation;
pub mod opening;
pub mod play;
mod position;
mod progress;
mod proof;
pub mod review;
mod rule;
mod score;
mod search;
mod solve;

pub use analyse::AnalysisOptions;
pub use engine::Engine;
pub use error::Error;
pub use kagetsu_engine::Stop;
pub use limits::Limits;
pub use notation::{Color, Move, Point};
pub use position::{Position, Summary};
pub use progress::Progress;
pub use proof::{Gap, Verification, VerifyOptions, verify};
pub use rule::{Ending, Foul, Outcome, Rule};
pub use score::Score;
pub use search::{Analysis, Line, SearchOptions};
pub use solve::{Defence, Defences, OtherWins, Solution, SolveOptions, SolveProgress, Threats, Verdict};

/// The manual's examples are tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct Manual;
