//! A plain search, and what any search reports.

use std::time::Duration;

use kagetsu_engine::{self as inner, Request};
use serde::Serialize;

use crate::{Color, Engine, Limits, Move, Outcome, Point, Position, Score, Stop, json};

/// What [`Engine::search`] is asked for. It ends at the first limit reached; the default has none,
/// and runs until it is stopped or the result is certain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchOptions {
    /// The time to search for.
    pub time: Option<Duration>,
    /// The last depth to search.
    pub depth: Option<u32>,
    /// The nodes to search. With one thread, a new or cleared engine repeats its result exactly.
    pub nodes: Option<u64>,
    /// How many best moves to value. The default is 1.
    pub lines: usize,
}

impl Default for SearchOptions {
    fn default() -> SearchOptions {
        SearchOptions { time: None, depth: None, nodes: None, lines: 1 }
    }
}

/// A move and its value for the side to move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// The move. In JSON it is `move`.
    #[serde(rename = "move")]
    pub first_move: Move,
    /// Its score.
    pub score: Score,
    /// The expected score, from 0 to 1, a draw counting a half.
    #[serde(serialize_with = "json::rate")]
    pub win_rate: f64,
    /// The chance of a draw, where the evaluation predicts one.
    #[serde(serialize_with = "json::optional_rate")]
    pub draw_rate: Option<f64>,
    /// The plies to the five that ends the game, negative when losing, if the search saw that far.
    /// The search prunes, so only the solver proves it.
    pub mate: Option<i32>,
    /// The move, then the play expected after it. It is never empty.
    pub pv: Vec<Move>,
    /// The moves that are mirror images of this one, and so have no line of their own.
    pub same_as: Vec<Point>,
    /// Whether the value is a book's, which knew more of the move than the search did.
    pub from_book: bool,
}

/// The state of a search after a depth, or at its end. It serialises to the JSON of
/// `kagetsu analyse`. `==` leaves the time out, so a search that repeats compares equal.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play, unless the game is over. Below full strength it need not begin the first
    /// line.
    pub best: Option<Move>,
    /// The last depth searched to its end.
    pub depth: u32,
    /// The nodes searched, on all threads.
    pub nodes: u64,
    /// The time taken. In JSON it is `time_ms`.
    #[serde(rename = "time_ms", serialize_with = "json::millis")]
    pub time: Duration,
    /// The best moves, best first. It is empty if the game is over.
    pub lines: Vec<Line>,
    /// Whether the solver proved the first line's forced result. It is `None` if there is no such
    /// result, or if no proof was tried: only [`Engine::analyse`] tries one, at its end.
    pub proved: Option<bool>,
    /// The stones that [`AnalysisOptions::balance`](crate::AnalysisOptions::balance) asked for.
    pub stones: Option<Vec<Move>>,
    /// The side to move, whose values the lines give.
    pub to_move: Color,
    /// The result, if the game is over.
    pub result: Option<Outcome>,
}

impl PartialEq for Analysis {
    fn eq(&self, other: &Analysis) -> bool {
        let Analysis { best, depth, nodes, time: _, lines, proved, stones, to_move, result } = self;
        (best, depth, nodes, lines) == (&other.best, &other.depth, &other.nodes, &other.lines)
            && (proved, stones, to_move, result)
                == (&other.proved, &other.stones, &other.to_move, &other.result)
    }
}

impl Analysis {
    /// What is known of `position` without a search.
    pub(crate) fn unsearched(position: &Position) -> Analysis {
        Analysis { to_move: position.to_move(), result: position.outcome(), ..Analysis::default() }
    }

    pub(crate) fn wrap(position: &Position, analysis: &inner::Analysis) -> Analysis {
        let line = |line: &inner::Line| Line {
            first_move: Move::wrap(line.first()),
            score: Score(line.score),
            win_rate: line.win_rate(),
            draw_rate: line.draw_rate,
            mate: line.score.mate(),
            pv: Move::wrap_all(&line.pv),
            same_as: Point::wrap_all(&line.same_as),
            from_book: false,
        };
        Analysis {
            best: analysis.best.map(Move::wrap),
            depth: analysis.depth,
            nodes: analysis.nodes,
            time: analysis.time,
            lines: analysis.lines.iter().map(line).collect(),
            ..Analysis::unsearched(position)
        }
    }
}

impl Engine {
    /// Finds the best move, calling `progress` after each depth. However soon it is stopped, it has
    /// a move, which is no foul unless every empty point is. It never passes.
    pub fn search(
        &mut self,
        position: &Position,
        options: &SearchOptions,
        stop: &Stop,
        mut progress: impl FnMut(&Analysis) + Send,
    ) -> Analysis {
        if position.outcome().is_some() {
            return Analysis::unsearched(position);
        }
        let SearchOptions { time, depth, nodes, lines } = *options;
        let mut request = Request::new(Limits { time, depth, nodes }.inner());
        request.lines = lines;
        let report = &mut |analysis: &inner::Analysis| progress(&Analysis::wrap(position, analysis));
        let found = self.fitted(&request.limits).search(position.0.position(), &request, stop, report);
        Analysis::wrap(position, &found)
    }
}
