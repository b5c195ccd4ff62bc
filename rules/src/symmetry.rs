//! The eight rotations and reflections of the board.

use crate::{Color, Point, PointSet, Position, Size};

/// A rotation or reflection of the board about its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Symmetry; 8] = [
        Symmetry(0),
        Symmetry(1),
        Symmetry(2),
        Symmetry(3),
        Symmetry(4),
        Symmetry(5),
        Symmetry(6),
        Symmetry(7),
    ];

    /// The image of `point`.
    pub fn apply(self, point: Point, size: Size) -> Point {
        let flip = |at: usize, bit: u8| if self.0 & bit == 0 { at } else { size.get() - 1 - at };
        let (col, row) = (flip(point.col(), 1), flip(point.row(), 2));
        if self.0 & 4 == 0 { Point::at(col, row) } else { Point::at(row, col) }
    }

    /// The symmetry that takes every image back.
    pub const fn inverse(self) -> Symmetry {
        // The flips come before the transposition, so undoing one exchanges them.
        if self.0 & 4 == 0 { self } else { Symmetry(4 | (self.0 & 1) << 1 | (self.0 & 2) >> 1) }
    }
}

impl Position {
    /// The symmetries that leave every stone in place, the identity first.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> + '_ {
        Symmetry::ALL.into_iter().filter(|symmetry| {
            let fixed =
                |stones: PointSet| stones.iter().all(|at| stones.contains(symmetry.apply(at, self.size())));
            fixed(self.stones(Color::Black)) && fixed(self.stones(Color::White))
        })
    }
}
