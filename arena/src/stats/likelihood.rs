//! How well a hypothesis about the score can explain the pairs seen.
//!
//! A hypothesis fixes one figure and leaves the rest of the distribution over the five results
//! free. Its misfit is the log-likelihood that the best such distribution gives up against the
//! observed frequencies.

/// A pair's score for each of its five results.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// The mean and the standard deviation of a pair's score, for weights with any positive sum.
pub(super) fn moments(weights: [f64; 5]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let expect = |of: &dyn Fn(f64) -> f64| (0..5).map(|i| weights[i] * of(SCORES[i])).sum::<f64>() / total;
    let mean = expect(&|score| score);
    (mean, expect(&|score| (score - mean).powi(2)).sqrt())
}

/// The point between `inside` and `outside` where `holds` stops being true.
pub(super) fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..48 {
        let middle = (inside + outside) / 2.0;
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    (inside + outside) / 2.0
}

/// What each count is divided by in the likeliest distribution under which `excess` averages 0.
///
/// By Lagrange the divisors are `1 + λ·excess`, and none may be negative. If λ ends on that limit,
/// the distribution gives weight to an extreme result that has not been seen yet.
fn divisors(counts: [f64; 5], excess: [f64; 5]) -> [f64; 5] {
    let least = excess.into_iter().fold(-f64::EPSILON, f64::min);
    let most = excess.into_iter().fold(f64::EPSILON, f64::max);
    let slope = |lambda: f64| (0..5).map(|i| counts[i] * excess[i] / (1.0 + lambda * excess[i])).sum::<f64>();
    let lambda = bisect(-1.0 / most, -1.0 / least, |lambda| slope(lambda) > 0.0);
    excess.map(|excess| 1.0 + lambda * excess)
}

fn misfit(counts: [f64; 5], divisors: [f64; 5]) -> f64 {
    (0..5).filter(|&i| counts[i] > 0.0).map(|i| counts[i] * divisors[i].ln()).sum()
}

/// The misfit of an expected score, which is strictly between 0 and 1.
pub(super) fn misfit_of_score(counts: [f64; 5], expected: f64) -> f64 {
    misfit(counts, divisors(counts, SCORES.map(|score| score - expected)))
}

/// The misfit of an expected score that is `lead` standard deviations above a half.
///
/// That condition is not linear, so its tangent is fitted again and again.
pub(super) fn misfit_of_lead(counts: [f64; 5], lead: f64) -> f64 {
    // The tangent needs the fitted weight of every result, the unseen ones too.
    let counts = counts.map(|count| count.max(1e-3));
    let mut fitted = [1.0; 5];
    let mut found = [1.0; 5];
    for _ in 0..10 {
        let (mean, deviation) = moments(fitted);
        let tangent = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
        found = divisors(counts, SCORES.map(|score| score - 0.5 - lead * tangent(score)));
        fitted = std::array::from_fn(|i| counts[i] / found[i]);
    }
    misfit(counts, found)
}
