//! The linear evaluation, and the linear policy that the network shares.

use std::sync::Arc;

use kagetsu_engine::candidates;
use kagetsu_eval::{
    POLICY_PER_LOGIT, VALUE_PER_LOGIT, Weights,
    tables::{self, BySide, Policy, Tables, VALUE_FRACTION, layout},
};
use kagetsu_rules::{Color, Pattern, Point, Position, Rule};

use super::{
    Losses, Model,
    parameters::{Builder, Pace, Parameters},
    sharing::{self, Key},
};
use crate::samples::Sample;

const VALUE_UNIT: f32 = (VALUE_PER_LOGIT * VALUE_FRACTION) as f32;
const POLICY_UNIT: f32 = POLICY_PER_LOGIT as f32;
const LIMIT: f32 = 10.0;

/// Where the list of weights for `side` to move starts.
fn list(side: Color) -> usize {
    side.index() * layout::LEN
}

#[derive(Clone)]
pub(super) struct LinearPolicy {
    pub(super) weights: Parameters<1>,
    /// The candidates of the position last scored, their features, and their logits.
    pub(super) points: Vec<Point>,
    features: Vec<[usize; 5]>,
    pub(super) logits: Vec<f32>,
}

impl LinearPolicy {
    pub(super) fn new(start: &Policy) -> LinearPolicy {
        let mut builder = Builder::new(2 * layout::LEN, LIMIT);
        for (row, &weight) in start.0.as_flattened().iter().enumerate() {
            builder.set_base(row, [f32::from(weight) / POLICY_UNIT]);
            builder.add(row, Key::Own(row), Pace { rate: 2.0, decay: 0.05 }, |_| 0.0);
        }
        for (row, _, crossings) in Color::ALL.into_iter().map(list).flat_map(sharing::shapes) {
            crossings
                .into_iter()
                .for_each(|key| builder.add(row, key, Pace { rate: 1.0, decay: 0.0 }, |_| 0.0));
        }
        LinearPolicy {
            weights: builder.finish(),
            points: Vec::new(),
            features: Vec::new(),
            logits: Vec::new(),
        }
    }

    /// Scores the candidates, and returns the place of `best` among them. Without a best move there are none.
    pub(super) fn forward(&mut self, position: &Position, best: Option<Point>) -> Option<usize> {
        let (start, features_of) = (list(position.side()), tables::move_features(position));
        self.points.clear();
        self.features.clear();
        self.logits.clear();
        let best = best?;
        for point in candidates(position) {
            let mut features = features_of(point);
            features.iter_mut().for_each(|feature| *feature += start);
            self.logits.push(features.iter().map(|&row| self.weights.get(row)[0]).sum());
            self.features.push(features);
            self.points.push(point);
        }
        Some(self.points.iter().position(|&point| point == best).expect("a sample's move is a candidate"))
    }

    /// Follows [`Losses::policy`], which has turned the logits into their gradients.
    #[inline(always)]
    pub(super) fn backward(&mut self) {
        for (features, gradient) in self.features.iter().zip(&self.logits) {
            features.iter().for_each(|&row| self.weights.gradient(row)[0] += gradient);
        }
    }

    pub(super) fn export(&mut self) -> Policy {
        let mut policy = Policy::default();
        for (row, weight) in policy.0.as_flattened_mut().iter_mut().enumerate() {
            *weight = (self.weights.get(row)[0] * POLICY_UNIT).round() as i16;
        }
        policy
    }
}

#[derive(Clone)]
pub struct TableModel {
    pub(super) value: Parameters<1>,
    pub(super) policy: LinearPolicy,
    rows: Vec<usize>,
}

/// Weak shapes are many on a board, so their weights must be small and move slowly.
fn pace(a: Pattern, b: Pattern) -> Pace {
    Pace { rate: 0.002 * f32::from(a as u8 + 1) * f32::from(b as u8 + 1), decay: 0.1 }
}

impl TableModel {
    /// Starts from `start` if that is tables, and else from the formula.
    pub fn new(start: &Weights, rule: Rule) -> TableModel {
        let start = match start {
            Weights::Tables(tables) => tables.clone(),
            Weights::Network(_) => Arc::new(Tables::handmade(rule)),
        };
        let mut builder = Builder::new(2 * layout::LEN, LIMIT);
        for side in Color::ALL {
            let base = |row: usize| [start.value[row - list(side)].get(side) as f32 / VALUE_UNIT];
            // Points far from all stones stay at 0, so that the tables suit every board size.
            for (row, lines, crossings) in
                sharing::shapes(list(side)).filter(|shape| shape.1[0] > Pattern::OpenOne)
            {
                builder.set_base(row, base(row));
                builder.add(row, Key::Own(row), pace(lines[0], lines[1]), |_| 0.0);
                for key in crossings {
                    let Key::Crossing(_, a, b) = key else { unreachable!("shapes share crossings") };
                    builder.add(row, key, pace(a, b), |_| 0.0);
                }
            }
            for row in list(side) + layout::PAIRS..list(side) + layout::LEN {
                builder.set_base(row, base(row));
                builder.add(row, Key::Own(row), Pace { rate: 1.0, decay: 0.1 }, |_| 0.0);
            }
        }
        TableModel { value: builder.finish(), policy: LinearPolicy::new(&start.policy), rows: Vec::new() }
    }
}

impl Model for TableModel {
    fn visit(&mut self, position: &Position, sample: &Sample, learn: bool) -> Losses {
        let (mut losses, start) = (Losses::default(), list(position.side()));
        self.rows.clear();
        tables::board_features(position, |row| self.rows.push(start + row));
        for point in position.occupied().surroundings::<4, 4>() & position.empty_points() {
            self.rows
                .extend(tables::point_features(position.packed_shapes(point)).iter().map(|row| start + row));
        }
        let gradient = losses.value(self.rows.iter().map(|&row| self.value.get(row)[0]).sum(), sample);
        if learn {
            self.rows.iter().for_each(|&row| self.value.gradient(row)[0] += gradient);
        }
        if let Some(best) = self.policy.forward(position, sample.best) {
            losses.policy(&mut self.policy.logits, best);
            if learn {
                self.policy.backward();
            }
        }
        losses
    }

    fn step(&mut self, rate: f32) {
        self.value.step(rate);
        self.policy.weights.step(rate);
    }

    fn export(&mut self) -> Weights {
        let mut tables = Tables { policy: self.policy.export(), ..Tables::default() };
        for (row, weights) in tables.value.iter_mut().enumerate() {
            *weights = BySide::new(
                Color::ALL.map(|side| (self.value.get(list(side) + row)[0] * VALUE_UNIT).round() as i16),
            );
        }
        Weights::Tables(Arc::new(tables))
    }
}
