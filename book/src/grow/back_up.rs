//! Backing values up: a grown position is worth its best move.

use std::collections::BTreeSet;

use kagetsu_rules::Point;

use crate::{Batch, Book, Bound, Contradiction, Entry, Error, Key, Outcome, Source, Value};

/// A listed move. Its point is in the key's orientation.
pub(super) struct Branch {
    pub(super) point: Point,
    pub(super) key: Key,
    /// For the player who makes it, if it has an exact value or a result.
    pub(super) value: Option<Value>,
    /// Whether it is marked never to be played.
    pub(super) is_barred: bool,
}

impl Branch {
    /// Whether the search for the best of the other moves leaves it out.
    pub(super) fn is_covered(&self) -> bool {
        self.value.is_some() || self.is_barred
    }
}

/// [`Entry::rest`], unless its move has got a value of its own since.
pub(super) fn fresh_rest(entry: &Entry, branches: &[Branch]) -> Option<Value> {
    entry
        .rest
        .filter(|rest| !branches.iter().any(|branch| branch.is_covered() && rest.best == Some(branch.point)))
}

impl Book {
    /// The stones that `entry` lists.
    pub(super) fn branches(&self, key: &Key, entry: &Entry) -> Result<Vec<Branch>, Error> {
        let stones = key.stones();
        let points = entry.moves.iter().filter_map(|stored| stored.point());
        let branch = |(point, key): (Point, Key)| {
            let Entry { value, mark, .. } = self.get(&key)?.unwrap_or_default();
            let value = value.exact().map(|_| Value { best: Some(point), ..value.for_mover() });
            Ok(Branch { point, key, value, is_barred: mark == Some(Entry::NEVER) })
        };
        points.filter_map(|point| Some((point, stones.after(point)?.key()))).map(branch).collect()
    }

    /// The value of a grown position's best move, with the nodes of them all.
    fn best_move(&self, key: &Key, entry: &Entry) -> Result<Option<Value>, Error> {
        let branches = self.branches(key, entry)?;
        let rest = fresh_rest(entry, &branches);
        let listed = branches.iter().filter(|branch| !branch.is_barred).filter_map(|branch| branch.value);
        let values = listed.chain(rest.filter(|rest| rest.best.is_some()));
        let nodes = values.clone().fold(0, |nodes, value| value.nodes.saturating_add(nodes));
        let best = values.max_by_key(|value| (value.exact(), value.depth));
        // One move decides a win, but a loss takes them all.
        let has_all = rest.is_some() && branches.iter().all(|branch| !branch.is_barred);
        let best =
            best.filter(|best| has_all || best.exact().and_then(|score| score.mate()).is_none_or(|n| n > 0));
        Ok(best.map(|best| {
            let value = Value { nodes, source: Source::BackedUp, ..best };
            // Another move may yet do better than a draw.
            let level = Value { score: 0, bound: Bound::Exact, outcome: None, ..value };
            if best.outcome == Some(Outcome::Draw) { level } else { value }
        }))
    }
}

impl Batch<'_> {
    /// Brings up to date the grown positions among `changed`, and all that lead to any of them.
    pub fn back_up(&self, changed: impl IntoIterator<Item = Key>) -> Result<Vec<Contradiction>, Error> {
        let parents = |key: &Key| key.stones().parents().map(|(_, parent)| parent.key()).collect::<Vec<_>>();
        let mut due: BTreeSet<Key> =
            changed.into_iter().flat_map(|key| parents(&key).into_iter().chain([key])).collect();
        let mut contradictions = Vec::new();
        // Keys sort by their number of stones, so each position comes after all that follow it.
        while let Some(key) = due.pop_last() {
            let Some(entry) = self.get(&key)?.filter(|entry| entry.rest.is_some()) else { continue };
            let (old, Some(new)) = (entry.value, self.best_move(&key, &entry)?) else { continue };
            let yields = old.source == Source::BackedUp || old.exact().is_none() || new.replaces(&old);
            if new.contradicts(&old) {
                let (kept, dropped) = if yields { (new, old) } else { (old, new) };
                contradictions.push(Contradiction { key: key.clone(), kept, dropped });
            }
            if yields && new != old {
                self.edit(&key, |entry| entry.value = new)?;
                due.extend(parents(&key));
            }
        }
        Ok(contradictions)
    }
}
