//! Iterative deepening: one thread's depths, what it reports of them, and when enough is known.

use std::sync::atomic::Ordering::Relaxed;

use kagetsu_rules::Move;

use super::{consult::Consultant, history::History, root_moves::RootMove, shared::Shared, worker::Worker};
use crate::{
    Analysis, Line, Score, params,
    score::{WIN, WIN_FLOOR},
    solver::{Budget, Task},
};

const MAX_DEPTH: u32 = 120;

/// How the best move and its score have behaved from depth to depth.
#[derive(Default)]
struct Trend {
    best: Option<Move>,
    score: i32,
    depths: u32,
    /// The depths for which the best move, and the score, have stayed the same.
    same_move: u32,
    same_score: u32,
    /// How far the score fell at the last depth.
    drop: i32,
}

impl Trend {
    fn follow(&mut self, leader: &RootMove) {
        self.same_move = if self.best == Some(leader.played) { self.same_move + 1 } else { 0 };
        self.same_score = if self.score == leader.score { self.same_score + 1 } else { 0 };
        self.depths += 1;
        self.drop = self.score - leader.score;
        (self.best, self.score) = (Some(leader.played), leader.score);
    }
}

/// One thread's search. Thread 0 reports progress and decides when all end.
pub(super) fn run(
    shared: &Shared<'_>,
    thread: usize,
    history: &mut History,
    report: &dyn Fn(Analysis),
) -> Analysis {
    let time = shared.job.timer.deadline().map(|time| time.saturating_sub(shared.job.timer.elapsed()));
    let budget = Budget::new(&Task { time, ..Task::default() }, shared.job.stop, &|_| {});
    let mut consultant =
        shared.job.consultation.filter(|_| thread == 0).map(|terms| Consultant::new(terms, &budget));
    let mut worker = Worker::new(shared, history);
    let mut list = worker.root_moves();
    if list.is_empty() {
        // Every empty point is a foul, or there is none.
        let best = shared.job.position.empty_points().iter().next().map(Move::Place);
        let lost = |played| Line::new(vec![played], Score(1 - WIN));
        return Analysis { best, lines: best.map(lost).into_iter().collect(), ..Analysis::default() };
    }
    let lines = shared.job.request.lines.clamp(1, list.len());
    let mut analysis = Analysis::default();
    let mut trend = Trend::default();
    for depth in 1..=shared.job.request.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
        // Helpers skip some depths, so that the threads do not walk in step.
        let skips = (depth as usize + thread).is_multiple_of(params::helper_skip_period() as usize);
        if thread > 0 && depth > params::helper_skip_depth() as u32 && skips {
            continue;
        }
        worker.search_lines(&mut list, lines, depth);
        while !worker.aborted
            && consultant.as_mut().is_some_and(|solver| solver.consult(&mut worker, &mut list))
        {
            shared.has_proof.store(true, Relaxed);
            // The other moves have only bounds, so the depths are gone through again. The table makes that quick.
            for again in 1..=depth {
                worker.may_abort = again > 1;
                worker.search_lines(&mut list, lines, again);
                if worker.aborted {
                    break;
                }
                (trend.score, analysis) = (list[0].score, worker.analysis(&list[..lines], again));
            }
        }
        if worker.aborted {
            // An unfinished depth counts for a single line: its leader has been searched or has led before.
            if lines == 1 {
                if !list[0].is_certain() && !shared.job.request.bounds {
                    list[0].score = trend.score;
                }
                analysis = worker.analysis(&list[..1], analysis.depth);
            }
            break;
        }
        analysis = worker.analysis(&list[..lines], depth);
        trend.follow(&list[0]);
        if thread == 0 {
            report(analysis.clone());
            if is_enough(shared, &list, lines, &trend) {
                break;
            }
            if has_one_move(shared, &list, lines) {
                worker.most_nodes = shared.job.timer.forced_move_nodes();
            }
        }
        worker.may_abort = true;
        worker.poll();
        if worker.aborted {
            break;
        }
    }
    shared.finished.fetch_or(thread == 0, Relaxed);
    worker.report_nodes();
    analysis
}

/// Whether a game's move is settled, since all others lose, and only its score is still open.
fn has_one_move(shared: &Shared<'_>, list: &[RootMove], lines: usize) -> bool {
    shared.job.request.limits.clock.is_some()
        && lines == 1
        && list[0].score.abs() < WIN_FLOOR
        && list[1..].iter().all(RootMove::is_lost)
}

/// Whether another depth is not worth starting.
fn is_enough(shared: &Shared<'_>, list: &[RootMove], lines: usize, trend: &Trend) -> bool {
    let playing = shared.job.request.limits.clock.is_some();
    let decided = list[..lines].iter().all(|root| root.score.abs() >= WIN_FLOOR);
    // Deeper searches may still find a quicker win or a longer defence.
    let plies = (WIN - list[0].score.abs()) as u32;
    let patience = if playing { params::mate_depths_in_play() } else { params::mate_depths_in_analysis() };
    if decided
        && (plies <= 3
            || (list[0].is_proved && !list[0].is_lost() && lines == 1)
            || trend.same_score >= patience as u32)
    {
        return true;
    }
    if shared.job.is_won && !decided && trend.depths >= params::depth_after_proof() as u32 {
        return true;
    }
    let total: u64 = list.iter().map(|root| root.nodes).sum();
    let by_rivals = params::clock_by_rivals() as u32 - (100 * list[0].nodes / total.max(1)) as u32;
    let by_change = (params::clock_after_change()
        - params::clock_per_stable_depth() * params::clock_stable_depths().min(trend.same_move as i32))
        as u32;
    let by_drop = (100 + trend.drop.clamp(-params::clock_most_rise(), params::clock_most_drop())) as u32;
    shared.job.timer.has_used(by_rivals * by_change * by_drop / 10_000)
}

impl Worker<'_> {
    fn search_lines(&mut self, list: &mut [RootMove], lines: usize, depth: u32) {
        self.root_depth = depth as i32;
        list.iter_mut().for_each(|root| root.nodes = 0);
        for line in 0..lines {
            self.aspirate(&mut list[line..], depth as i32);
            list[..=line].sort_by_key(|root| -root.score);
            if self.aborted {
                break;
            }
        }
    }

    fn analysis(&mut self, leaders: &[RootMove], depth: u32) -> Analysis {
        Analysis {
            best: Some(leaders[0].played),
            lines: leaders
                .iter()
                .map(|root| Line { same_as: root.same_as.clone(), ..self.line(Score(root.score), &root.pv) })
                .collect(),
            depth,
            selective_depth: self.deepest as u32,
            nodes: self.report_nodes(),
            time: self.shared.job.timer.elapsed(),
        }
    }
}
