//! The one interface that searches evaluate through.

use std::sync::{Arc, OnceLock};

use kagetsu_rules::{Delta, Point, Position, Rule, Size};

use crate::{
    MAX_VALUE,
    tables::{BySide, Tables},
};

/// An evaluation's weights. Clones share them.
#[derive(Clone, Debug)]
pub enum Weights {
    /// A linear evaluation, for any board size.
    Tables(Arc<Tables>),
}

impl Weights {
    /// The weights that Kagetsu plays with.
    pub fn embedded(rule: Rule, _size: Size) -> Weights {
        static TABLES: [OnceLock<Arc<Tables>>; Rule::ALL.len()] =
            [const { OnceLock::new() }; Rule::ALL.len()];
        Weights::Tables(TABLES[rule.index()].get_or_init(|| Arc::new(Tables::handmade(rule))).clone())
    }
}

/// Follows a position's moves and values it. Every `make` or `pass` on the position goes to
/// [`Evaluator::push`] and every `undo` to [`Evaluator::pop`], except for moves that are taken back
/// before the evaluator is used again.
#[derive(Clone, Debug)]
pub struct Evaluator {
    tables: Arc<Tables>,
    sums: BySide,
    earlier: Vec<BySide>,
}

impl Evaluator {
    /// Starts at `position`, with the embedded weights.
    pub fn new(position: &Position) -> Evaluator {
        Evaluator::with_weights(position, &Weights::embedded(position.rule(), position.size()))
    }

    /// Starts at `position`, with other weights.
    pub fn with_weights(position: &Position, weights: &Weights) -> Evaluator {
        let Weights::Tables(tables) = weights;
        Evaluator { tables: tables.clone(), sums: tables.sum(position), earlier: Vec::new() }
    }

    /// Follows a move.
    #[inline]
    pub fn push(&mut self, delta: Delta<'_>) {
        self.earlier.push(self.sums);
        self.sums = self.tables.update(self.sums, delta.changes);
    }

    /// Follows an undo.
    #[inline]
    pub fn pop(&mut self) {
        self.sums = self.earlier.pop().expect("a move was pushed");
    }

    /// Does now the work that following the moves has put off.
    #[inline]
    pub fn update(&mut self, _position: &Position) {}

    /// The value for the side to move, in [`VALUE_PER_LOGIT`](crate::VALUE_PER_LOGIT) units.
    #[inline]
    pub fn value(&mut self, position: &Position) -> i32 {
        self.tables.value(self.sums, position).clamp(-MAX_VALUE, MAX_VALUE)
    }

    /// The chance of a draw, if the weights predict one.
    pub fn draw_rate(&mut self, _position: &Position) -> Option<f64> {
        None
    }

    /// Scores the empty `points` as moves, in [`POLICY_PER_LOGIT`](crate::POLICY_PER_LOGIT) units.
    /// Only the differences between scores have a meaning.
    #[inline]
    pub fn policy(&mut self, position: &Position, points: &[Point], scores: &mut [i32]) {
        self.tables.policy(position, points, scores);
    }
}
