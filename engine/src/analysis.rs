//! What a search reports.

use std::time::Duration;

use kagetsu_rules::{Move, Point};

use crate::Score;

/// One move at the root, and what follows it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// The move, then the play expected after it. It is never empty.
    pub pv: Vec<Move>,
    /// The score for the side to move.
    pub score: Score,
    /// The chance of a draw, where the evaluation predicts one.
    pub draw_rate: Option<f64>,
    /// The mirror images of the move at the root that the line stands for too.
    pub same_as: Vec<Point>,
}

impl Line {
    pub(crate) fn new(pv: Vec<Move>, score: Score) -> Line {
        Line { pv, score, draw_rate: None, same_as: Vec::new() }
    }

    /// The move at the root.
    pub fn first(&self) -> Move {
        self.pv[0]
    }

    /// The expected score of the side to move, from 0 to 1.
    pub fn win_rate(&self) -> f64 {
        self.score.win_rate()
    }
}

/// The state of a search after a depth, or at its end.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play. It is `None` only if no point is empty and no pass is allowed.
    pub best: Option<Move>,
    /// The lines asked for, best first. Below full strength `best` need not begin the first.
    pub lines: Vec<Line>,
    /// The last depth searched to its end.
    pub depth: u32,
    /// The deepest ply of any main line.
    pub selective_depth: u32,
    /// The moves made, on all threads.
    pub nodes: u64,
    /// The time since the request started.
    pub time: Duration,
}
