//! A linear evaluation: one weight for each shape at a point, summed over the board.

use kagetsu_rules::{Change, Color, Point, Position, Rule, Shape, Shapes, Threat};

use crate::features::{self, FLAG_BITS, OFFSETS, Recent, THREAT_PAIRS};

/// Value weights are in this fraction of a point, since hundreds of them add up.
pub const VALUE_FRACTION: i32 = 16;

/// Where each kind of weight starts. The value and the policy have one such list each.
pub mod layout {
    use super::*;

    /// By Black's shape code, then by White's.
    pub const SHAPES: [usize; 2] = [0, Shape::CODE_SPACE];
    /// By [`Shapes::threats`].
    pub const PAIRS: usize = 2 * Shape::CODE_SPACE;
    /// Value only: by [`features::threat_flags`], once a position.
    pub const FLAGS: usize = PAIRS + THREAT_PAIRS;
    /// Policy only: in place of `PAIRS` when the opponent threatens an open four.
    pub const PAIRS_IN_DEFENCE: usize = FLAGS;
    /// Policy only: by the offset from the opponent's last move, then from the mover's own.
    pub const RECENT: [usize; 2] = [FLAGS + THREAT_PAIRS, FLAGS + THREAT_PAIRS + OFFSETS];
    /// The length of a list.
    pub const LEN: usize = FLAGS + (1 << FLAG_BITS);
}

/// A number for Black to move and one for White to move, in one word so that one addition sums both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BySide(i64);

impl BySide {
    /// Black's number, then White's.
    pub fn new([black, white]: [i16; 2]) -> BySide {
        BySide(i64::from(black) + (i64::from(white) << 32))
    }

    /// The number for `side` to move.
    #[inline]
    pub fn get(self, side: Color) -> i32 {
        // A negative low half has borrowed from the high one; the rounding pays it back.
        if side == Color::Black { self.0 as i32 } else { ((self.0 + (1 << 31)) >> 32) as i32 }
    }
}

/// The weights of a linear evaluation, laid out as [`layout`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tables {
    /// The value's weights, in [`VALUE_FRACTION`]s of a point.
    pub value: Box<[BySide; layout::LEN]>,
    /// The policy's weights.
    pub policy: Policy,
}

/// The weights of a point's two shapes.
#[inline]
pub fn point_features(shapes: Shapes) -> [usize; 2] {
    let shape = |color: Color| layout::SHAPES[color.index()] + shapes.code(color);
    [shape(Color::Black), shape(Color::White)]
}

/// Calls `add` with each value weight that is not a shape's: the threat flags', and in Renju one for
/// each point that looks forbidden, which is worth the more to White the more White's lines need it.
#[inline]
pub fn board_features(position: &Position, mut add: impl FnMut(usize)) {
    add(layout::FLAGS + features::threat_flags(position));
    let suspects =
        position.count(Color::Black, Threat::Foul) + position.count(Color::Black, Threat::DoubleThree);
    if suspects > 0 && position.rule() == Rule::Renju {
        let shapes = position
            .points_at_least(Color::Black, Threat::Foul)
            .iter()
            .map(|point| position.packed_shapes(point));
        for shapes in shapes.filter(|shapes| shapes.threat(Color::Black) <= Threat::DoubleThree) {
            add(layout::PAIRS + usize::from(shapes.threats()));
        }
    }
}

/// The policy weights of a move in `position`.
#[inline]
pub fn move_features(position: &Position) -> impl Fn(Point) -> [usize; 5] {
    let recent = Recent::of(position);
    let defending = position.has_at_least(!position.side(), Threat::OpenFour);
    let pairs = if defending { layout::PAIRS_IN_DEFENCE } else { layout::PAIRS };
    move |point| {
        let shapes = position.packed_shapes(point);
        let ([black, white], pair) = (point_features(shapes), pairs + usize::from(shapes.threats()));
        let [theirs, own] = recent.offsets(point);
        [black, white, pair, layout::RECENT[0] + theirs, layout::RECENT[1] + own]
    }
}

impl Default for Tables {
    fn default() -> Tables {
        Tables { value: Box::new([BySide::default(); layout::LEN]), policy: Policy::default() }
    }
}

impl Tables {
    #[inline(always)]
    fn weigh(&self, shapes: Shapes) -> i64 {
        let [black, white] = point_features(shapes);
        self.value[black].0 + self.value[white].0
    }

    /// Stones count as dead points, so that a move only ever changes a point's shapes.
    pub(crate) fn sum(&self, position: &Position) -> BySide {
        BySide(position.size().points().map(|point| self.weigh(position.packed_shapes(point))).sum())
    }

    #[inline]
    pub(crate) fn update(&self, sum: BySide, changes: &[Change]) -> BySide {
        let (mut gained, mut lost) = (sum.0, 0);
        Change::each(changes, |change| {
            gained += self.weigh(change.after());
            lost += self.weigh(change.before());
        });
        BySide(gained - lost)
    }

    #[inline]
    pub(crate) fn value(&self, mut sum: BySide, position: &Position) -> i32 {
        board_features(position, |feature| sum.0 += self.value[feature].0);
        sum.get(position.side()) / VALUE_FRACTION
    }

    /// The weights in the order that files hold them.
    pub(crate) fn to_numbers(&self) -> Vec<i16> {
        let value = self.value.iter().flat_map(|weight| Color::ALL.map(|side| weight.get(side) as i16));
        value.chain(self.policy.0.as_flattened().iter().copied()).collect()
    }

    pub(crate) fn from_numbers(numbers: &[i16]) -> Option<Tables> {
        let (value, policy) = numbers.split_at_checked(2 * layout::LEN)?;
        let value: Vec<BySide> = value.as_chunks().0.iter().copied().map(BySide::new).collect();
        Some(Tables { value: value.try_into().ok()?, policy: Policy::from_numbers(policy)? })
    }
}

/// A linear policy's weights for Black to move, and for White.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy(pub Box<[[i16; layout::LEN]; 2]>);

impl Default for Policy {
    fn default() -> Policy {
        Policy(Box::new([[0; layout::LEN]; 2]))
    }
}

impl Policy {
    pub(crate) fn from_numbers(numbers: &[i16]) -> Option<Policy> {
        let (sides, []) = numbers.as_chunks() else { return None };
        Some(Policy(sides.to_vec().try_into().ok()?))
    }

    #[inline]
    pub(crate) fn score(&self, position: &Position, points: &[Point], scores: &mut [i32]) {
        let weights = &self.0[position.side().index()];
        let features = move_features(position);
        for (score, &point) in scores.iter_mut().zip(points) {
            *score = features(point).iter().map(|&feature| i32::from(weights[feature])).sum();
        }
    }
}
