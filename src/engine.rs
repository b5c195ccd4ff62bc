//! Searching and solving.

use std::{fmt, time::Duration};

use kagetsu_engine::{self as inner, Limits, Request, solver::Task};

use crate::{Move, Position, Stop, Threats, Verdict};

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
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// The move, then the play expected after it. It is never empty.
    pub pv: Vec<Move>,
    /// The expected score, from 0 to 1, a draw counting a half.
    pub win_rate: f64,
    /// The plies to the five that ends the game, negative when losing, if the search saw that far.
    /// The search prunes, so only [`Engine::solve`] proves a win.
    pub mate: Option<i32>,
}

/// The state of a search after a depth, or at its end.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play, unless the game is over.
    pub best: Option<Move>,
    /// The best moves, best first. It is empty if the game is over.
    pub lines: Vec<Line>,
    /// The last depth searched to its end.
    pub depth: u32,
    /// The nodes searched, on all threads.
    pub nodes: u64,
}

impl Analysis {
    fn wrap(analysis: &inner::Analysis) -> Analysis {
        let line = |line: &inner::Line| Line {
            pv: line.pv.iter().copied().map(Move::wrap).collect(),
            win_rate: line.win_rate(),
            mate: line.score.mate(),
        };
        Analysis {
            best: analysis.best.map(Move::wrap),
            lines: analysis.lines.iter().map(line).collect(),
            depth: analysis.depth,
            nodes: analysis.nodes,
        }
    }
}

/// What [`Engine::solve`] is asked for. The default looks for a win by threats of any kind, until
/// it knows or is stopped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The moves that the attacker may use.
    pub threats: Threats,
    /// The time to search for.
    pub time: Option<Duration>,
    /// The nodes to search.
    pub nodes: Option<u64>,
}

/// What [`Engine::solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Whether the side to move can force a win. In a game that is over it has none.
    pub verdict: Verdict,
    /// A win's main line. It ends in a five, or in a block that is forbidden to Black.
    pub line: Vec<Move>,
    /// The nodes searched, on all threads.
    pub nodes: u64,
}

/// A searcher, with its threads and what it remembers between searches. Engines share nothing.
#[derive(Default)]
pub struct Engine(inner::Engine);

impl Engine {
    /// An engine that works on its caller's thread.
    pub fn new() -> Engine {
        Engine::default()
    }

    /// Works on `threads` threads of its own, or on the caller's if that is 1 or less. A search
    /// of under 50 ms is always on the caller's.
    pub fn set_threads(&mut self, threads: usize) {
        self.0.set_threads(threads);
    }

    /// Sets the memory for hash tables, which is taken when it is first needed.
    pub fn set_hash_bytes(&mut self, bytes: usize) {
        self.0.set_hash_bytes(bytes);
    }

    /// Forgets earlier searches.
    pub fn clear(&mut self) {
        self.0.clear();
    }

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
            return Analysis::default();
        }
        let mut request = Request::new(Limits::default());
        let limits = &mut request.limits;
        (limits.time, limits.depth, limits.nodes) = (options.time, options.depth, options.nodes);
        request.lines = options.lines;
        let report = &mut |analysis: &inner::Analysis| progress(&Analysis::wrap(analysis));
        Analysis::wrap(&self.0.search(position.0.position(), &request, stop, report))
    }

    /// Proves or disproves a forced win for the side to move.
    pub fn solve(&mut self, position: &Position, options: &SolveOptions, stop: &Stop) -> Solution {
        if position.outcome().is_some() {
            return Solution { verdict: Verdict::None, line: Vec::new(), nodes: 0 };
        }
        let mut task = Task::new(options.threats);
        (task.time, task.nodes) = (options.time, options.nodes);
        let solution = self.0.solve(position.0.position(), &task, stop, &mut |_| {});
        let line = solution.line.into_iter().map(Move::wrap).collect();
        Solution { verdict: solution.verdict, line, nodes: solution.nodes }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (threads, hash_bytes) = (self.0.threads(), self.0.hash_bytes());
        f.debug_struct("Engine").field("threads", &threads).field("hash_bytes", &hash_bytes).finish()
    }
}
