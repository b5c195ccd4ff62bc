//! A layer's units, and how a dead one gets new weights.

use std::ops::Range;

use kagetsu_eval::network::CHANNELS;
use rand::{RngExt, rngs::StdRng};

use super::plane::Parameters;

/// What a new unit has in each of its rows of biases.
const BIAS: f32 = 0.1;

pub struct Layer {
    pub(super) name: &'static str,
    pub(super) units: usize,
    /// Without it, a dead unit is only reported.
    pub(super) wiring: Option<Wiring>,
}

impl Layer {
    /// A layer that has every channel at every point.
    pub(super) fn channels(name: &'static str) -> Layer {
        Layer { name, units: CHANNELS, wiring: None }
    }
}

/// Where each unit of a layer has some of its weights.
pub(super) enum Wires {
    /// In its own column of each of these rows.
    Columns(Range<usize>),
    /// In a row of its own, counted from this one.
    Row(usize),
}

impl Wires {
    fn set(&self, weights: &mut Parameters, head: usize, unit: usize, mut value: impl FnMut() -> f32) {
        match self {
            Wires::Columns(rows) => rows.clone().for_each(|row| weights.set(head + row, unit, value())),
            Wires::Row(first) => (0..CHANNELS).for_each(|at| weights.set(head + first + unit, at, value())),
        }
    }
}

pub(super) struct Wiring {
    pub(super) incoming: Wires,
    /// How far from 0 new incoming weights are.
    pub(super) spread: f32,
    pub(super) biases: Range<usize>,
    pub(super) outgoing: Vec<Wires>,
}

impl Wiring {
    /// Gives `unit` random weights. Nothing listens to it yet, so the network's outputs stay as they were.
    pub(super) fn redraw(&self, weights: &mut Parameters, head: usize, unit: usize, rng: &mut StdRng) {
        self.incoming.set(weights, head, unit, || self.spread * rng.random_range(-1.0..1.0));
        Wires::Columns(self.biases.clone()).set(weights, head, unit, || BIAS);
        self.outgoing.iter().for_each(|wires| wires.set(weights, head, unit, || 0.0));
    }
}
