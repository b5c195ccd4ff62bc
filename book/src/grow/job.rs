//! One step of growth: a search for the best move that has no value yet.

use kagetsu_engine::{Engine, Limits, Request, Stop};
use kagetsu_rules::{Move, Point};

use crate::{Batch, Book, Contradiction, Entry, Error, Key, NextMove, Value};

/// The position and the move by which another was reached.
pub(super) type Parent = Option<(Key, Point)>;

/// A position to search. Points are in its key's orientation.
#[derive(Clone, Debug)]
pub(super) struct Job {
    pub(super) key: Key,
    pub(super) parent: Parent,
    /// The best of the rest so far, which now becomes a position of the book.
    pub(super) adds: Option<Value>,
    /// Whether it repeats a search with more nodes.
    pub(super) renews: bool,
}

impl Job {
    /// The moves that need no search: the one that is added, and those with a value or a bar.
    pub(super) fn covered(&self, book: &Book) -> Result<Vec<Point>, Error> {
        let (stones, (_, moves)) = (self.key.stones(), book.next_moves(&self.key.stones())?);
        let is_covered = |entry: &Entry| entry.value.exact().is_some() || entry.mark == Some(Entry::NEVER);
        let covered = moves.iter().filter(|each| each.entry.as_ref().is_some_and(is_covered));
        let points = covered.filter_map(|NextMove { stored, .. }| stored.point());
        let position = stones.position();
        let legal = points.filter(|&point| position.allows(stones.side, point));
        Ok(legal.chain(self.adds.and_then(|value| value.best)).collect())
    }

    /// The value of the best move but those `covered`, and the nodes that it took.
    pub(super) fn search(
        &self,
        engine: &mut Engine,
        covered: &[Point],
        limits: Limits,
        stop: &Stop,
    ) -> (Value, u64) {
        let stones = self.key.stones();
        let (frame, position, mut request) = (stones.frame(), stones.position(), Request::new(limits));
        request.exclude = covered.iter().flat_map(|&point| frame.images(point)).collect();
        request.details = false;
        let is_left =
            |point: &Point| !request.exclude.contains(point) && position.allows(stones.side, *point);
        if !position.empty_points().iter().any(|point| is_left(&point)) {
            return (Value::default(), 0);
        }
        engine.clear();
        let found = engine.search(&position, &request, stop, &mut |_| {});
        let best = found.lines[0].first().point().map(|point| frame.representative(point));
        (Value { best, ..Value::searched(found.lines[0].score, found.depth, found.nodes) }, found.nodes)
    }

    /// Stores `rest`, the result of the search, and backs it up.
    pub(super) fn store(
        &self,
        batch: &Batch,
        covered: &[Point],
        rest: Value,
    ) -> Result<Vec<Contradiction>, Error> {
        let (mut changed, mut contradictions) = (vec![self.key.clone()], Vec::new());
        if let Some((parent, point)) = &self.parent {
            batch.edit(parent, |entry| entry.add_move(Move::Place(*point)))?;
        }
        if let Some((value, child)) =
            self.adds.and_then(|value| Some((value, self.key.stones().after(value.best?)?)))
        {
            let (key, value) = (child.key(), value.for_replier());
            contradictions.extend(batch.merge(&key, &Entry::of(value))?);
            // A mere bound, however deep, cannot be backed up.
            batch.edit(&key, |entry| entry.value = entry.value.exact().map_or(value, |_| entry.value))?;
            changed.push(key);
        }
        batch.edit(&self.key, |entry| {
            covered.iter().for_each(|&point| entry.add_move(point.into()));
            entry.rest = Some(rest);
        })?;
        contradictions.extend(batch.back_up(changed)?);
        Ok(contradictions)
    }
}
