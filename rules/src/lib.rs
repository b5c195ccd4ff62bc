//! The rules of Renju and gomoku. Internal to Kagetsu: only the `kagetsu` crate's API is stable.
//!
//! [`Game`] is the checked form that input becomes. [`Position`] is the fast form that searches
//! make and undo moves on. [`bitboard`] is a lighter form for runs of fours. [`literal`] states the
//! same rules slowly, as a second opinion.

pub mod bitboard;
mod cells;
mod forbidden;
mod game;
pub mod literal;
mod notation;
pub mod opening;
mod pattern;
mod point;
mod point_set;
mod position;
pub mod proof;
mod scan;
mod stable_key;
mod symmetry;
mod threat;
mod types;
mod zobrist;

pub use cells::Change;
pub use game::{Ending, Game, IllegalMove, Outcome, Setup, SetupError};
pub use notation::{Numbering, ParseError, Token, format_moves, parse_moves, parse_points, parse_tokens};
pub use pattern::Pattern;
pub use point::{Direction, Move, Point};
pub use point_set::PointSet;
pub use position::{Delta, Position};
pub use stable_key::Canonical;
pub use symmetry::Symmetry;
pub use threat::{Shape, Shapes, Threat};
pub use types::{Color, Foul, Rule, Size, ValueError};
