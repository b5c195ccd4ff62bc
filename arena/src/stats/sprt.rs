//! The sequential probability ratio test, which ends a match as soon as it has an answer.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{
    Pentanomial,
    likelihood::{misfit_of_lead, misfit_of_score},
    pentanomial::NORMALIZED_PER_LEAD,
    score_of,
};

/// The unit of a test's two hypotheses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EloModel {
    /// Ordinary Elo.
    #[default]
    Logistic,
    /// See [`Pentanomial::normalized_elo`].
    Normalized,
}

/// The hypothesis that a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    /// The lead is `elo0` or less, rather than `elo1`.
    H0,
    /// The lead is `elo1` or more, rather than `elo0`.
    H1,
}

/// Why there is no such test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SprtError {
    /// The text has the wrong shape.
    #[error("an SPRT is ELO0,ELO1[,ALPHA,BETA][,normalized], such as 0,10")]
    Shape,
    /// The hypotheses are out of order or out of range.
    #[error("ELO0 must be below ELO1, and both within 1000 of zero (100 if normalized)")]
    Hypotheses,
    /// An error rate is out of range.
    #[error("ALPHA and BETA must be above 0 and below 0.5")]
    ErrorRates,
}

/// A test of a lead of `elo1` against one of `elo0`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    /// The lead under H0.
    pub elo0: f64,
    /// The lead under H1.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
    /// The unit of `elo0` and `elo1`.
    pub model: EloModel,
}

impl Sprt {
    /// A test in ordinary Elo that errs 5% of the time either way.
    pub fn new(elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model: EloModel::Logistic }
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio of H1 to H0, each with the distribution that suits it best.
    pub fn llr(&self, pairs: &Pentanomial) -> f64 {
        let misfit = |elo: f64| match self.model {
            EloModel::Logistic => misfit_of_score(pairs.counts(), score_of(elo)),
            EloModel::Normalized => misfit_of_lead(pairs.counts(), elo / NORMALIZED_PER_LEAD),
        };
        if pairs.pairs() == 0 { 0.0 } else { misfit(self.elo0) - misfit(self.elo1) }
    }

    /// The answer, or `None` if the match must go on.
    pub fn verdict(&self, pairs: &Pentanomial) -> Option<Verdict> {
        let (lower, upper) = self.bounds();
        match self.llr(pairs) {
            llr if llr >= upper => Some(Verdict::H1),
            llr if llr <= lower => Some(Verdict::H0),
            _ => None,
        }
    }
}

/// Reads `ELO0,ELO1[,ALPHA,BETA][,normalized]`.
impl FromStr for Sprt {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Sprt, SprtError> {
        let (numbers, model, range) = match text.strip_suffix(",normalized") {
            Some(numbers) => (numbers, EloModel::Normalized, 100.0),
            None => (text, EloModel::Logistic, 1000.0),
        };
        let numbers: Result<Vec<f64>, _> = numbers.split(',').map(|number| number.trim().parse()).collect();
        let test = match numbers.as_deref() {
            Ok(&[elo0, elo1]) => Sprt { model, ..Sprt::new(elo0, elo1) },
            Ok(&[elo0, elo1, alpha, beta]) => Sprt { elo0, elo1, alpha, beta, model },
            _ => return Err(SprtError::Shape),
        };
        if !(-range <= test.elo0 && test.elo0 < test.elo1 && test.elo1 <= range) {
            Err(SprtError::Hypotheses)
        } else if ![test.alpha, test.beta].iter().all(|&rate| rate > 0.0 && rate < 0.5) {
            Err(SprtError::ErrorRates)
        } else {
            Ok(test)
        }
    }
}
