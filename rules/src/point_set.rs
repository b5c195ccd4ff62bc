//! Bitboards.

use std::{
    array, fmt,
    ops::{BitAnd, BitOr, BitOrAssign, Sub},
};

use crate::{
    Point, Size,
    point::{PAD, STRIDE},
};

/// The largest board's rows, rounded up to whole vectors.
pub(crate) const ROWS: usize = 24;

/// A set of points: one word a row, one bit a column.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PointSet(pub(crate) [u32; ROWS]);

impl PointSet {
    /// No points.
    pub const EMPTY: PointSet = PointSet([0; ROWS]);

    /// Every point of a board.
    pub fn full(size: Size) -> PointSet {
        PointSet(array::from_fn(|row| if row < size.get() { (1 << size.get()) - 1 } else { 0 }))
    }

    /// Adds `point`.
    #[inline]
    pub fn insert(&mut self, point: Point) {
        self.0[point.row()] |= 1 << point.col();
    }

    /// Takes `point` out.
    #[inline]
    pub fn remove(&mut self, point: Point) {
        self.0[point.row()] &= !(1 << point.col());
    }

    /// Whether `point` is a member. A wall never is.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.0.get(point.row()).is_some_and(|row| row >> (point.col() % STRIDE) & 1 != 0)
    }

    /// Whether there are no members.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The members, row by row from a1.
    #[inline]
    pub fn iter(&self) -> Points {
        let words: [u64; ROWS / 2] =
            array::from_fn(|pair| u64::from(self.0[2 * pair]) | u64::from(self.0[2 * pair + 1]) << STRIDE);
        let pending = words.iter().enumerate().fold(0, |bits, (at, &word)| bits | u32::from(word != 0) << at);
        Points { words, pending, word: 0, base: 0 }
    }

    /// The points within `SQUARE` king's steps of a member, or `LINE` steps along a line. The
    /// result may reach past a board's edge: intersect it with points that are on the board.
    #[inline]
    pub fn surroundings<const SQUARE: usize, const LINE: usize>(&self) -> PointSet {
        let spread = |row: u32, reach: usize| (1..=reach).fold(row, |bits, by| bits | row << by | row >> by);
        let mut rows = [0; ROWS + 2 * PAD];
        rows[PAD..PAD + ROWS].copy_from_slice(&self.0);
        PointSet(array::from_fn(|row| {
            let both = |by: usize| rows[PAD + row - by] | rows[PAD + row + by];
            let square = spread((1..=SQUARE).fold(self.0[row], |bits, by| bits | both(by)), SQUARE);
            (SQUARE + 1..=LINE).fold(square, |bits, by| {
                let level = both(by) | self.0[row];
                bits | both(by) | level << by | level >> by
            })
        }))
    }
}

/// The iterator of [`PointSet::iter`].
#[derive(Clone, Debug)]
pub struct Points {
    words: [u64; ROWS / 2],
    /// One bit for each non-empty word not yet begun.
    pending: u32,
    word: u64,
    base: usize,
}

impl Iterator for Points {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        if self.word == 0 {
            let at = self.pending.trailing_zeros() as usize;
            self.word = *self.words.get(at)?;
            self.pending &= self.pending - 1;
            self.base = (2 * at + PAD) * STRIDE + PAD;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(Point::from_index(self.base + bit))
    }
}

impl IntoIterator for PointSet {
    type Item = Point;
    type IntoIter = Points;

    #[inline]
    fn into_iter(self) -> Points {
        self.iter()
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        let mut set = PointSet::EMPTY;
        points.into_iter().for_each(|point| set.insert(point));
        set
    }
}

impl BitOr for PointSet {
    type Output = PointSet;

    #[inline]
    fn bitor(self, other: PointSet) -> PointSet {
        PointSet(array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl BitOrAssign for PointSet {
    #[inline]
    fn bitor_assign(&mut self, other: PointSet) {
        *self = *self | other;
    }
}

impl BitAnd for PointSet {
    type Output = PointSet;

    #[inline]
    fn bitand(self, other: PointSet) -> PointSet {
        PointSet(array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl Sub for PointSet {
    type Output = PointSet;

    #[inline]
    fn sub(self, other: PointSet) -> PointSet {
        PointSet(array::from_fn(|row| self.0[row] & !other.0[row]))
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn surroundings_are_a_square_and_a_star() {
        let size = Size::MAX;
        for stone in size.points() {
            let expected = size.points().filter(|point| {
                let (dx, dy) = (point.col().abs_diff(stone.col()), point.row().abs_diff(stone.row()));
                dx.max(dy) <= if dx == 0 || dy == 0 || dx == dy { 4 } else { 2 }
            });
            let found = PointSet::from_iter([stone]).surroundings::<2, 4>() & PointSet::full(size);
            assert_eq!(found.iter().collect::<Vec<_>>(), expected.collect::<Vec<_>>());
        }
    }
}
