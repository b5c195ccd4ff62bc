//! A small set of points on the four lines through one point.

use crate::{Direction, Point, PointSet, point::STRIDE};

/// Points within four steps of some centre along its lines: sixteen bits a direction.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Rays(pub(super) u64);

/// The difference of indices that each bit of a [`Rays`] stands for.
static OFFSETS: [i16; 64] = {
    let mut offsets = [0; 64];
    let mut bit = 0;
    while bit < offsets.len() {
        let (dx, dy) = Direction::ALL[bit / 16].offset();
        offsets[bit] = ((dx + dy * STRIDE as i32) * (bit as i32 % 16 - 4)) as i16;
        bit += 1;
    }
    offsets
};

/// The inverse of `OFFSETS`; a point off the lines gets a bit that is never set.
static BITS: [u8; 2 * Point::INDICES] = {
    let mut bits = [63; 2 * Point::INDICES];
    let mut bit = 0;
    while bit < OFFSETS.len() {
        if bit % 16 < 9 {
            bits[(Point::INDICES as i16 + OFFSETS[bit]) as usize] = bit as u8;
        }
        bit += 1;
    }
    bits
};

impl std::ops::BitOr for Rays {
    type Output = Rays;

    #[inline]
    fn bitor(self, other: Rays) -> Rays {
        Rays(self.0 | other.0)
    }
}

impl Rays {
    /// Whether there is no point.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether there are two points or more.
    #[inline]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Whether `point` is one of them.
    #[inline]
    pub fn contains(self, centre: Point, point: Point) -> bool {
        self.0 >> (BITS[Point::INDICES + point.index() - centre.index()] % 64) & 1 != 0
    }

    /// One of the points, of which there is at least one.
    #[inline]
    pub fn first(self, centre: Point) -> Point {
        let offset = OFFSETS[self.0.trailing_zeros() as usize % 64];
        Point::from_index(centre.index().wrapping_add_signed(offset.into()))
    }

    /// All the points.
    #[inline]
    pub fn points(mut self, centre: Point) -> impl Iterator<Item = Point> {
        std::iter::from_fn(move || {
            let point = (!self.is_empty()).then(|| self.first(centre))?;
            self.0 &= self.0 - 1;
            Some(point)
        })
    }

    /// Adds the points to `set`.
    #[inline]
    pub fn add_to(self, centre: Point, set: &mut PointSet) {
        self.points(centre).for_each(|point| set.insert(point));
    }
}
