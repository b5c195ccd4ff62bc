//! A move and its place in the order, packed into one number.

use kagetsu_rules::Point;

/// From the high bits down: a move's negated surprise, its point, and its place in its node's list.
/// The greatest is the best move, and says where to strike it out.
#[derive(Clone, Copy)]
pub(super) struct ScoredMove(i32);

impl ScoredMove {
    const TAKEN: ScoredMove = ScoredMove(i32::MIN);
    const PLACE_BITS: u32 = 9;
    const SURPRISE_SHIFT: u32 = ScoredMove::PLACE_BITS + Point::INDICES.ilog2();

    #[inline]
    pub(super) fn new(surprise: i32, point: Point, place: usize) -> ScoredMove {
        let low = point.index() << ScoredMove::PLACE_BITS | place;
        ScoredMove(-surprise.clamp(-4000, 4000) << ScoredMove::SURPRISE_SHIFT | low as i32)
    }

    /// Takes the best of `list`: its point and surprise.
    #[inline]
    pub(super) fn take_best(list: &mut [ScoredMove]) -> Option<(Point, i32)> {
        let best = list.iter().fold(ScoredMove::TAKEN.0, |best, candidate| best.max(candidate.0));
        (best != ScoredMove::TAKEN.0).then(|| {
            list[best as usize % (1 << ScoredMove::PLACE_BITS)] = ScoredMove::TAKEN;
            let index = (best >> ScoredMove::PLACE_BITS) as usize % Point::INDICES;
            (Point::from_index(index), -(best >> ScoredMove::SURPRISE_SHIFT))
        })
    }
}
