//! Logistic regression, which finds the factors that make scores foretell results best.

use std::array;

use kagetsu_arena::invert;
use kagetsu_engine::Score;

/// Newton's method settles in far fewer.
const STEPS: usize = 30;

/// The logarithm of the odds that `score` gives, unless it is a forced result.
pub fn logit(score: Score) -> Option<f64> {
    score.mate().is_none().then(|| f64::from(score.points()) / f64::from(Score::PER_LOGIT))
}

/// The factors under which `cases` are likeliest, if the cases determine them. A case is the parts of
/// a logit, one for each factor, and the score that was made. `caution` pulls the factors towards 1.
pub fn fit<const N: usize>(
    cases: impl Iterator<Item = ([f64; N], f64)> + Clone,
    caution: f64,
) -> Option<[f64; N]> {
    // From a start that is too bold, the steps can grow without end.
    let mut factors = [0.0; N];
    for _ in 0..STEPS {
        let mut slope = factors.map(|factor| caution * (1.0 - factor));
        let mut curvature: [[f64; N]; N] =
            array::from_fn(|i| array::from_fn(|j| if i == j { caution } else { 0.0 }));
        for (parts, made) in cases.clone() {
            let logit: f64 = parts.iter().zip(factors).map(|(part, factor)| part * factor).sum();
            let rate = 1.0 / (1.0 + (-logit).exp());
            for (i, part) in parts.into_iter().enumerate() {
                slope[i] += (made - rate) * part;
                curvature[i] = array::from_fn(|j| curvature[i][j] + rate * (1.0 - rate) * part * parts[j]);
            }
        }
        let inverse = invert(curvature.map(Vec::from).into())?;
        let steps: [f64; N] = array::from_fn(|i| (0..N).map(|j| inverse[i][j] * slope[j]).sum());
        factors = array::from_fn(|i| factors[i] + steps[i]);
        if steps.iter().all(|step| step.abs() < 1e-6) {
            return Some(factors);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn caution_pulls_a_factor_towards_one() {
        let fitted = |made, caution| fit([([1.0], made)].into_iter(), caution).map(|[factor]| factor);
        assert!((fitted(0.9, 0.0).unwrap() - 9f64.ln()).abs() < 1e-6);
        assert!((fitted(0.9, 1000.0).unwrap() - 1.0).abs() < 1e-3);
        // Without it, no factor is large enough for a lead that always wins.
        assert_eq!(fitted(1.0, 0.0), None);
    }
}
