//! The progress of work that is counted in moves or games.

use serde::Serialize;

/// How far a review or a pass over a file has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// The moves reviewed, or the games read.
    pub done: usize,
    /// How many there are in all, if that is known.
    pub total: Option<usize>,
}
