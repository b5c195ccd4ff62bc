//! The parts that make up each of the network's rows: how fast they learn, and where they start.

use kagetsu_eval::network::{MAX_WEIGHT, ONE, Row, layout};
use rand::{RngExt, rngs::StdRng};

use super::Parameters;
use crate::model::{
    parameters::{Builder, Pace},
    sharing::{self, Key},
};

/// A new second layer starts with its units on: a square that is off gets no gradient.
const STAR_BIAS: f32 = 0.2;

/// The weights, which go on from the `earlier` rows if there are any, and else are random.
pub(super) fn parameters(earlier: Option<&[Row]>, rng: &mut StdRng) -> Parameters {
    let mut builder = Builder::new(layout::LEN, f32::from(MAX_WEIGHT) / ONE as f32);
    for row in layout::HEADS.into_iter().flat_map(|head| head + layout::STAR_BIAS..head + layout::GATES) {
        builder.set_base(row, [STAR_BIAS; _]);
    }
    for (row, weights) in earlier.into_iter().flatten().enumerate() {
        builder.set_base(row, weights.0.map(|weight| f32::from(weight) / ONE as f32));
    }
    let noise = f32::from(earlier.is_none());
    let mut add = |row, key, rate, decay, spread: f32| {
        builder.add(row, key, Pace { rate, decay }, || noise * spread * rng.random_range(-1.0..1.0));
    };
    for (row, patterns, fives) in sharing::window_rows() {
        add(row, Key::Own(row), 0.4, 0.5, 0.0);
        add(row, patterns, 0.7, 0.02, 0.12);
        fives.into_iter().for_each(|key| add(row, key, 0.2, 0.02, 0.03));
    }
    (layout::THREATS..layout::HEADS[0]).for_each(|row| add(row, Key::Own(row), 1.0, 0.02, 0.1));
    for head in layout::HEADS {
        for row in head..head + layout::STAR_BIAS {
            add(row, Key::Own(row), 1.0, 0.02, spread(row - head));
        }
        for (row, halves) in sharing::pair_rows(head + layout::STAR_BIAS) {
            add(row, Key::Own(row), 0.5, 0.1, 0.0);
            halves.into_iter().for_each(|key| add(row, key, 1.0, 0.02, 0.1));
        }
        for (row, halves) in sharing::pair_rows(head + layout::GATES) {
            add(row, Key::Own(row), 1.0, 0.1, 0.0);
            add(row, Key::All(head + layout::GATES), 1.0, 0.02, 0.2);
            halves.into_iter().for_each(|key| add(row, key, 2.0, 0.02, 0.2));
        }
    }
    builder.finish()
}

/// How far from 0 the weights of a head's `row` start. Biases start at 0.
fn spread(row: usize) -> f32 {
    let layers = [
        (layout::REGION..layout::REGION_BIAS, 0.3),
        (layout::HIDDEN..layout::FLAGS[0], 0.15),
        (layout::OUTPUT..layout::OUTPUT_BIAS, 0.3),
        (layout::POLICY..layout::RINGS, 0.3),
        (layout::RINGS..layout::STAR_BIAS, 0.5),
    ];
    layers.into_iter().find(|(rows, _)| rows.contains(&row)).map_or(0.0, |(_, spread)| spread)
}
