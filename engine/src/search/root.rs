//! The root: its moves, deepening, aspiration windows, and deciding when enough is known.

use std::sync::atomic::Ordering::Relaxed;

use kagetsu_rules::{Move, PointSet, Threat};

use super::{
    history::History, moves, node::Node, picker::Picker, selectivity::Rank, shared::Shared, worker::Worker,
};
use crate::{
    Analysis, Line, Score,
    params::{self, PLY},
    score::{WIN, WIN_FLOOR},
};

const MAX_DEPTH: u32 = 120;

struct RootMove {
    played: Move,
    surprise: i32,
    /// The latest exact score or bound, or `-WIN` before its first search.
    score: i32,
    /// The move and what follows, from when it last led.
    pv: Vec<Move>,
    /// The nodes spent on it at this depth.
    nodes: u64,
}

impl RootMove {
    /// Whether it has been searched, and loses by force.
    fn is_lost(&self) -> bool {
        (1 - WIN..=-WIN_FLOOR).contains(&self.score)
    }
}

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
    let mut worker = Worker::new(shared, history);
    let mut list = worker.root_moves();
    if list.is_empty() {
        // Every empty point is a foul, or there is none.
        let best = shared.job.position.empty_points().iter().next().map(Move::Place);
        let lost = |played| Line { pv: vec![played], score: Score(1 - WIN), draw_rate: None };
        return Analysis { best, lines: best.map(lost).into_iter().collect(), ..Analysis::default() };
    }
    let lines = shared.job.request.lines.clamp(1, list.len());
    let mut analysis = Analysis::default();
    let mut trend = Trend::default();
    for depth in 1..=shared.job.request.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
        // Helpers skip some depths, so that the threads do not walk in step.
        if thread > 0 && depth > 4 && (depth as usize + thread).is_multiple_of(3) {
            continue;
        }
        worker.root_depth = depth as i32;
        list.iter_mut().for_each(|root| root.nodes = 0);
        for line in 0..lines {
            worker.aspirate(&mut list[line..], depth as i32);
            list[..=line].sort_by_key(|root| -root.score);
            if worker.aborted {
                break;
            }
        }
        if worker.aborted {
            // An unfinished depth counts for a single line: its leader has been searched or has led before.
            if lines == 1 {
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

/// Whether another depth is not worth starting.
fn is_enough(shared: &Shared<'_>, list: &[RootMove], lines: usize, trend: &Trend) -> bool {
    let playing = shared.job.request.limits.clock.is_some();
    let decided = list[..lines].iter().all(|root| root.score.abs() >= WIN_FLOOR);
    // Deeper searches may still find a quicker win or a longer defence.
    let plies = (WIN - list[0].score.abs()) as u32;
    let patience = if playing { params::mate_depths_in_play() } else { params::mate_depths_in_analysis() };
    if decided && (plies <= 3 || trend.same_score >= patience as u32) {
        return true;
    }
    if shared.job.is_won && !decided && trend.depths >= params::depth_after_proof() as u32 {
        return true;
    }
    let only_move = lines == 1 && !decided && list[1..].iter().all(RootMove::is_lost);
    let total: u64 = list.iter().map(|root| root.nodes).sum();
    let by_rivals = params::clock_by_rivals() as u32 - (100 * list[0].nodes / total.max(1)) as u32;
    let by_change = (params::clock_after_change()
        - params::clock_per_stable_depth() * params::clock_stable_depths().min(trend.same_move as i32))
        as u32;
    let by_drop = (100 + trend.drop.clamp(-params::clock_most_rise(), params::clock_most_drop())) as u32;
    (playing && only_move) || shared.job.timer.has_used(by_rivals * by_change * by_drop / 10_000)
}

impl Worker<'_> {
    /// The moves to choose among, in the policy's order.
    fn root_moves(&mut self) -> Vec<RootMove> {
        let (position, request) = (self.shared.job.position, self.shared.job.request);
        let root = |played, surprise| RootMove { played, surprise, score: -WIN, pv: vec![played], nodes: 0 };
        let mut list = Vec::new();
        let mut picker = Picker::among(self, self.root_points());
        while let Some((point, surprise)) = picker.next(self) {
            list.push(root(point.into(), surprise));
        }
        picker.finish(self);
        if request.allow_pass
            && position.stone_count() >= 3
            && self.room() > 0
            && (request.only.is_empty() || list.is_empty())
        {
            list.push(root(Move::Pass, 0));
        }
        self.frames[0].value = self.evaluator.estimate(position).value;
        list
    }

    fn root_points(&self) -> PointSet {
        let (position, request) = (self.shared.job.position, self.shared.job.request);
        let allowed = moves::without_fouls(position, position.empty_points());
        let open = allowed - request.exclude.iter().copied().collect();
        let chosen = open & request.only.iter().copied().collect();
        let open =
            if open.is_empty() || (chosen.is_empty() && !request.only.is_empty()) { allowed } else { open };
        let near = match position.stone_count() {
            0 if request.lines <= 1 => PointSet::from_iter([position.size().centre()]),
            0 => PointSet::from_iter([position.size().centre()]).surroundings::<3, 3>(),
            _ => position.occupied().surroundings::<3, 4>(),
        };
        let mut points = [chosen, open & near].into_iter().find(|points| !points.is_empty()).unwrap_or(open);
        if request.lines <= 1 {
            // One of each set of mirror images is enough.
            for symmetry in position.symmetries() {
                for point in points {
                    let image = symmetry.apply(point, position.size());
                    if image > point && points.contains(image) {
                        points.remove(point);
                    }
                }
            }
        }
        points
    }

    /// Brings the best of `list` to its front with an exact score, by windows that widen until
    /// the score falls inside.
    fn aspirate(&mut self, list: &mut [RootMove], depth: i32) {
        let guess = list[0].score;
        let mut width = params::aspiration_window() + guess.abs() / params::aspiration_score_part();
        let (mut alpha, mut beta) = if depth >= params::aspiration_depth() && guess.abs() < WIN_FLOOR {
            (guess - width, guess + width)
        } else {
            (-WIN, WIN)
        };
        let mut fail_highs = 0;
        loop {
            let depth = (depth * PLY
                - fail_highs.min(params::aspiration_fail_highs()) * params::aspiration_reduction())
            .max(PLY);
            let score = self.search_root(list, Node { alpha, beta, depth, ply: 0, cut: false });
            width += width * params::aspiration_growth() / 16;
            if self.aborted || (alpha < score && score < beta) {
                return;
            } else if score <= alpha {
                (alpha, fail_highs) = (if score <= -WIN_FLOOR { -WIN } else { score - width }, 0);
            } else {
                (beta, fail_highs) = (if score >= WIN_FLOOR { WIN } else { score + width }, fail_highs + 1);
            }
        }
    }

    /// Whether `played` is a stone that cannot start one of the short wins.
    fn is_quiet(&self, played: Move) -> bool {
        played
            .point()
            .is_some_and(|point| self.position.threat(point, self.position.side()) < Threat::DoubleThree)
    }

    /// After this many moves that do not lose, quiet ones wait for a later depth.
    fn root_width(&self) -> i32 {
        let (request, depth) = (self.shared.job.request, self.root_depth);
        if request.lines > 1 || !request.only.is_empty() {
            return i32::MAX;
        }
        params::root_width_base() + params::root_width_per_ply_squared() * depth * depth / 16
    }

    /// Tries the moves of `list`, and brings each that raises alpha to the front.
    fn search_root(&mut self, list: &mut [RootMove], mut node: Node) -> i32 {
        let (mut best_score, mut playable) = (-WIN, 0);
        let width = self.root_width();
        for index in 0..list.len() {
            let root = &list[index];
            if best_score > -WIN_FLOOR
                && (root.is_lost() || (playable >= width && self.is_quiet(root.played)))
            {
                continue;
            }
            let before = self.nodes;
            let score = self.score_root_move(&list[index], index as i32 + 1, node);
            if self.aborted {
                break;
            }
            let root = &mut list[index];
            root.nodes += self.nodes - before;
            root.score = score;
            best_score = best_score.max(score);
            playable += i32::from(!root.is_lost());
            if index == 0 || score > node.alpha {
                root.pv.truncate(1);
                root.pv.extend(self.frames[1].pv.iter().rev().map(|&point| Move::Place(point)));
            }
            // A leader that is now known to lose gives way even to a move that only has a bound.
            if score > node.alpha || (list[0].score <= -WIN_FLOOR && score > list[0].score) {
                list[..=index].rotate_right(1);
            }
            node.alpha = node.alpha.max(score);
            if score >= node.beta {
                break;
            }
        }
        best_score
    }

    fn score_root_move(&mut self, root: &RootMove, number: i32, node: Node) -> i32 {
        self.frames[1].pv.clear();
        let depth = node.depth - PLY;
        let Move::Place(point) = root.played else {
            if self.position.last_move() == Some(Move::Pass) {
                return 0;
            }
            // The opponent can always answer a pass with a pass, and draw.
            self.frames[0].made_four = false;
            let score =
                self.try_move::<true>(Node { alpha: -WIN, beta: WIN, ..node }, Move::Pass, depth, None);
            return if score <= -WIN_FLOOR { score - 1 } else { score.min(0) - params::pass_penalty() };
        };
        let threat = self.position.threat(point, self.position.side());
        if threat == Threat::Five {
            return WIN - 1;
        }
        self.frames[0].made_four = threat >= Threat::Four;
        let reduction =
            Rank { number, surprise: root.surprise }.reduction(node.depth) - params::reduction_off_root();
        self.try_move::<true>(node, root.played, depth, (number > 1).then_some(reduction))
    }

    fn analysis(&mut self, leaders: &[RootMove], depth: u32) -> Analysis {
        Analysis {
            best: Some(leaders[0].played),
            lines: leaders.iter().map(|root| self.line(Score(root.score), &root.pv)).collect(),
            depth,
            selective_depth: self.deepest as u32,
            nodes: self.report_nodes(),
            time: self.shared.job.timer.elapsed(),
        }
    }
}
