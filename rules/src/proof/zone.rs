//! Relevance zones: where more stones of the defender's could spoil a win that has been checked.
//!
//! A zone has levels, each holding the one before. The win survives up to three more stones if the
//! first is outside level 0, the second outside level 1 and the third outside level 2. A defence
//! outside level 0 of the answer to the pass therefore needs no replay.
//!
//! A defender's stone can spoil a win in three ways. It takes a point that the attacker plays or makes
//! five on. It helps to make a four, so that the defender has a five to make at one of its turns. Or
//! it makes or lifts a foul, and wherever that is conceivable the zone is the whole board.

use std::array;

use crate::{Point, PointSet, Size, point_set::ROWS};

const LEVELS: usize = 3;

#[derive(Clone)]
pub(super) struct Zone {
    levels: [PointSet; LEVELS],
    /// The levels that are kept up: one for each pass above, whose answer this is a part of.
    wanted: usize,
}

impl Zone {
    pub fn new(wanted: usize) -> Zone {
        Zone { levels: [PointSet::EMPTY; LEVELS], wanted: wanted.min(LEVELS) }
    }

    pub fn wanted(&self) -> usize {
        self.wanted
    }

    /// The points where a single stone may matter.
    pub fn nearest(&self) -> PointSet {
        self.levels[0]
    }

    fn levels(&mut self) -> &mut [PointSet] {
        &mut self.levels[..self.wanted]
    }

    pub fn mark(&mut self, point: Point) {
        self.levels().iter_mut().for_each(|level| level.insert(point));
    }

    pub fn mark_all(&mut self, size: Size) {
        self.levels().iter_mut().for_each(|level| *level = PointSet::full(size));
    }

    pub fn add(&mut self, other: &Zone) {
        self.levels().iter_mut().zip(&other.levels).for_each(|(level, &other)| *level |= other);
    }

    /// Adds the zone of the answer to a pass. The defence that it stands for is a stone more.
    pub fn add_pass(&mut self, pass: &Zone, size: Size) {
        for (at, level) in self.levels().iter_mut().enumerate() {
            *level |= pass.levels.get(at + 1).copied().unwrap_or_else(|| PointSet::full(size));
        }
    }

    /// Marks each five points in a row that are free of the attacker, at the level where the
    /// defender's stones in them come to four.
    pub fn mark_windows(&mut self, attacker: &PointSet, defender: &PointSet, size: Size) {
        if self.wanted > 0 {
            let open = PointSet::full(size) - *attacker;
            self.mark_direction::<1, 0>(&open, defender);
            self.mark_direction::<0, 1>(&open, defender);
            self.mark_direction::<1, 1>(&open, defender);
            self.mark_direction::<-1, 1>(&open, defender);
        }
    }

    fn mark_direction<const COLS: i32, const UP: i32>(&mut self, open: &PointSet, defender: &PointSet) {
        // The points from which `steps` steps lead into `set`.
        let before = |set: &PointSet, steps: i32| {
            let mut rows = [0; ROWS + 8];
            rows[4..4 + ROWS].copy_from_slice(&set.0);
            let (row, cols) = ((4 + steps * UP) as usize, steps * COLS);
            PointSet(array::from_fn(|at| rows[at + row] >> cols.max(0) << (-cols).max(0)))
        };
        // The first points of the free windows, and of those with at least three, two and one stones.
        let (mut free, mut at_least) = (*open, [PointSet::EMPTY, PointSet::EMPTY, *defender]);
        for steps in 1..5 {
            let (stone, [three, two, one]) = (before(defender, steps), at_least);
            free = free & before(open, steps);
            at_least = [three | two & stone, two | one & stone, one | stone];
        }
        for (level, firsts) in self.levels().iter_mut().zip(at_least) {
            let firsts = firsts & free;
            if !firsts.is_empty() {
                (0..5).for_each(|steps| *level |= before(&firsts, -steps));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::Direction;

    #[test]
    fn the_windows_are_those_that_a_plain_count_finds() {
        let mut random = StdRng::seed_from_u64(1);
        for size in [Size::MIN, Size::RENJU, Size::MAX].repeat(20) {
            let mut some = || size.points().filter(|_| random.random_ratio(1, 6)).collect::<PointSet>();
            let attacker = some();
            let defender = some() - attacker;
            let mut expected = [PointSet::EMPTY; LEVELS];
            for (first, line) in size.points().flat_map(|point| Direction::ALL.map(|line| (point, line))) {
                let window = [0, 1, 2, 3, 4].map(|steps| first.step(line, steps));
                if window.iter().all(|&point| size.contains(point) && !attacker.contains(point)) {
                    let stones = window.iter().filter(|&&point| defender.contains(point)).count();
                    for level in &mut expected[3usize.saturating_sub(stones)..] {
                        *level |= window.into_iter().collect();
                    }
                }
            }
            let mut zone = Zone::new(LEVELS);
            zone.mark_windows(&attacker, &defender, size);
            assert_eq!(zone.levels, expected);
        }
    }
}
