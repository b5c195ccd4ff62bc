//! A short run of the solver before an analysis. It proves long wins by threats that pruning hides.
//!
//! It does not run on a share of a game's clock, or on a short turn: in matches that time was worth
//! more to the search.

use std::time::Duration;

use kagetsu_rules::{Position, Threat};

use crate::{
    Analysis, Engine, Line, Request, Score, Stop, params,
    score::WIN,
    solver::{Task, Threats},
    time::Timer,
};

/// The solver has a table of its own, so that the search keeps what it knows.
const HASH_BYTES: usize = 4 << 20;
/// With less than this, the solver proves nothing that the search would miss.
const LEAST: (u64, Duration) = (5000, Duration::from_millis(2));
const LEAST_TURN: Duration = Duration::from_millis(500);
const MOST_NODES: u64 = 2_000_000;

/// What the solver found, and the nodes that it took.
#[derive(Default)]
pub(crate) struct Lookout {
    win: Option<Line>,
    pub(crate) nodes: u64,
}

impl Lookout {
    /// Solves with a share of the request's limits, if the request is for the one best move.
    pub(crate) fn run(position: &Position, request: &Request, timer: &Timer, stop: &Stop) -> Lookout {
        let (limits, parts) = (&request.limits, params::solver_parts() as u32);
        let mut task = Task::new(Threats::All);
        task.nodes = Some(limits.nodes.map_or(MOST_NODES, |nodes| MOST_NODES.min(nodes / u64::from(parts))));
        task.time = timer.fixed().map(|time| time / parts);
        let open = request.lines <= 1 && request.only.is_empty() && request.exclude.is_empty();
        let worthwhile = task.nodes >= Some(LEAST.0) && task.time.is_none_or(|time| time >= LEAST.1);
        let shallow = limits.depth.is_some() && limits.nodes.is_none() && task.time.is_none();
        let playing = limits.clock.is_some() && timer.fixed() < Some(LEAST_TURN);
        if playing || !open || !worthwhile || shallow || position.has_at_least(!position.side(), Threat::Five)
        {
            return Lookout::default();
        }

        let mut solver = Engine::new();
        solver.set_hash_bytes(HASH_BYTES);
        let solution = solver.solve(position, &task, stop);
        let in_time = |&plies: &u32| {
            request.draw_after.is_none_or(|limit| position.stone_count() + plies as usize <= limit)
        };
        let line =
            |plies| Line { pv: solution.line.clone(), score: Score(WIN - plies as i32), draw_rate: None };
        Lookout { win: solution.plies.filter(in_time).map(line), nodes: solution.nodes }
    }

    pub(crate) fn has_won(&self) -> bool {
        self.win.is_some()
    }

    /// `analysis`, with the proved win in place of a line that promises less.
    pub(crate) fn improve(&self, mut analysis: Analysis) -> Analysis {
        if let (Some(win), Some(line)) = (&self.win, analysis.lines.first_mut())
            && win.score > line.score
        {
            *line = Line { draw_rate: line.draw_rate.map(|_| 0.0), ..win.clone() };
            analysis.best = Some(win.first());
        }
        analysis
    }
}
