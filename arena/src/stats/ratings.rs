//! Ratings fitted to all of a tournament's pairs at once (Bradley-Terry, a draw counting a half).

use super::{
    ELO_PER_LOGIT, Estimate, Pentanomial, Z_95,
    matrix::{Matrix, invert},
    score_of,
};

/// Two players' pairs, summed for the first.
struct Edge {
    players: [usize; 2],
    results: Pentanomial,
    pairs: f64,
    points: f64,
}

impl Edge {
    fn new(players: [usize; 2], results: Pentanomial) -> Option<Edge> {
        let (score, pairs) = (results.score()?, results.pairs() as f64);
        // A clean sweep has no finite rating, so it is given one drawn game, which is half a pair.
        let extra = if score == 0.0 || score == 1.0 { 0.5 } else { 0.0 };
        Some(Edge { players, results, pairs: pairs + extra, points: score * pairs + extra / 2.0 })
    }

    fn expected(&self, ratings: &[f64]) -> f64 {
        score_of(ratings[self.players[0]] - ratings[self.players[1]])
    }

    /// The variance of the points, from the pairs' own scatter. One made-up extreme pair keeps it
    /// from vanishing when a few pairs end alike.
    fn variance(&self, ratings: &[f64]) -> f64 {
        let miss = |i: usize| i as f64 / 4.0 - self.expected(ratings);
        0.25 + (0..5).map(|i| self.results.counts()[i] * miss(i).powi(2)).sum::<f64>()
    }
}

/// Ratings that average 0, for `players` players, from each encounter's two players and the pairs
/// as the first of them sees them. There are none until pairs link every player to every other.
pub fn fit_ratings(players: usize, encounters: &[([usize; 2], Pentanomial)]) -> Option<Vec<Estimate>> {
    let edges: Vec<Edge> = encounters.iter().filter_map(|&(who, results)| Edge::new(who, results)).collect();
    let mut ratings = vec![0.0; players];
    let mut response = Matrix::new();
    for _ in 0..100 {
        response = invert(information(&edges, &ratings))?;
        let surprise = |edge: &Edge| edge.points - edge.pairs * edge.expected(&ratings);
        let step = |row: &Vec<f64>| edges.iter().map(|edge| pull(row, edge) * surprise(edge)).sum::<f64>();
        let steps: Vec<f64> = response.iter().map(step).collect();
        // Newton's method can overshoot far from the answer, so no step is longer than one logit.
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        for (rating, step) in ratings.iter_mut().zip(steps) {
            *rating += step * (ELO_PER_LOGIT / longest).min(1.0);
        }
        if longest < 1e-6 {
            break;
        }
    }
    let estimate = |(&elo, row): (&f64, &Vec<f64>)| {
        let variance: f64 = edges.iter().map(|edge| pull(row, edge).powi(2) * edge.variance(&ratings)).sum();
        Estimate { elo, low: elo - Z_95 * variance.sqrt(), high: elo + Z_95 * variance.sqrt() }
    };
    Some(ratings.iter().zip(&response).map(estimate).collect())
}

/// The Elo that one more point in `edge` adds to the player whose row of the inverse this is.
fn pull(row: &[f64], edge: &Edge) -> f64 {
    ELO_PER_LOGIT * (row[edge.players[0]] - row[edge.players[1]])
}

/// The Fisher information, plus 1 everywhere, which pins the average rating and changes no difference.
fn information(edges: &[Edge], ratings: &[f64]) -> Matrix {
    let mut matrix = vec![vec![1.0; ratings.len()]; ratings.len()];
    for edge in edges {
        let ([a, b], expected) = (edge.players, edge.expected(ratings));
        let weight = edge.pairs * expected * (1.0 - expected);
        for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
            matrix[row][column] += sign * weight;
        }
    }
    matrix
}
