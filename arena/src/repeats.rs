//! Finding games that have been played before, move for move.
//!
//! Engines that use no chance repeat their game whenever an opening comes round again. Such a game
//! says nothing new about their strength, so the statistics take only pairs of two new games.

use std::{
    collections::HashMap,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use crate::GameRecord;

/// The same for games with the same players, colours and moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint(u64);

/// The games seen so far, and the result `R` of each pair that is evidence.
///
/// A game belongs to the first pair, by number, that holds it. So the evidence does not depend on
/// the order in which games end, or in which files are merged.
#[derive(Clone, Debug)]
pub(crate) struct Repeats<R> {
    owners: HashMap<Fingerprint, u64>,
    evidence: HashMap<u64, R>,
}

/// The owner of a game whose pair is unfinished.
const NO_PAIR: u64 = u64::MAX;

impl<R: Copy> Repeats<R> {
    pub fn new() -> Repeats<R> {
        Repeats { owners: HashMap::new(), evidence: HashMap::new() }
    }

    pub fn distinct_games(&self) -> u64 {
        self.owners.len() as u64
    }

    pub fn add_game(&mut self, record: &GameRecord) -> Fingerprint {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let game = Fingerprint(hasher.hash_one((&record.black, &record.white, &record.moves)));
        self.owners.entry(game).or_insert(NO_PAIR);
        game
    }

    /// Adds a finished pair, and returns the results that are no evidence because of it: its own if
    /// it repeats a game of an earlier pair, and those of later pairs that repeat one of its games.
    pub fn add_pair(&mut self, pair: u64, games: [Fingerprint; 2], result: R) -> Vec<R> {
        self.evidence.insert(pair, result);
        let mut repeated = Vec::new();
        for game in games {
            let owner = self.owners.entry(game).or_insert(NO_PAIR);
            if *owner != pair {
                repeated.extend(self.evidence.remove(&pair.max(*owner)));
                *owner = pair.min(*owner);
            }
        }
        repeated
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_evidence_is_the_same_in_any_order() {
        // Pair 1 shares a game with pair 0, and pair 2 with pair 1. Pair 3 is one game twice.
        let pairs = [[1, 2], [2, 3], [3, 4], [5, 5]].map(|games| games.map(Fingerprint));
        for order in [[0, 1, 2, 3], [3, 2, 1, 0], [2, 0, 3, 1], [1, 2, 0, 3]] {
            let mut repeats = Repeats::new();
            let add = |&pair: &u64| repeats.add_pair(pair, pairs[pair as usize], pair);
            let mut dropped: Vec<u64> = order.iter().flat_map(add).collect();
            dropped.sort_unstable();
            assert_eq!(dropped, [1, 2], "{order:?}");
        }
    }
}
