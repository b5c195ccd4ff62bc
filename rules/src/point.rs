//! Points, directions and moves.

use std::fmt;

use crate::Size;

/// Walls on each side of the largest board: a line pattern looks five points each way.
pub(crate) const PAD: usize = 5;
/// The distance between two rows of the padded board.
pub(crate) const STRIDE: usize = 32;

/// An intersection. Columns and rows count from 0 at a1, the bottom left.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(u16);

impl Point {
    /// One more than the largest [`Point::index`].
    #[doc(hidden)]
    pub const INDICES: usize = STRIDE * STRIDE;

    /// The point in column `col` and row `row`, if the largest board has one.
    pub const fn new(col: usize, row: usize) -> Option<Point> {
        if col < Size::MAX.get() && row < Size::MAX.get() { Some(Point::at(col, row)) } else { None }
    }

    #[inline]
    pub(crate) const fn at(col: usize, row: usize) -> Point {
        Point(((row + PAD) * STRIDE + col + PAD) as u16)
    }

    /// The column, 0 for `a`.
    #[inline]
    pub const fn col(self) -> usize {
        (self.index() % STRIDE).wrapping_sub(PAD)
    }

    /// The row, 0 for the bottom one.
    #[inline]
    pub const fn row(self) -> usize {
        (self.index() / STRIDE).wrapping_sub(PAD)
    }

    /// The place in a padded 32 by 32 array, whatever the board's size. It is never 0.
    #[doc(hidden)]
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % Point::INDICES
    }

    /// The inverse of [`Point::index`]. The caller checks that the result is on its board.
    #[doc(hidden)]
    #[inline]
    pub const fn from_index(index: usize) -> Point {
        Point(index as u16)
    }

    /// The point `steps` along `direction`. Up to five steps off the board land on a wall, which
    /// no board contains and which holds no pattern.
    #[doc(hidden)]
    #[inline]
    pub const fn step(self, direction: Direction, steps: i32) -> Point {
        Point((self.0 as i32 + direction.stride() * steps) as u16)
    }

    /// The number of king's steps to `other`.
    #[inline]
    pub fn distance(self, other: Point) -> usize {
        self.col().abs_diff(other.col()).max(self.row().abs_diff(other.row()))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = char::from(b'a'.wrapping_add(self.col() as u8));
        f.pad(&format!("{letter}{}", self.row().wrapping_add(1)))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One of the four lines through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// a1 towards b1.
    Row,
    /// a1 towards a2.
    Column,
    /// a1 towards b2.
    Diagonal,
    /// a2 towards b1.
    Antidiagonal,
}

impl Direction {
    /// All four, in the order of [`Direction::index`].
    pub const ALL: [Direction; 4] =
        [Direction::Row, Direction::Column, Direction::Diagonal, Direction::Antidiagonal];

    /// The direction's place in [`Direction::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// One step, as a change of column and of row.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        [(1, 0), (0, 1), (1, 1), (1, -1)][self.index()]
    }

    #[inline]
    const fn stride(self) -> i32 {
        const ROW: i32 = STRIDE as i32;
        [1, ROW, ROW + 1, 1 - ROW][self.index()]
    }
}

/// A turn: a stone or a pass.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Move {
    /// A stone on this point.
    Place(Point),
    /// No stone.
    Pass,
}

impl Move {
    /// Where the stone goes, unless this is a pass.
    #[inline]
    pub const fn point(self) -> Option<Point> {
        match self {
            Move::Place(point) => Some(point),
            Move::Pass => None,
        }
    }
}

impl From<Point> for Move {
    #[inline]
    fn from(point: Point) -> Move {
        Move::Place(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(point) => point.fmt(f),
            Move::Pass => f.pad("pass"),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
