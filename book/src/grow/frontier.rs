//! Finding the searches that are most useful now. Nothing is remembered but the book itself.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, HashSet},
};

use kagetsu_engine::Score;
use kagetsu_rules::{Point, Threat};

use super::{
    Growth,
    back_up::{Branch, fresh_rest},
    cost::{self, Aim, Costs},
    job::{Job, Parent},
};
use crate::{Book, Entry, Error, Key, Value};

/// A round takes the jobs that cost at most this much more than its first.
const WINDOW: i32 = 60;
/// It may take this many for each thread, so that few wait for its end.
const JOBS_PER_THREAD: usize = 4;
/// Or one for this many positions on the way, so that finding them stays cheap in a large book.
const POSITIONS_PER_JOB: usize = 16;
/// Shards part this many plies from the start.
const SHARD_PLIES: usize = 2;
/// Under an opening rule they part at the fourth move, or else at the first move after the start.
const SHARD_STONES: usize = 4;

pub(super) struct Frontier<'a> {
    growth: &'a Growth,
    root: Key,
    aims: Vec<Aim>,
    /// The positions that have been searched again, because they had been with far fewer nodes.
    renewed: HashSet<Key>,
}

/// One walk down from the root, cheapest line first.
#[derive(Default)]
struct Walk {
    /// The positions to visit, with their costs.
    open: BinaryHeap<Reverse<(i32, Key, Parent)>>,
    seen: HashSet<Key>,
    jobs: BTreeMap<(i32, Key), Job>,
}

impl<'a> Frontier<'a> {
    pub(super) fn new(root: Key, growth: &'a Growth) -> Frontier<'a> {
        let aims = cost::aims(&growth.procedure);
        Frontier { growth, root, aims, renewed: HashSet::new() }
    }

    /// The next searches, the most useful first. There are none if every line is decided.
    pub(super) fn round(&mut self, book: &Book, is_over: impl Fn() -> bool) -> Result<Vec<Job>, Error> {
        let (mut walk, mut round, mut first) = (Walk::default(), Vec::new(), None);
        walk.open.push(Reverse((0, self.root.clone(), None)));
        let threads = self.growth.threads;
        while round.len() < (JOBS_PER_THREAD * threads).max(walk.seen.len() / POSITIONS_PER_JOB) && !is_over()
        {
            let next_open = walk.open.peek().map_or(i32::MAX, |open| open.0.0);
            if let Some(cheapest) = walk.jobs.first_entry().filter(|job| job.key().0 <= next_open) {
                let cost = cheapest.key().0;
                if cost > *first.get_or_insert(cost) + WINDOW && round.len() >= threads {
                    break;
                }
                round.push(cheapest.remove());
            } else if let Some(Reverse((cost, key, parent))) = walk.open.pop() {
                if self.is_own(&key) && walk.seen.insert(key.clone()) {
                    self.visit(book, &mut walk, cost, key, parent)?;
                }
            } else {
                break;
            }
        }
        self.renewed.extend(round.iter().filter(|job| job.renews).map(|job| job.key.clone()));
        Ok(round)
    }

    /// Whether the position is not another shard's.
    fn is_own(&self, key: &Key) -> bool {
        let ((number, count), start) = (self.growth.shard, self.root.count());
        let parting = if start < self.aims.len() { SHARD_STONES.max(start + 1) } else { start + SHARD_PLIES };
        key.count() != parting || key.digest() % u128::from(count) == u128::from(number - 1)
    }

    fn visit(&self, book: &Book, walk: &mut Walk, cost: i32, key: Key, parent: Parent) -> Result<(), Error> {
        let entry = book.get(&key)?.unwrap_or_default();
        let aim = self.aims.get(key.count()).copied();
        if aim.is_none() && is_decided(&entry.value) {
            return Ok(());
        }
        let branches = book.branches(&key, &entry)?;
        let job = |adds, renews| Job { key: key.clone(), parent: parent.clone(), adds, renews };
        let Some(rest) = fresh_rest(&entry, &branches) else {
            walk.jobs.insert((cost, key.clone()), job(None, false));
            return Ok(());
        };
        let next_best = rest.best.and(rest.exact());
        let scores =
            branches.iter().filter(|branch| !branch.is_barred).filter_map(|branch| branch.value?.exact());
        let costs = Costs::new(&self.aims, key.count(), scores.chain(next_best).collect());
        if let Some(score) = next_best {
            let is_thin = rest.nodes < self.growth.search_nodes / 2 && !self.renewed.contains(&key);
            if is_thin && rest.outcome.is_none() {
                walk.jobs.insert((cost, key.clone()), job(None, true));
            } else if !matches!(aim, Some(Aim::Every(_))) && (rest.outcome.is_none() || aim.is_some()) {
                walk.jobs.insert((cost + costs.add(score), key.clone()), job(Some(rest), false));
            }
        }
        for (point, child, score) in ways_on(&key, &entry, &branches, aim) {
            // A move without a value is no better than the best of the rest.
            let score = score.or(next_best).filter(|_| costs.zone().contains(point, key.size()));
            let step = score.map(|score| costs.follow(score));
            walk.open.extend(step.map(|step| Reverse((cost + step, child, Some((key.clone(), point))))));
        }
        Ok(())
    }
}

fn is_decided(value: &Value) -> bool {
    value.outcome.is_some() || value.exact().is_some_and(|score| score.mate().is_some())
}

/// The moves to follow, each with the position after it and its score.
fn ways_on(
    key: &Key,
    entry: &Entry,
    branches: &[Branch],
    aim: Option<Aim>,
) -> Vec<(Point, Key, Option<Score>)> {
    let stones = key.stones();
    let open = branches.iter().filter(|branch| !branch.is_barred);
    let mut ways: Vec<_> = open
        .map(|branch| (branch.point, branch.key.clone(), branch.value.and_then(|value| value.exact())))
        .collect();
    if let Some(Aim::Every(zone)) = aim {
        let frame = stones.frame();
        let is_new =
            |&point: &Point| frame.representative(point) == point && !entry.moves.contains(&point.into());
        let points = zone.points(stones.size).filter(is_new);
        ways.extend(points.filter_map(|point| Some((point, stones.after(point)?.key(), None))));
    }
    // A library's line may end the game, or go on past its end.
    let position = stones.position();
    ways.retain(|&(point, ..)| {
        position.allows(stones.side, point) && position.threat(point, stones.side) != Threat::Five
    });
    ways
}
