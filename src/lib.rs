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
//! The library does no input or output, and starts no thread unless [`Engine::set_threads`] asks
//! for more than one. This crate's API is the only stable one: the `kagetsu-*` crates that it is
//! built from change freely.

mod engine;
mod notation;
mod position;

pub use engine::{Analysis, Engine, Line, SearchOptions, Solution, SolveOptions};
pub use kagetsu_engine::{
    Stop,
    solver::{Threats, Verdict},
};
pub use kagetsu_rules::Foul;
pub use notation::{Color, Error, Move, Point};
pub use position::{Outcome, Position, Rule};

/// The manual's examples are tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct Manual;
