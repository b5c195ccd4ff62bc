//! The one interface that searches evaluate through.

use std::sync::Arc;

use kagetsu_rules::{Delta, Point, Position};

use crate::{
    MAX_VALUE, VALUE_PER_LOGIT, Weights,
    network::{
        Accumulator,
        outputs::{DRAW, FALL, RISE, SCORE, USUAL_SWING},
    },
    tables::{BySide, Tables},
};

/// The nodes a move of the games that a network learns its draw rate from.
const LEARNT_NODES: u64 = 600;
/// Longer searches draw more: the odds of a draw grow with the nodes to this power.
const DRAW_GROWTH: f64 = 0.25;
/// The most nodes a move that the growth was measured at. It is not assumed to go on.
const MEASURED_NODES: u64 = 20_000;

/// A position's value, and how far to trust it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Estimate {
    /// For the side to move, in [`VALUE_PER_LOGIT`] units.
    pub value: i32,
    /// How much likelier than usual a short search is to find the position far worse, in
    /// [`Estimate::PER_LOGIT`] units. The tables say 0.
    pub fall: i8,
    /// The same for finding it far better.
    pub rise: i8,
}

impl Estimate {
    /// The units of `fall` and `rise` that multiply the odds by e.
    pub const PER_LOGIT: i32 = 8;
}

#[derive(Clone)]
enum State {
    Tables { tables: Arc<Tables>, sum: BySide, earlier: Vec<BySide> },
    Network(Accumulator),
}

/// Follows a position's moves and values it. Every `make` or `pass` on the position goes to
/// [`Evaluator::push`] and every `undo` to [`Evaluator::pop`], except for moves that are taken back
/// before the evaluator is used again.
#[derive(Clone)]
pub struct Evaluator(State);

impl Evaluator {
    /// Starts at `position`, with the embedded weights.
    pub fn new(position: &Position) -> Evaluator {
        Evaluator::with_weights(position, &Weights::embedded(position.rule(), position.size()))
    }

    /// Starts at `position`, with other weights.
    pub fn with_weights(position: &Position, weights: &Weights) -> Evaluator {
        match weights {
            Weights::Tables(tables) => Evaluator(State::Tables {
                tables: tables.clone(),
                sum: tables.sum(position),
                earlier: Vec::new(),
            }),
            Weights::Network(network) => {
                Evaluator(State::Network(Accumulator::new(position, network.clone())))
            }
        }
    }

    /// Follows a move.
    #[inline]
    pub fn push(&mut self, delta: Delta<'_>) {
        match &mut self.0 {
            State::Tables { tables, sum, earlier } => {
                earlier.push(*sum);
                *sum = tables.update(*sum, delta.changes);
            }
            State::Network(accumulator) => accumulator.push(delta),
        }
    }

    /// Follows an undo.
    #[inline]
    pub fn pop(&mut self) {
        match &mut self.0 {
            State::Tables { sum, earlier, .. } => *sum = earlier.pop().expect("a move was pushed"),
            State::Network(accumulator) => accumulator.pop(),
        }
    }

    /// Does now the work that following the moves has put off.
    #[inline]
    pub fn update(&mut self, position: &Position) {
        if let State::Network(accumulator) = &mut self.0 {
            accumulator.update(position);
        }
    }

    /// What the position looks like without a search.
    #[inline]
    pub fn estimate(&mut self, position: &Position) -> Estimate {
        const MOST: i32 = 3 * Estimate::PER_LOGIT;
        let [value, fall, rise] = match &mut self.0 {
            State::Tables { tables, sum, .. } => [tables.value(*sum, position), USUAL_SWING, USUAL_SWING],
            State::Network(accumulator) => accumulator.outputs(position, [SCORE, FALL, RISE]),
        };
        let swing = |logit: i32| {
            ((logit - USUAL_SWING) / (VALUE_PER_LOGIT / Estimate::PER_LOGIT)).clamp(-MOST, MOST) as i8
        };
        Estimate { value: value.clamp(-MAX_VALUE, MAX_VALUE), fall: swing(fall), rise: swing(rise) }
    }

    /// The chance of a draw between players who search `nodes` a move, if the weights predict one.
    pub fn draw_rate(&mut self, position: &Position, nodes: u64) -> Option<f64> {
        let State::Network(accumulator) = &mut self.0 else { return None };
        let logit = f64::from(accumulator.outputs(position, [DRAW])[0]) / f64::from(VALUE_PER_LOGIT);
        let effort = nodes.clamp(LEARNT_NODES, MEASURED_NODES) as f64 / LEARNT_NODES as f64;
        let odds = logit.exp() * effort.powf(DRAW_GROWTH);
        Some(odds / (1.0 + odds))
    }

    /// Scores the empty `points` as moves, in [`POLICY_PER_LOGIT`](crate::POLICY_PER_LOGIT) units.
    /// Only the differences between scores have a meaning.
    #[inline]
    pub fn policy(&mut self, position: &Position, points: &[Point], scores: &mut [i32]) {
        match &mut self.0 {
            State::Tables { tables, .. } => tables.policy.score(position, points, scores),
            State::Network(accumulator) => accumulator.policy(position, points, scores),
        }
    }
}
