//! The eight rotations and reflections of the board.

use crate::{Color, Point, PointSet, Position, Size, zobrist};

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
}

impl Position {
    /// A hash that a position shares with its rotations and reflections.
    pub fn symmetric_key(&self) -> u64 {
        let hash = |symmetry: Symmetry| {
            let stones =
                Color::ALL.into_iter().flat_map(|color| self.stones(color).iter().map(move |at| (color, at)));
            stones.fold(0, |key, (color, at)| key ^ zobrist::stone(color, symmetry.apply(at, self.size())))
        };
        let hashes = Symmetry::ALL.map(hash);
        self.key() ^ hashes[0] ^ hashes.into_iter().fold(u64::MAX, u64::min)
    }

    /// The symmetries that leave every stone in place, the identity first.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> + '_ {
        Symmetry::ALL.into_iter().filter(|symmetry| {
            let fixed =
                |stones: PointSet| stones.iter().all(|at| stones.contains(symmetry.apply(at, self.size())));
            fixed(self.stones(Color::Black)) && fixed(self.stones(Color::White))
        })
    }
}
