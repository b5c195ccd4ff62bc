//! The value of a position or a move.

use std::{fmt, ops::Neg};

use serde::{Serialize, Serializer};

/// An evaluation or a forced result, for one side. Better scores compare greater, and `-` gives
/// the other side's. It prints as `35`, `+M7` or `-M6`, and serialises to its points.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) kagetsu_engine::Score);

impl Score {
    /// The score as a number: 0 is level, and a forced result is beyond 29,000 either way.
    pub fn points(self) -> i32 {
        self.0.points()
    }

    /// The expected score, from 0 to 1, a draw counting a half.
    pub fn win_rate(self) -> f64 {
        self.0.win_rate()
    }

    /// The plies to the five that ends the game, negative when losing, if the result is forced.
    pub fn mate(self) -> Option<i32> {
        self.0.mate()
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        Score(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_i32(self.points())
    }
}
