//! Ranking the fifth moves.
//!
//! One search of the four stones ranks them at first. From some depth on it only names the candidates,
//! and each is searched by itself. A fifth move then has one value, whatever rule or number asks for it.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use kagetsu_rules::{Point, PointSet, Position, opening::OfferShape};

use super::{
    params,
    probe::{Probe, Spent},
};
use crate::Score;

/// Distinct fifth moves, best first, with Black's scores.
pub(super) type Ranking = Vec<(Point, Score)>;

/// Each position's rankings, with their depths.
#[derive(Default)]
pub(super) struct Rankings(HashMap<u64, Vec<(u32, Ranking)>>);

impl Rankings {
    /// The deepest that has `count` moves.
    fn deepest(&self, position: &Position, count: usize) -> Option<&(u32, Ranking)> {
        self.0.get(&position.key())?.iter().filter(|known| known.1.len() >= count).max_by_key(|known| known.0)
    }
}

impl Probe<'_> {
    /// At least the best `count` distinct fifth moves, each searched at least to `depth` unless it is
    /// hopeless. A new search ranks `wanted` of them, if that is more.
    pub(super) fn fifths(
        &mut self,
        position: &Position,
        count: usize,
        wanted: usize,
        depth: u32,
    ) -> Result<&[(Point, Score)], Spent> {
        if self.fifths.deepest(position, count).is_none_or(|known| known.0 < depth) {
            let (points, wanted) = (distinct(position, count, self.only(position)), count.max(wanted));
            let (lag, spare) = if depth > params::RANKING_DEPTH { params::CANDIDATES } else { (0, 0) };
            let lines = self.rank(position, depth + 1 - lag, wanted.saturating_add(spare), points)?;
            let mut ranking: Ranking =
                lines.iter().filter_map(|line| Some((line.first().point()?, line.score))).collect();
            if lag > 0 {
                ranking = self.search_each(position, ranking, wanted, depth)?;
            }
            self.fifths.0.entry(position.key()).or_default().push((depth, ranking));
        }
        Ok(&self.fifths.deepest(position, count).expect("there are enough distinct fifth moves").1)
    }

    /// The best `wanted` of `candidates` and of the last ranking, by a search of each.
    fn search_each(
        &mut self,
        position: &Position,
        mut candidates: Ranking,
        wanted: usize,
        depth: u32,
    ) -> Result<Ranking, Spent> {
        let earlier = self.fifths.deepest(position, 1).map(|known| known.1.clone()).unwrap_or_default();
        for fifth in earlier {
            candidates.extend(candidates.iter().all(|other| other.0 != fifth.0).then_some(fifth));
        }
        let mut fifths: Vec<_> =
            candidates.into_iter().map(|(point, score)| (point, score, after(position, point))).collect();
        loop {
            for (_, score, next) in &mut fifths {
                *score = self.known(next).map_or(*score, |(_, points)| one_ply_earlier(points));
            }
            fifths.sort_by_key(|&(_, score, _)| Reverse(score));
            let (margin, per_depth, most) = params::HOPELESS_FIFTH;
            let hopeless = fifths[0].1.points().min(0) - margin;
            let due = fifths.iter().enumerate().find_map(|(rank, (_, score, next))| {
                let by_score = ((hopeless - score.points()).max(0) / per_depth) as u32;
                let depth =
                    depth - most.min(by_score + if rank < wanted { 0 } else { params::SPARE_REDUCTION });
                self.known(next).is_none_or(|known| known.0 < depth).then_some((next, depth))
            });
            let Some((next, depth)) = due else { break };
            self.value(next, depth)?;
        }
        Ok(fifths.into_iter().take(wanted).map(|(point, score, _)| (point, score)).collect())
    }

    /// The fifth moves that have been searched after the four stones of `position`: a ranking of at
    /// least `count`, or else those that were searched most deeply as single stones.
    pub(super) fn searched_fifths(&self, position: &Position, count: usize) -> Ranking {
        if let Some((_, ranking)) = self.fifths.deepest(position, count) {
            return ranking.clone();
        }
        let mut next = position.clone();
        let known = |point| {
            next.make(point);
            let known = self.known(&next);
            next.undo();
            known.map(|(depth, points)| (depth, point, one_ply_earlier(points)))
        };
        let mut known: Vec<_> = position.empty_points().iter().filter_map(known).collect();
        known.sort_by_key(|&(depth, _, score)| Reverse((depth, score)));
        known.truncate(count.max(params::LISTED_FIFTHS));
        known.sort_by_key(|&(.., score)| Reverse(score));
        known.into_iter().map(|(_, point, score)| (point, score)).collect()
    }
}

fn after(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    next.make(point);
    next
}

/// Black's score for a fifth move, from that in the position after it.
fn one_ply_earlier(points: i32) -> Score {
    (-Score::from_points(points)).for_previous_mover()
}

/// One point for each shape that a fifth move makes, the most central of its kind. They are among
/// `only`, or else near the stones. Far points join only if there would be fewer than `count`.
pub(super) fn distinct(position: &Position, count: usize, only: Option<PointSet>) -> Vec<Point> {
    let distinct = |points: PointSet| {
        let (mut points, mut shapes) = (Vec::from_iter(points.iter()), HashSet::new());
        points.sort_by_key(|point| point.distance(position.size().centre()));
        points.retain(|&point| shapes.insert(OfferShape::new(position, point)));
        points
    };
    let near = distinct(only.unwrap_or(position.occupied().surroundings::<2, 3>()) & position.empty_points());
    if near.len() >= count || only.is_some() { near } else { distinct(position.empty_points()) }
}
