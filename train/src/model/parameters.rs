//! Rows of weights, each a fixed base plus a sum of learned parts, under Adam.
//!
//! Parts are shared between rows, so a rare row learns from its common relatives. A batch pays only
//! for the rows that it reads.

use std::{collections::HashMap, hash::Hash};

use super::{
    rows::Rows,
    vectors::{add_scaled, clip},
};

const MOMENTUM: f32 = 0.9;
const SECOND_MOMENTUM: f32 = 0.995;

/// How one part learns.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// Multiplies the learning rate.
    pub(super) rate: f32,
    /// The share of itself that the part loses at each step, for each unit of its learning rate.
    pub(super) decay: f32,
}

#[derive(Clone)]
struct Part<const W: usize> {
    value: [f32; W],
    gradient: [f32; W],
    mean: [f32; W],
    square: [f32; W],
    /// How much of `mean` and of `square` is still the 0 that they started from.
    unfilled: [f32; 2],
    pace: Pace,
    due: bool,
}

/// Collects rows, and the parts that they name by keys of type `K`.
pub(super) struct Builder<K, const W: usize> {
    numbers: HashMap<K, u32>,
    parameters: Parameters<W>,
}

impl<K: Hash + Eq, const W: usize> Builder<K, W> {
    /// `rows` rows of zeros, which can grow to `limit` either way.
    pub(super) fn new(rows: usize, limit: f32) -> Self {
        let zeros = || Rows::zeros(rows);
        let parameters = Parameters {
            bases: zeros(),
            values: zeros(),
            gradients: zeros(),
            makeup: vec![Vec::new(); rows],
            current: vec![false; rows],
            read: Vec::new(),
            parts: Vec::new(),
            limit,
        };
        Builder { numbers: HashMap::new(), parameters }
    }

    pub(super) fn set_base(&mut self, row: usize, base: [f32; W]) {
        self.parameters.bases[row] = base;
    }

    /// Adds the part called `key` to `row`. A new part's numbers come from `initial`, by their column.
    pub(super) fn add(&mut self, row: usize, key: K, pace: Pace, initial: impl FnMut(usize) -> f32) {
        let parts = &mut self.parameters.parts;
        let number = *self.numbers.entry(key).or_insert_with(|| {
            let (value, zeros) = (std::array::from_fn(initial), [0.0; W]);
            parts.push(Part {
                value,
                gradient: zeros,
                mean: zeros,
                square: zeros,
                unfilled: [1.0; 2],
                pace,
                due: false,
            });
            parts.len() as u32 - 1
        });
        self.parameters.makeup[row].push(number);
    }

    pub(super) fn finish(self) -> Parameters<W> {
        self.parameters
    }
}

#[derive(Clone)]
pub struct Parameters<const W: usize> {
    bases: Rows<W>,
    values: Rows<W>,
    gradients: Rows<W>,
    makeup: Vec<Vec<u32>>,
    /// Whether a row's value has been summed since the last step; `read` lists those rows.
    current: Vec<bool>,
    read: Vec<usize>,
    parts: Vec<Part<W>>,
    limit: f32,
}

impl<const W: usize> Parameters<W> {
    #[inline(always)]
    pub(super) fn get(&mut self, row: usize) -> &[f32; W] {
        if !self.current[row] {
            self.sum_parts(row);
        }
        &self.values[row]
    }

    /// The gradient of a row that this batch has read.
    #[inline(always)]
    pub(super) fn gradient(&mut self, row: usize) -> &mut [f32; W] {
        debug_assert!(self.current[row]);
        &mut self.gradients[row]
    }

    /// Sets one weight of a row that is a single part, and forgets its past gradients' direction.
    pub(super) fn set(&mut self, row: usize, column: usize, value: f32) {
        let &[part] = &self.makeup[row][..] else { panic!("row {row} is not one part") };
        let part = &mut self.parts[part as usize];
        (part.value[column], part.mean[column], self.values[row][column]) = (value, 0.0, value);
    }

    #[inline(never)]
    fn sum_parts(&mut self, row: usize) {
        let mut sum = self.bases[row];
        for &part in &self.makeup[row] {
            add_scaled(&mut sum, &self.parts[part as usize].value, 1.0);
        }
        clip(&mut sum, -self.limit, self.limit);
        (self.values[row], self.current[row]) = (sum, true);
        self.read.push(row);
    }

    /// Hands the rows' gradients to their parts, and returns those parts.
    #[inline(always)]
    fn distribute(&mut self) -> Vec<u32> {
        let mut due = Vec::new();
        for row in self.read.drain(..) {
            let gradient = std::mem::replace(&mut self.gradients[row], [0.0; W]);
            self.current[row] = false;
            for &number in &self.makeup[row] {
                let part = &mut self.parts[number as usize];
                add_scaled(&mut part.gradient, &gradient, 1.0);
                if !std::mem::replace(&mut part.due, true) {
                    due.push(number);
                }
            }
        }
        due
    }

    #[inline(always)]
    pub(super) fn step(&mut self, rate: f32) {
        // Moments start at 0, and a unit that is never on would leave them to decay into slow denormals.
        const FLOOR: f32 = 1e-12;
        for number in self.distribute() {
            let part = &mut self.parts[number as usize];
            let Part { mut value, gradient, mut mean, mut square, unfilled, pace, .. } = *part;
            // Held off 0 for the same reason.
            let unfilled = [unfilled[0] * MOMENTUM + FLOOR, unfilled[1] * SECOND_MOMENTUM + FLOOR];
            let unbiased = (1.0 - unfilled[1]).sqrt() / (1.0 - unfilled[0]);
            let (rate, limit) = (rate * pace.rate, self.limit);
            for at in 0..W {
                let gradient = gradient[at] + FLOOR;
                mean[at] += (1.0 - MOMENTUM) * (gradient - mean[at]);
                square[at] += (1.0 - SECOND_MOMENTUM) * (gradient * gradient - square[at]);
                value[at] -=
                    rate * (unbiased * mean[at] / (square[at].sqrt() + 1e-4) + pace.decay * value[at]);
            }
            clip(&mut value, -limit, limit);
            *part = Part { value, gradient: [0.0; W], mean, square, unfilled, pace, due: false };
        }
    }

    /// Moves the parts of the rows in `rows` by `distance` along the batch's gradient, and returns the
    /// change of loss that the gradient predicts.
    #[cfg(test)]
    pub(super) fn nudge(&mut self, rows: std::ops::Range<usize>, distance: f32) -> f64 {
        let mut due = self.distribute();
        let wanted: std::collections::HashSet<u32> = self.makeup[rows].iter().flatten().copied().collect();
        due.retain(|number| wanted.contains(number));
        let length = due
            .iter()
            .flat_map(|&number| self.parts[number as usize].gradient)
            .map(|g| g * g)
            .sum::<f32>()
            .sqrt();
        for number in due {
            let part = &mut self.parts[number as usize];
            add_scaled(&mut part.value, &part.gradient, distance / length);
        }
        f64::from(length * distance)
    }
}
