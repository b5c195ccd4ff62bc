//! The results of game pairs.

use std::{fmt, ops::AddAssign};

use serde::{Deserialize, Serialize};

use super::{
    ELO_PER_LOGIT, Estimate, Z_95, elo_of,
    likelihood::{bisect, misfit_of_score, moments},
};

/// The normalized Elo of a score one standard deviation of a pair above a half.
pub(super) const NORMALIZED_PER_LEAD: f64 = ELO_PER_LOGIT * std::f64::consts::SQRT_2;

/// How many pairs brought one player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    /// Counts a pair that brought `half_points`, from 0 to 4.
    pub fn add(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    /// The number of pairs.
    pub fn pairs(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The same pairs, as the opponent sees them.
    pub fn reversed(mut self) -> Pentanomial {
        self.0.reverse();
        self
    }

    pub(super) fn counts(&self) -> [f64; 5] {
        self.0.map(|count| count as f64)
    }

    /// The share of the points, from 0 to 1, once there is a pair.
    pub fn score(&self) -> Option<f64> {
        (self.pairs() > 0).then(|| moments(self.counts()).0)
    }

    /// The lead in Elo, once there is a pair.
    ///
    /// The interval holds the scores that a likelihood-ratio test would not reject. In a long match
    /// that is the usual 1.96 standard errors; in a short one, it does not shrink to nothing when
    /// all pairs happen to end alike.
    pub fn elo(&self) -> Option<Estimate> {
        let score = self.score()?;
        // Student's t, to first order: a short match knows its own spread only roughly.
        let limit = Z_95 + (Z_95.powi(3) + Z_95) / (4.0 * self.pairs() as f64);
        let plausible = |expected| 2.0 * misfit_of_score(self.counts(), expected) < limit * limit;
        let end = |edge: f64| elo_of(if score == edge { edge } else { bisect(score, edge, plausible) });
        let (elo, low, high) = (elo_of(score), end(0.0), end(1.0));
        // A sweep has only a bound, and one that does not even say who is stronger says nothing.
        let is_blank = elo.is_infinite() && low < 0.0 && high > 0.0;
        Some(if is_blank {
            Estimate { elo, low: f64::NEG_INFINITY, high: f64::INFINITY }
        } else {
            Estimate { elo, low, high }
        })
    }

    /// The lead in units of the results' spread, which says how soon a test can see it whatever
    /// the openings and the share of draws. It needs pairs that did not all end alike.
    pub fn normalized_elo(&self) -> Option<f64> {
        let (mean, deviation) = moments(self.counts());
        (deviation > 0.0).then(|| NORMALIZED_PER_LEAD * (mean - 0.5) / deviation)
    }
}

impl AddAssign for Pentanomial {
    fn add_assign(&mut self, other: Pentanomial) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }
}

/// `[3, 10, 41, 12, 6]`.
impl fmt::Display for Pentanomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0)
    }
}
