//! Scores, for the side to move.

use std::{fmt, ops::Neg};

/// The score of a five on the board; a win in `n` plies scores `n` less.
pub(crate) const WIN: i32 = 30_000;
/// Scores from here up are wins that the search has seen to the end.
pub(crate) const WIN_FLOOR: i32 = WIN - 1000;

/// An evaluation or a forced result. Better scores compare greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

impl Score {
    /// The points that multiply the odds of winning by e.
    pub const PER_LOGIT: i32 = kagetsu_eval::VALUE_PER_LOGIT;

    /// A score of `points`, which is 0 when level.
    pub fn from_points(points: i32) -> Score {
        Score(points.clamp(-WIN, WIN))
    }

    /// The score as a number; a forced result is beyond 29,000 either way.
    pub fn points(self) -> i32 {
        self.0
    }

    /// The plies to the five that ends the game, negative when losing, if the search saw that far.
    pub fn mate(self) -> Option<i32> {
        (self.0.abs() >= WIN_FLOOR).then(|| self.0.signum() * (WIN - self.0.abs()))
    }

    /// The score of the move that led here, for the player who made it.
    pub fn for_previous_mover(self) -> Score {
        Score(self.mate().map_or(0, i32::signum) - self.0)
    }

    /// The expected score, from 0 to 1, a draw counting a half.
    pub fn win_rate(self) -> f64 {
        match self.mate() {
            Some(_) => f64::from(self.0 > 0),
            None => 1.0 / (1.0 + (-f64::from(self.0) / f64::from(Score::PER_LOGIT)).exp()),
        }
    }

    /// No expected score leaves room for more draws than twice its distance from 0 or 1.
    pub(crate) fn most_draws(self) -> f64 {
        1.0 - (2.0 * self.win_rate() - 1.0).abs()
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        Score(-self.0)
    }
}

/// `35`, `-120`, `+M7` or `-M6`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.mate() {
            Some(plies) => f.pad(&format!("{}M{}", if self.0 > 0 { '+' } else { '-' }, plies.abs())),
            None => self.0.fmt(f),
        }
    }
}
