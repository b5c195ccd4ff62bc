//! A node's moves, best first, scored only if the hash move fails.

use kagetsu_eval::POLICY_PER_LOGIT;
use kagetsu_rules::{Point, PointSet};

use super::{moves, worker::Worker};

/// A move's score above its point's index, so that the greatest is the best move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate(i32);

impl Candidate {
    const POINT_BITS: u32 = Point::INDICES.ilog2();

    #[inline]
    fn new(point: Point, score: i32) -> Candidate {
        Candidate(score << Candidate::POINT_BITS | point.index() as i32)
    }

    #[inline]
    fn point(self) -> Point {
        Point::from_index(self.0 as usize % Point::INDICES)
    }

    #[inline]
    fn score(self) -> i32 {
        self.0 >> Candidate::POINT_BITS
    }
}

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
pub(super) fn log2(number: u32) -> i32 {
    let whole = number.ilog2();
    (16 * whole + ((u64::from(number) << 4 >> whole) as u32 - 16)) as i32
}

/// The score at which a move would have probability 1.
#[inline]
fn certainty(scores: &[i32]) -> i32 {
    let best = scores.iter().copied().max().unwrap_or(0);
    let total: u32 = scores.iter().map(|score| ODDS[((best - score) as usize).min(RANGE)]).sum();
    // ln 2 is 710/1024.
    best + (log2(total.max(CERTAIN)) - log2(CERTAIN)) * POLICY_PER_LOGIT * 710 / (16 * 1024)
}

pub(super) struct Picker {
    hash_move: Option<Point>,
    hash_move_due: bool,
    /// Where this node's moves start in the worker's list, once they are scored.
    start: Option<usize>,
    certainty: i32,
}

impl Picker {
    /// `hash_move` is an allowed move, and is tried first.
    pub(super) fn new(hash_move: Option<Point>) -> Picker {
        Picker { hash_move, hash_move_due: hash_move.is_some(), start: None, certainty: 0 }
    }

    /// The next move and its surprise: its negative log probability, in policy points.
    #[inline]
    pub(super) fn next(&mut self, worker: &mut Worker<'_>) -> Option<(Point, i32)> {
        if std::mem::take(&mut self.hash_move_due) {
            return self.hash_move.map(|point| (point, 0));
        }
        let start = match self.start {
            Some(start) => start,
            None => self.score(worker, moves::candidates(&worker.position)),
        };
        loop {
            let list = &worker.candidates[start..];
            let best = list.iter().copied().max()?;
            let at = list.iter().position(|&candidate| candidate == best)?;
            worker.candidates.swap_remove(start + at);
            if Some(best.point()) != self.hash_move {
                return Some((best.point(), self.certainty - best.score()));
            }
        }
    }

    /// Makes `points` the moves to pick from, and returns where they start in the worker's list.
    pub(super) fn score(&mut self, worker: &mut Worker<'_>, points: PointSet) -> usize {
        let (list, scores) = &mut worker.scratch;
        list.clear();
        list.extend(points);
        scores.resize(list.len(), 0);
        worker.evaluator.policy(&worker.position, list, scores);
        self.certainty = certainty(scores);

        let (side, start) = (worker.position.side(), worker.candidates.len());
        let history = &*worker.history;
        let scored = list.iter().zip(scores.iter());
        worker
            .candidates
            .extend(scored.map(|(&point, score)| Candidate::new(point, score + history.bonus(side, point))));
        *self.start.insert(start)
    }

    /// Gives the node's part of the worker's list back.
    #[inline]
    pub(super) fn finish(self, worker: &mut Worker<'_>) {
        worker.candidates.truncate(self.start.unwrap_or(usize::MAX));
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
