//! When two fifth moves are the same offer.

use crate::{Color, Point, Position};

/// The eight rotations and reflections of an offset.
pub(super) fn images((x, y): (i32, i32)) -> [(i32, i32); 8] {
    [(x, y), (-x, y), (x, -y), (-x, -y), (y, x), (-y, x), (y, -x), (-y, -x)]
}

/// The pattern that the stones make with one more black stone, whatever its place on the board and
/// however it is turned. Offers with equal shapes count as one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OfferShape(Vec<(i32, i32, Color)>);

impl OfferShape {
    /// The shape of `position` with a black stone on `offer`.
    pub fn new(position: &Position, offer: Point) -> OfferShape {
        let stones =
            Color::ALL.into_iter().flat_map(|color| position.stones(color).iter().map(move |at| (at, color)));
        let stones: Vec<_> = stones.chain([(offer, Color::Black)]).collect();
        let turned = |turn: usize| {
            let mut shape: Vec<_> = stones
                .iter()
                .map(|&(point, color)| {
                    let (x, y) = images((point.col() as i32, point.row() as i32))[turn];
                    (x, y, color)
                })
                .collect();
            shape.sort_unstable();
            let (left, bottom, _) = shape[0];
            shape.into_iter().map(|(x, y, color)| (x - left, y - bottom, color)).collect::<Vec<_>>()
        };
        OfferShape((1..8).map(turned).fold(turned(0), Ord::min))
    }
}
