//! A short run of the solver before an analysis. It proves long wins by threats that pruning hides.
//!
//! It does not run on a share of a game's clock, or on a short turn: in matches that time was worth
//! more to the search.

use std::time::Duration;

use kagetsu_rules::{Position, Threat};

use crate::{
    Analysis, Line, Request, Score, Stop, params,
    score::WIN,
    search::Consultation,
    solver::{Solver, Task, Threats, Verdict},
    time::Timer,
};

/// The solver has a table of its own, so that the search keeps what it knows.
const HASH_BYTES: usize = 4 << 20;

/// What the solver found, and the nodes that it took.
#[derive(Default)]
pub(crate) struct Presolved {
    win: Option<Line>,
    pub(crate) nodes: u64,
    /// Whether it has settled the question of a win by threats.
    is_done: bool,
}

/// Solves with a share of the request's limits, if the request is for the one best move. Fours have a
/// share of their own, since a win by them is cheap to find however long it is.
pub(crate) fn run(position: &Position, request: &Request, timer: &Timer, stop: &Stop) -> Presolved {
    let (limits, parts, side) = (&request.limits, params::solver_parts() as u32, position.side());
    let milliseconds = |count: i32| Duration::from_millis(count as u64);
    let most = params::solver_most_nodes() as u64;
    let nodes = limits.nodes.map_or(most, |nodes| most.min(nodes / u64::from(parts)));
    let first_nodes = if is_analysis(request, timer) { params::consult_least_nodes() as u64 } else { most };
    let time = timer.fixed().map(|time| time / parts);
    let open = request.lines <= 1 && request.only.is_empty() && request.exclude.is_empty();
    let shallow = limits.depth.is_some() && limits.nodes.is_none() && time.is_none();
    let playing = limits.clock.is_some() && timer.fixed() < Some(milliseconds(params::solver_least_turn()));
    if playing || !open || shallow || position.has_at_least(side, Threat::Five) {
        return Presolved::default();
    }

    let has_room = nodes >= params::solver_least_nodes() as u64
        && time.is_none_or(|time| time >= milliseconds(params::solver_least_milliseconds()));
    let stages = [
        (Threats::Fours, position.has_at_least(side, Threat::Four)),
        (Threats::All, has_room && !position.has_at_least(!side, Threat::Five)),
    ];
    let in_time = |&plies: &u32| {
        request.draw_after.is_none_or(|limit| position.stone_count() + plies as usize <= limit)
    };
    let mut solved = Presolved::default();
    for (threats, is_worthwhile) in stages {
        if is_worthwhile && !solved.has_won() {
            let nodes = if threats == Threats::All { nodes.min(first_nodes) } else { nodes };
            let task = Task { nodes: Some(nodes), time, ..Task::new(threats) };
            let solution = Solver::new(HASH_BYTES).solve(position, &task, stop);
            solved.nodes += solution.nodes;
            solved.is_done = threats == Threats::All && solution.verdict != Verdict::Unknown;
            solved.win = solution
                .plies
                .filter(in_time)
                .map(|plies| Line::new(solution.line, Score(WIN - plies as i32)));
        }
    }
    solved
}

/// Whether the solver goes on during the search. In a game the time is the search's, unless a move has as
/// long as an analyst gives it. A limit on depth alone asks for the search and nothing else.
fn is_analysis(request: &Request, timer: &Timer) -> bool {
    let (limits, long_turn) = (&request.limits, Duration::from_secs(params::consult_least_turn() as u64));
    match timer.deadline() {
        Some(_) => limits.clock.is_none() || timer.fixed() >= Some(long_turn),
        None => limits.depth.is_none() || limits.nodes.is_some(),
    }
}

impl Presolved {
    pub(crate) fn has_won(&self) -> bool {
        self.win.is_some()
    }

    /// What is left for the solver to do during the search. Under a manager the memory is the search's.
    pub(crate) fn consultation(
        &self,
        request: &Request,
        timer: &Timer,
        table_bytes: usize,
    ) -> Option<Consultation> {
        let spare = if request.limits.clock.is_some() { 0 } else { table_bytes / 8 };
        let bytes = spare.max(HASH_BYTES / 2);
        let consultation = Consultation { seeks_win: !self.is_done, time: timer.elapsed(), bytes };
        (is_analysis(request, timer) && !self.has_won()).then_some(consultation)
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
