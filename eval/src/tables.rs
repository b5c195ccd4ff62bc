//! A linear evaluation: one weight for each shape at a point, summed over the board.

use kagetsu_rules::{Change, Color, Point, Position, Shape, Threat};

use crate::features::{self, FLAG_BITS, OFFSETS, Recent, THREAT_PAIRS};

/// Value weights are in this fraction of a point, since hundreds of them add up.
pub const VALUE_FRACTION: i32 = 16;

/// Where each kind of weight starts. The value and the policy have one such list each.
pub mod layout {
    use super::*;

    /// By Black's shape code, then by White's.
    pub const SHAPES: [usize; 2] = [0, Shape::CODE_SPACE];
    /// By [`features::threat_pair`].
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

/// The weights of a linear evaluation, laid out as [`layout`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tables {
    /// Each weight for Black to move and for White to move, side by side so that one pass sums both.
    pub value: Box<[[i16; 2]; layout::LEN]>,
    /// The weights for Black to move, and those for White.
    pub policy: Box<[[i16; layout::LEN]; 2]>,
}

/// The value weights that one point adds.
#[inline]
pub fn point_features(shapes: [Shape; 2]) -> [usize; 3] {
    let shape = |color: usize| layout::SHAPES[color] + shapes[color].code();
    [shape(0), shape(1), layout::PAIRS + features::threat_pair(shapes)]
}

/// The policy weights of a move in `position`.
#[inline]
pub fn move_features(position: &Position) -> impl Fn(Point) -> [usize; 5] {
    let recent = Recent::of(position);
    let defending = position.has_at_least(!position.side(), Threat::OpenFour);
    let shift = if defending { layout::PAIRS_IN_DEFENCE - layout::PAIRS } else { 0 };
    move |point| {
        let [black, white, pair] = point_features(position.shapes(point));
        let [theirs, own] = recent.offsets(point);
        [black, white, pair + shift, layout::RECENT[0] + theirs, layout::RECENT[1] + own]
    }
}

/// The weights of a position's points, summed for Black to move and for White to move.
pub(crate) type Sums = [i32; 2];

impl Default for Tables {
    fn default() -> Tables {
        Tables { value: Box::new([[0; 2]; layout::LEN]), policy: Box::new([[0; layout::LEN]; 2]) }
    }
}

impl Tables {
    #[inline(always)]
    fn add(&self, sums: &mut Sums, shapes: [Shape; 2], sign: i32) {
        for feature in point_features(shapes) {
            let weights = self.value[feature];
            (0..2).for_each(|side| sums[side] += sign * i32::from(weights[side]));
        }
    }

    /// Stones count as dead points, so that a move only ever changes a point's shapes.
    pub(crate) fn sum(&self, position: &Position) -> Sums {
        let mut sums = [0; 2];
        position.size().points().for_each(|point| self.add(&mut sums, position.shapes(point), 1));
        sums
    }

    #[inline]
    pub(crate) fn update(&self, mut sums: Sums, changes: &[Change]) -> Sums {
        for change in changes {
            self.add(&mut sums, change.before(), -1);
            self.add(&mut sums, change.after(), 1);
        }
        sums
    }

    #[inline]
    pub(crate) fn value(&self, sums: Sums, position: &Position) -> i32 {
        let side = position.side().index();
        let flags = self.value[layout::FLAGS + features::threat_flags(position)][side];
        (sums[side] + i32::from(flags)) / VALUE_FRACTION
    }

    #[inline]
    pub(crate) fn policy(&self, position: &Position, points: &[Point], scores: &mut [i32]) {
        let weights = &self.policy[usize::from(position.side() == Color::White)];
        let features = move_features(position);
        for (score, &point) in scores.iter_mut().zip(points) {
            *score = features(point).into_iter().map(|feature| i32::from(weights[feature])).sum();
        }
    }
}
