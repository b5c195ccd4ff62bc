//! What the engine says of an opening step.

use std::time::Duration;

use kagetsu_rules::{Point, opening::Action};

use crate::Score;

/// An action and what it is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alternative {
    /// What the player does.
    pub action: Action,
    /// With stones that a declaration follows, the number of fifth moves that `score` assumes.
    pub declare: Option<usize>,
    /// The score for the player who acts, whichever colour they end with, if both play the rest of
    /// the procedure well.
    pub score: Score,
    /// The depth of the searches behind `score`.
    pub depth: u32,
}

/// The engine's answer to one step of a procedure.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The choice first, then the others that were searched, the best and deepest first. It is
    /// never empty.
    pub alternatives: Vec<Alternative>,
    /// The best distinct fifth moves behind the choice, with Black's score after each. There are none
    /// if the procedure has no fifth move to come.
    pub fifths: Vec<(Point, Score)>,
    /// The stones that are expected from here up to those fifth moves.
    pub before_fifths: Vec<Point>,
    /// Whether the choice has held for long enough that a deeper search is unlikely to change it.
    pub is_settled: bool,
    /// The last depth searched to its end.
    pub depth: u32,
    /// The moves made, on all threads.
    pub nodes: u64,
    /// The time since the request started.
    pub time: Duration,
}

impl Decision {
    /// The alternative chosen.
    pub fn best(&self) -> &Alternative {
        &self.alternatives[0]
    }

    /// The action to take. It is legal, and completes the step.
    pub fn action(&self) -> &Action {
        &self.best().action
    }
}

/// A step that was really taken, beside the engine's own decision.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// The step taken, and its worth.
    pub taken: Alternative,
    /// What the engine would have done.
    pub decision: Decision,
}

impl Judgement {
    /// The expected score, from 0 to 1, that the step gave away.
    pub fn loss(&self) -> f64 {
        (self.decision.best().score.win_rate() - self.taken.score.win_rate()).max(0.0)
    }
}
