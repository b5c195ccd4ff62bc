//! Moves that self-play makes in place of the best one.
//!
//! Most of what a search evaluates follows a plausible move that is not the best. Games without such
//! moves would never teach those positions.

use kagetsu_engine::{Score, candidates};
use kagetsu_eval::{Evaluator, POLICY_PER_LOGIT, Weights};
use kagetsu_rules::{Point, Position};
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

use crate::games::Search;

/// Only a player who is at least this well off strays, so that the game stays undecided.
const LEAST_SCORE: i32 = -Score::PER_LOGIT / 4;
/// Above 1, unlikely moves are chosen more often than the policy says.
const TEMPERATURE: f64 = 1.25;

/// With this `chance`, another move than the search's, drawn by the policy of `weights`.
pub fn draw(
    position: &Position,
    search: Search,
    weights: &Weights,
    chance: f64,
    rng: &mut StdRng,
) -> Option<Point> {
    if search.score.points() < LEAST_SCORE || !rng.random_bool(chance) {
        return None;
    }
    let points: Vec<Point> = candidates(position).iter().filter(|&point| point != search.best).collect();
    let mut scores = vec![0; points.len()];
    Evaluator::with_weights(position, weights).policy(position, &points, &mut scores);
    let top = *scores.iter().max()?;
    let odds = |score: i32| (f64::from(score - top) / (TEMPERATURE * f64::from(POLICY_PER_LOGIT))).exp();
    let choices: Vec<(Point, f64)> = points.into_iter().zip(scores.into_iter().map(odds)).collect();
    choices.choose_weighted(rng, |choice| choice.1).ok().map(|choice| choice.0)
}
