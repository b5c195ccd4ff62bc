//! Keys under which positions can be stored, and the orientation to store them in.
//!
//! [`Position::key`] may change with any release. These keys never do, and a test holds them to that.
//! A key is the XOR of outputs of SplitMix64, seeded with 0. Each fact has an output of its own:
//!
//! | Fact | Number of its output, from 0 |
//! |---|---|
//! | A stone | `65536 * (1 for Black, 2 for White) + 256 * row + column`, both from 0 at a1 |
//! | White is to move | 0 |
//! | The game | `256 * (1 for Renju, 2 for freestyle, 3 for exactly five) + size` |

use crate::{Color, Point, Position, Rule, Symmetry, zobrist::mix};

/// The one orientation that a position shares with its rotations and reflections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Canonical {
    /// The [`Position::stable_key`] of that orientation, which is the least of the eight.
    pub key: u64,
    /// Takes the position's points there. If several do, it is the first of [`Symmetry::ALL`].
    pub symmetry: Symmetry,
    /// Takes them back.
    pub inverse: Symmetry,
}

impl Position {
    /// A hash of the rule, size, stones and side to move that is the same in every release.
    pub fn stable_key(&self) -> u64 {
        self.stable_key_under(Symmetry::ALL[0])
    }

    /// The orientation to store this position in.
    pub fn canonical(&self) -> Canonical {
        let keys = Symmetry::ALL.map(|symmetry| (self.stable_key_under(symmetry), symmetry));
        let (key, symmetry) = keys.into_iter().min_by_key(|&(key, _)| key).expect("there are eight");
        Canonical { key, symmetry, inverse: symmetry.inverse() }
    }

    fn stable_key_under(&self, symmetry: Symmetry) -> u64 {
        let rule = match self.rule() {
            Rule::Renju => 1,
            Rule::Freestyle => 2,
            Rule::Standard => 3,
        };
        let stones = |color: Color, code: usize| {
            let key = |point: Point| mix(65536 * code + 256 * point.row() + point.col());
            self.stones(color).iter().fold(0, |keys, point| keys ^ key(symmetry.apply(point, self.size())))
        };
        let side = if self.side() == Color::White { mix(0) } else { 0 };
        mix(256 * rule + self.size().get()) ^ side ^ stones(Color::Black, 1) ^ stones(Color::White, 2)
    }
}
