//! A short run of the solver before an analysis. It proves long wins by threats that pruning hides.
//!
//! It does not run on a share of a game's clock, or on a short turn: in matches that time was worth
//! more to the search.

use std::time::Duration;

use kagetsu_rules::{Position, Threat};

use crate::{
    Analysis, Line, Request, Score, Stop, params,
    score::WIN,
    solver::{Solver, Task, Threats},
    time::Timer,
};

/// The solver has a table of its own, so that the search keeps what it knows.
const HASH_BYTES: usize = 4 << 20;

/// What the solver found, and the nodes that it took.
#[derive(Default)]
pub(crate) struct Presolved {
    win: Option<Line>,
    pub(crate) nodes: u64,
}

/// Solves with a share of the request's limits, if the request is for the one best move.
pub(crate) fn run(position: &Position, request: &Request, timer: &Timer, stop: &Stop) -> Presolved {
    let (limits, parts) = (&request.limits, params::solver_parts() as u32);
    let mut task = Task::new(Threats::All);
    let most = params::solver_most_nodes() as u64;
    task.nodes = Some(limits.nodes.map_or(most, |nodes| most.min(nodes / u64::from(parts))));
    task.time = timer.fixed().map(|time| time / parts);
    let open = request.lines <= 1 && request.only.is_empty() && request.exclude.is_empty();
    let worthwhile = task.nodes >= Some(params::solver_least_nodes() as u64)
        && task
            .time
            .is_none_or(|time| time >= Duration::from_millis(params::solver_least_milliseconds() as u64));
    let shallow = limits.depth.is_some() && limits.nodes.is_none() && task.time.is_none();
    let playing = limits.clock.is_some()
        && timer.fixed() < Some(Duration::from_millis(params::solver_least_turn() as u64));
    if playing || !open || !worthwhile || shallow || position.has_at_least(!position.side(), Threat::Five) {
        return Presolved::default();
    }

    let solution = Solver::new(HASH_BYTES).solve(position, &task, stop);
    let in_time = |&plies: &u32| {
        request.draw_after.is_none_or(|limit| position.stone_count() + plies as usize <= limit)
    };
    let line = |plies| Line { pv: solution.line.clone(), score: Score(WIN - plies as i32), draw_rate: None };
    Presolved { win: solution.plies.filter(in_time).map(line), nodes: solution.nodes }
}

impl Presolved {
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
