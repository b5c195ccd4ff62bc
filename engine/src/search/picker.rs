//! A node's moves, best first, scored only if the hash move fails.

use kagetsu_eval::{POLICY_PER_LOGIT, features::lively};
use kagetsu_rules::{Point, PointSet};

use super::{moves, scored_move::ScoredMove, worker::Worker};

/// Scores further below the best than this add nothing to the total probability.
const RANGE: usize = 8 * POLICY_PER_LOGIT as usize;
const CERTAIN: u32 = 1 << 16;

/// `CERTAIN` times e to the minus logits, by policy points.
static ODDS: [u32; RANGE + 1] = {
    // e^(-1/64), in 32 fractional bits.
    const STEP: u64 = 4_228_380_000;
    let (mut odds, mut at, mut exact) = ([0; RANGE + 1], 0, 1u64 << 31);
    while at < RANGE {
        odds[at] = (exact >> 15) as u32;
        (at, exact) = (at + 1, (exact * STEP) >> 32);
    }
    odds
};

/// The base-2 logarithm in sixteenths, linear between powers of two. `number` is not 0.
#[inline]
pub(crate) fn log2(number: u32) -> i32 {
    let whole = number.ilog2();
    (16 * whole + ((u64::from(number) << 4 >> whole) as u32 - 16)) as i32
}

/// The score at which a move would have probability 1.
#[inline]
fn certainty(scores: &[i32]) -> i32 {
    let best = scores.iter().fold(i32::MIN / 2, |best, &score| best.max(score));
    let total: u32 = scores.iter().map(|score| ODDS[((best - score) as usize).min(RANGE)]).sum();
    // ln 2 is 710/1024.
    best + (log2(total.max(CERTAIN)) - log2(CERTAIN)) * POLICY_PER_LOGIT * 710 / (16 * 1024)
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    HashMove,
    /// The first list is not scored yet.
    Unscored,
    /// The list holds the moves that build or break something, and the others are still to come.
    Lively,
    Last,
}

pub(super) struct Picker {
    stage: Stage,
    hash_move: Option<Point>,
    /// Whether so few moves will be tried that the quiet ones are scored only if the others run out.
    narrow: bool,
    ply: usize,
    /// Where this node's moves start in the worker's list.
    start: usize,
    certainty: Option<i32>,
}

impl Picker {
    /// `hash_move` is an allowed move, and is tried first.
    #[inline]
    pub(super) fn new(worker: &Worker<'_>, hash_move: Option<Point>, ply: usize, narrow: bool) -> Picker {
        let stage = if hash_move.is_some() { Stage::HashMove } else { Stage::Unscored };
        Picker { stage, hash_move, narrow, ply, start: worker.candidates.len(), certainty: None }
    }

    /// Picks from just `points`.
    pub(super) fn among(worker: &mut Worker<'_>, points: PointSet) -> Picker {
        let mut picker = Picker { stage: Stage::Last, ..Picker::new(worker, None, 0, false) };
        picker.score(worker, points);
        picker
    }

    /// The next move and its surprise: its negative log probability, in policy points.
    #[inline]
    pub(super) fn next(&mut self, worker: &mut Worker<'_>) -> Option<(Point, i32)> {
        loop {
            match (ScoredMove::take_best(&mut worker.candidates[self.start..]), self.stage) {
                (Some((point, _)), _) if Some(point) == self.hash_move => {}
                (Some(found), _) => return Some(found),
                (None, Stage::HashMove) => {
                    self.stage = Stage::Unscored;
                    return self.hash_move.map(|point| (point, 0));
                }
                (None, Stage::Last) => return None,
                (None, _) => self.next_list(worker),
            }
        }
    }

    fn next_list(&mut self, worker: &mut Worker<'_>) {
        let position = &worker.position;
        let (points, stage) = match self.stage {
            Stage::Unscored if self.narrow => {
                (moves::without_fouls(position, lively(position)), Stage::Lively)
            }
            Stage::Unscored => (moves::candidates(position), Stage::Last),
            _ => (moves::candidates(position) - lively(position), Stage::Last),
        };
        self.stage = stage;
        self.score(worker, points);
    }

    fn score(&mut self, worker: &mut Worker<'_>, points: PointSet) {
        let (list, scores) = &mut *worker.scratch;
        let count = list.iter_mut().zip(points).map(|(slot, point)| *slot = point).count();
        let (list, scores) = (&list[..count], &mut scores[..count]);
        worker.evaluator.policy(&worker.position, list, scores);
        let certainty = self.certainty.unwrap_or_else(|| certainty(scores));
        self.certainty = self.certainty.or((count > 0).then_some(certainty));

        let killers = [0, 1].map(|below| worker.frames[self.ply + below].killer);
        let bonus = worker.history.bonus(&worker.position, killers);
        let scored =
            list.iter().zip(scores.iter()).enumerate().map(|(place, (&point, score))| {
                ScoredMove::new(certainty - score - bonus(point), point, place)
            });
        worker.candidates.truncate(self.start);
        worker.candidates.extend(scored);
        drop(bonus);
        worker.charge(1 + count / 16);
    }

    /// Gives the node's part of the worker's list back.
    #[inline]
    pub(super) fn finish(self, worker: &mut Worker<'_>) {
        worker.candidates.truncate(self.start);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn certainty_is_the_log_of_the_summed_odds() {
        for scores in [&[100][..], &[0; 50], &[-30, 200, 150, 90, -900]] {
            let unit = f64::from(POLICY_PER_LOGIT);
            let exact = unit * scores.iter().map(|&score| (f64::from(score) / unit).exp()).sum::<f64>().ln();
            assert!((f64::from(certainty(scores)) - exact).abs() < 8.0, "{scores:?}");
        }
    }
}
