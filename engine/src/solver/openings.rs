//! What a failed search for fours tells about the moves that could make it succeed.

use kagetsu_rules::{Point, PointSet};

/// Some of the fours that a search starts with: a bit for each, by its place in the list. Beyond
/// the word's length, fours share bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Roots(u32);

impl Roots {
    pub const ALL: Roots = Roots(u32::MAX);

    /// The four on `point`, which is one of `starts`.
    pub fn of(point: Point, starts: &PointSet) -> Roots {
        Roots(1u32.rotate_left(starts.iter().take_while(|&start| start != point).count() as u32))
    }

    pub fn among(self, starts: &PointSet) -> impl Iterator<Item = Point> {
        (0..)
            .zip(starts.iter())
            .filter(move |&(at, _)| self.0.rotate_right(at) & 1 != 0)
            .map(|(_, point)| point)
    }
}

/// The points where one more attacking stone would change a search, each with the first fours of
/// the lines that it would change. Points that make a three or a four at once need not be here.
pub(super) struct Openings {
    points: PointSet,
    roots: Box<[Roots; Point::INDICES]>,
}

impl Default for Openings {
    fn default() -> Openings {
        Openings { points: PointSet::EMPTY, roots: Box::new([Roots::default(); Point::INDICES]) }
    }
}

impl Openings {
    pub fn clear(&mut self) {
        std::mem::take(&mut self.points)
            .iter()
            .for_each(|point| self.roots[point.index()] = Roots::default());
    }

    #[inline]
    pub fn add(&mut self, points: impl Iterator<Item = Point>, roots: Roots) {
        for point in points {
            self.points.insert(point);
            self.roots[point.index()].0 |= roots.0;
        }
    }

    pub fn points(&self) -> PointSet {
        self.points
    }

    pub fn roots(&self, point: Point) -> Roots {
        self.roots[point.index()]
    }
}
