//! The losses, all cross-entropies, and their gradients by the logits.

use std::{fmt, ops::AddAssign};

use kagetsu_eval::{VALUE_PER_LOGIT, network::outputs::SWING};

use crate::samples::Sample;

/// The weights of the other losses beside the value's.
const POLICY_WEIGHT: f32 = 0.15;
const DRAW_WEIGHT: f32 = 0.1;
const SWING_WEIGHT: f32 = 0.1;

/// Sums over samples.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    value: f64,
    value_weight: f64,
    policy: f64,
    moves: f64,
    hits: f64,
    draw: f64,
    swings: f64,
    samples: f64,
}

/// The cross-entropy of `logit` against `target`, and its gradient.
fn binary(logit: f32, target: f32) -> (f64, f32) {
    let exact = f64::from(logit);
    let loss = exact.max(0.0) + (-exact.abs()).exp().ln_1p() - exact * f64::from(target);
    (loss, 1.0 / (1.0 + (-logit).exp()) - target)
}

/// The least cross-entropy that any logit has against `target`.
fn entropy(target: f32) -> f64 {
    [target, 1.0 - target].map(f64::from).into_iter().filter(|&p| p > 0.0).map(|p| -p * p.ln()).sum()
}

impl Losses {
    /// Adds the value's loss, less what no model could avoid, and returns the gradient by its logit.
    pub(super) fn value(&mut self, logit: f32, sample: &Sample) -> f32 {
        let (loss, gradient) = binary(logit, sample.expected_score);
        self.value += (loss - entropy(sample.expected_score)) * f64::from(sample.value_weight);
        self.value_weight += f64::from(sample.value_weight);
        gradient * sample.value_weight
    }

    /// Adds the draw's loss, and returns the gradient by its logit.
    pub(super) fn draw(&mut self, logit: f32, sample: &Sample) -> f32 {
        let Some(drawn) = sample.drawn else { return 0.0 };
        let (loss, gradient) = binary(logit, f32::from(drawn));
        self.draw += loss;
        gradient * DRAW_WEIGHT
    }

    /// Adds the losses of the `logits` of a fall and of a rise from `value`, and returns the gradients by them.
    pub(super) fn swings(&mut self, value: f32, logits: [f32; 2], sample: &Sample) -> [f32; 2] {
        let change = i32::from(sample.searched) - (value * VALUE_PER_LOGIT as f32) as i32;
        self.samples += 1.0;
        [(logits[0], change < -SWING), (logits[1], change > SWING)].map(|(logit, happened)| {
            let (loss, gradient) = binary(logit, f32::from(happened));
            self.swings += loss;
            gradient * SWING_WEIGHT
        })
    }

    /// Adds the policy's loss, and turns `logits` into the gradient by them.
    pub(super) fn policy(&mut self, logits: &mut [f32], best: usize) {
        let top = logits.iter().copied().fold(f32::MIN, f32::max);
        let lead = logits[best] - top;
        logits.iter_mut().for_each(|logit| *logit = (*logit - top).exp());
        let total: f32 = logits.iter().sum();
        logits.iter_mut().for_each(|odds| *odds *= POLICY_WEIGHT / total);
        logits[best] -= POLICY_WEIGHT;
        self.policy += f64::from(total.ln() - lead);
        self.moves += 1.0;
        self.hits += f64::from(lead == 0.0);
    }

    /// What the gradients are the gradients of.
    #[cfg(test)]
    pub(super) fn total(&self) -> f64 {
        self.value
            + f64::from(POLICY_WEIGHT) * self.policy
            + f64::from(DRAW_WEIGHT) * self.draw
            + f64::from(SWING_WEIGHT) * self.swings
    }
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Losses) {
        self.value += other.value;
        self.value_weight += other.value_weight;
        self.policy += other.policy;
        self.moves += other.moves;
        self.hits += other.hits;
        self.draw += other.draw;
        self.swings += other.swings;
        self.samples += other.samples;
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (value, moves) = (self.value / self.value_weight.max(1.0), self.moves.max(1.0));
        write!(
            f,
            "value {value:.5} policy {:.3} ({:.1}% first)",
            self.policy / moves,
            100.0 * self.hits / moves
        )?;
        if self.samples > 0.0 { write!(f, " swings {:.3}", self.swings / self.samples) } else { Ok(()) }
    }
}
