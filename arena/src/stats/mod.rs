//! Elo, its interval and sequential tests, all from game pairs.
//!
//! The two games of an opening are not independent: a lopsided opening gives the same colour both.
//! So the unit of every figure here is the pair.

mod likelihood;
mod matrix;
mod pentanomial;
mod ratings;
mod sprt;

pub use matrix::invert;
pub use pentanomial::Pentanomial;
pub use ratings::fit_ratings;
pub use sprt::{EloModel, Sprt, SprtError, Verdict};

/// The standard deviations, each way, that hold 95% of a normal distribution.
const Z_95: f64 = 1.959_963_984_540_054;
/// The Elo that multiplies the odds of winning by e.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// An Elo figure and its 95% interval. A score of 0 or 100% makes the figure and one end infinite,
/// and the other end too if the games are too few to show who is stronger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The likeliest value.
    pub elo: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

impl Estimate {
    /// Half the interval's width.
    pub fn margin(&self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

/// `+12.3 ± 4.5`; both ends if a margin would misplace them; the finite one after a clean sweep.
impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&match self.elo {
            _ if self.low.is_infinite() && self.high.is_infinite() => "unknown".into(),
            f64::INFINITY => format!("above {:+.1}", self.low),
            f64::NEG_INFINITY => format!("below {:+.1}", self.high),
            elo if (self.high - elo - self.margin()).abs() > self.margin() / 10.0 => {
                format!("{elo:+.1} ({:+.1} to {:+.1})", self.low, self.high)
            }
            elo => format!("{elo:+.1} ± {:.1}", self.margin()),
        })
    }
}

fn elo_of(score: f64) -> f64 {
    ELO_PER_LOGIT * (score / (1.0 - score)).ln()
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}
