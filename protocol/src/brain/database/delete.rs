//! Deleting moves and what follows them. It goes one stone at a time, so that every parent of a position
//! has been dealt with before it.

use std::collections::{BTreeMap, BTreeSet};

use kagetsu_book::{Batch, Book, Entry, Error, Key, Outcome};

use crate::wire::Filter;

/// The positions in the book that are one stone on from any of `parents`.
fn children<'a>(
    book: &Book,
    parents: impl IntoIterator<Item = &'a Key>,
) -> Result<BTreeMap<Key, Entry>, Error> {
    let mut found = BTreeMap::new();
    for parent in parents {
        let stones = parent.stones();
        for (point, entry) in book.children(&stones)? {
            found.insert(stones.after(point).expect("a child's point is empty").key(), entry);
        }
    }
    Ok(found)
}

/// Deletes the moves from `root` that `filter` takes, and what follows them. A position that another
/// line leads to is spared. Returns how many positions were deleted, and how many spared.
pub fn delete_moves(
    batch: &Batch,
    root: Key,
    filter: Filter,
    recursive: bool,
) -> Result<(usize, usize), Error> {
    // The positions whose moves the filter judges, and those that have just gone.
    let (mut judged, mut gone) = (BTreeSet::from([root]), BTreeSet::new());
    let (mut deleted, mut spared) = (0, 0);
    while !(judged.is_empty() && gone.is_empty()) {
        let (taken, staying): (BTreeMap<_, _>, _) =
            children(batch, &judged)?.into_iter().partition(|(_, entry)| takes(filter, entry));
        let orphans = children(batch, &gone)?.into_keys().filter(|key| !staying.contains_key(key));
        let doomed: BTreeSet<Key> = orphans.chain(taken.into_keys()).collect();
        gone.clear();
        for key in doomed {
            if has_other_parent(batch, &key, &judged)? {
                spared += 1;
            } else {
                batch.remove(&key)?;
                gone.insert(key);
            }
        }
        deleted += gone.len();
        judged = staying.into_keys().filter(|_| recursive).collect();
    }
    Ok((deleted, spared))
}

fn has_other_parent(book: &Book, key: &Key, known: &BTreeSet<Key>) -> Result<bool, Error> {
    for parent in key.stones().parents().map(|(_, parent)| parent.key()) {
        if !known.contains(&parent) && book.get(&parent)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether `filter` takes the move that leads to `child`.
fn takes(filter: Filter, child: &Entry) -> bool {
    let value = child.value.for_mover();
    let is_decided = matches!(value.outcome, Some(Outcome::Win | Outcome::Loss));
    match filter {
        Filter::All => true,
        Filter::Wins => value.outcome == Some(Outcome::Win),
        Filter::Losses => value.outcome == Some(Outcome::Loss),
        Filter::Decided => is_decided,
        Filter::Undecided => !is_decided,
        Filter::Results => value.outcome.is_some(),
        Filter::NoResults => value.outcome.is_none(),
        Filter::DecidedWithoutLength => is_decided && value.mate().is_none(),
        Filter::DecidedWithin(most) => {
            is_decided && value.mate().is_some_and(|plies| plies.abs() <= most.into())
        }
    }
}
