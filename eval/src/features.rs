//! Small facts about a position that evaluations index their weights by.

use kagetsu_rules::{Color, Move, Point, PointSet, Position, Threat};

/// The threats that [`threat_flags`] reports, from bit 0 up.
pub const FLAGGED_THREATS: [Threat; 5] =
    [Threat::DoubleThree, Threat::Four, Threat::FourPlus, Threat::FourThree, Threat::OpenFour];
/// The number of bits in [`threat_flags`].
pub const FLAG_BITS: usize = 2 * FLAGGED_THREATS.len();

/// Which of [`FLAGGED_THREATS`] each colour has a point for: Black's bits low, White's above.
#[inline]
pub fn threat_flags(position: &Position) -> usize {
    let flags = |color| {
        let threats = FLAGGED_THREATS.into_iter().enumerate();
        threats.fold(0, |flags, (bit, threat)| flags | usize::from(position.count(color, threat) > 0) << bit)
    };
    flags(Color::Black) | flags(Color::White) << FLAGGED_THREATS.len()
}

/// One more than the largest [`Shapes::threats`](kagetsu_rules::Shapes::threats).
pub const THREAT_PAIRS: usize = 256;
/// One more than the largest of [`Position::pattern_pairs`].
pub const PATTERN_PAIRS: usize = 256;

/// The points where the mover's stone would build or break more than one open two.
#[inline(always)]
pub fn lively(position: &Position) -> PointSet {
    position.points_at_least(position.side(), Threat::ClosedThree)
        | position.points_at_least(!position.side(), Threat::DoubleTwo)
}

/// Offsets beyond this are all alike to [`Recent`].
const NEAR: usize = 5;
/// One more than the largest of [`Recent::offsets`].
pub const OFFSETS: usize = 64;

/// The last two moves, which say where the play is.
#[derive(Clone, Copy, Debug)]
pub struct Recent([usize; 2]);

/// The class of an offset, by the difference of two point indices.
static OFFSET_CLASSES: [u8; 2 * Point::INDICES] = {
    let mut classes = [0; 2 * Point::INDICES];
    let mut at = 0;
    while at < (2 * NEAR + 1) * (2 * NEAR + 1) {
        let (x, y) = (at % (2 * NEAR + 1), at / (2 * NEAR + 1));
        let (dx, dy) = (x.abs_diff(NEAR), y.abs_diff(NEAR));
        let (Some(point), Some(origin)) = (Point::new(x, y), Point::new(NEAR, NEAR)) else { unreachable!() };
        classes[Point::INDICES + point.index() - origin.index()] =
            if dx > dy { 8 * dx + dy } else { 8 * dy + dx } as u8;
        at += 1;
    }
    classes
};

impl Recent {
    /// The opponent's last move and the mover's own.
    #[inline]
    pub fn of(position: &Position) -> Recent {
        // A missing move lies so far outside the board that no point is near it.
        let nowhere = Point::INDICES - 1;
        let at = |ago| position.move_before(ago).and_then(Move::point).map_or(nowhere, Point::index);
        Recent([at(0), at(1)])
    }

    /// Where `point` lies from each move, up to symmetry: eight times the longer offset plus the
    /// shorter, or 0 if it is far.
    #[inline]
    pub fn offsets(self, point: Point) -> [usize; 2] {
        let class = |from: usize| {
            usize::from(OFFSET_CLASSES[(Point::INDICES + point.index() - from) % OFFSET_CLASSES.len()])
                % OFFSETS
        };
        [class(self.0[0]), class(self.0[1])]
    }
}
