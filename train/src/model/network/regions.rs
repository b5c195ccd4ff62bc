//! The layer that reads the features summed over each region.

use kagetsu_eval::network::{
    CHANNELS,
    regions::{BIASES, BOARD_DIVISOR, CEILING, COUNT, DIVISOR, KINDS, LEN, OUTPUTS, UNITS, WEIGHTS},
};

use super::{
    plane::{Parameters, Vector},
    start::Block,
    trunk::Trunk,
    units::{Layer, Wires, Wiring},
};
use crate::model::vectors::{add_scaled, dot};

/// Where the board's sum starts among the outputs.
const BOARD: usize = OUTPUTS - CHANNELS;
const SPREAD: f32 = 0.3;

#[derive(Clone, Default)]
pub(super) struct Regions {
    /// By region. Only the first [`UNITS`] mean anything.
    units: [Vector; COUNT],
}

impl Regions {
    /// The rows of a layer that starts at `first`.
    pub(super) fn blocks(first: usize) -> [Block; 2] {
        [Block::random(first + WEIGHTS..first + BIASES, SPREAD), Block::zeros(first + BIASES..first + LEN)]
    }

    /// The units of each kind of region. Their outputs are the first inputs of the layers that start at `readers`.
    pub(super) fn layers(first: usize, readers: &[usize]) -> [Layer; 3] {
        std::array::from_fn(|kind| Layer {
            name: ["corners", "edges", "centre"][kind],
            units: UNITS,
            wiring: Some(Wiring {
                incoming: Wires::Row(first + WEIGHTS + kind * UNITS),
                spread: SPREAD,
                biases: first + BIASES + kind..first + BIASES + kind + 1,
                outgoing: readers.iter().map(|reader| Wires::Row(reader + kind * UNITS)).collect(),
            }),
        })
    }

    /// For each of [`Regions::layers`], the units' greatest outputs.
    pub(super) fn activity(&self) -> [Vector; 3] {
        let greatest = |kind, unit: usize| {
            let of_kind = self.units.iter().zip(KINDS).filter(|&(_, other)| other == kind);
            of_kind.fold(0.0, |most, (units, _)| units[unit].max(most))
        };
        std::array::from_fn(|kind| std::array::from_fn(|unit| greatest(kind, unit)))
    }

    /// Fills the first [`OUTPUTS`] of `outputs`.
    pub(super) fn forward(
        &mut self,
        weights: &mut Parameters,
        first: usize,
        trunk: &Trunk,
        outputs: &mut [f32],
    ) {
        outputs[..OUTPUTS].fill(0.0);
        for ((sums, units), kind) in trunk.regions.iter().zip(&mut self.units).zip(KINDS) {
            *units = *weights.get(first + BIASES + kind);
            for (output, unit) in (kind * UNITS..).zip(&mut units[..UNITS]) {
                *unit += dot(weights.get(first + WEIGHTS + output), sums) / DIVISOR as f32;
                *unit = unit.clamp(0.0, CEILING as f32);
                outputs[output] += *unit;
            }
            (0..CHANNELS).for_each(|at| outputs[BOARD + at] += sums[at] / BOARD_DIVISOR as f32);
        }
    }

    pub(super) fn backward(
        &self,
        weights: &mut Parameters,
        first: usize,
        trunk: &mut Trunk,
        by_outputs: &[f32],
    ) {
        for (region, (by_sums, kind)) in trunk.by_regions.iter_mut().zip(KINDS).enumerate() {
            (0..CHANNELS).for_each(|at| by_sums[at] = by_outputs[BOARD + at] / BOARD_DIVISOR as f32);
            for (unit, &value) in self.units[region][..UNITS].iter().enumerate() {
                if value > 0.0 && value < CEILING as f32 {
                    let output = kind * UNITS + unit;
                    let (row, scaled) = (first + WEIGHTS + output, by_outputs[output] / DIVISOR as f32);
                    weights.gradient(first + BIASES + kind)[unit] += by_outputs[output];
                    add_scaled(weights.gradient(row), &trunk.regions[region], scaled);
                    add_scaled(by_sums, weights.get(row), scaled);
                }
            }
        }
    }
}
