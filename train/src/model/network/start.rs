//! The parts that make up each of the network's rows: how fast they learn, and where they start.

use std::ops::Range;

use kagetsu_eval::network::{Architecture, MAX_WEIGHT, Network, ONE, star, trunk};
use kagetsu_rules::Color;
use rand::{RngExt, rngs::StdRng};

use super::plane::{Parameters, Vector};
use crate::model::{
    parameters::{Builder, Pace},
    sharing::{self, Key},
};

/// Squared units start with this bias: a square that is off gets no gradient.
const ON: f32 = 0.2;
/// In a network that grows, the new rows learn this many times as fast as those that it inherits.
const NEW_PACE: f32 = 3.0;

/// Rows of a head that start and learn alike.
#[derive(Clone)]
pub struct Block {
    pub(in crate::model) rows: Range<usize>,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    /// Each row stands alone, and starts within `spread` of `mean`.
    Plain {
        mean: f32,
        spread: f32,
    },
    /// A star's biases or gates, which share a part with the rows that agree in one colour.
    Biases,
    Gates,
}

impl Block {
    pub(super) fn random(rows: Range<usize>, spread: f32) -> Block {
        Block { rows, kind: Kind::Plain { mean: 0.0, spread } }
    }

    pub(super) fn zeros(rows: Range<usize>) -> Block {
        Block::random(rows, 0.0)
    }

    /// The biases of squared units.
    pub(super) fn switched_on(rows: Range<usize>) -> Block {
        Block { rows, kind: Kind::Plain { mean: ON, spread: 0.0 } }
    }

    /// The rows of a star that starts at `first`.
    pub(super) fn star(first: usize) -> [Block; 4] {
        [
            Block::zeros(first + star::POLICY..first + star::RINGS),
            Block::random(first + star::RINGS..first + star::BIASES, 0.5),
            Block { rows: first + star::BIASES..first + star::GATES, kind: Kind::Biases },
            Block { rows: first + star::GATES..first + star::LEN, kind: Kind::Gates },
        ]
    }
}

/// For each row of `architecture`, what it takes over from the `earlier` network: all of it, or else
/// its trunk and the `runs` of its head's rows.
pub(super) fn inherited(
    architecture: Architecture,
    earlier: &Network,
    runs: Vec<(Range<usize>, usize)>,
) -> Vec<Option<Vector>> {
    let runs =
        if earlier.architecture() == architecture { vec![(0..architecture.head_len(), 0)] } else { runs };
    let mut rows = vec![None; architecture.rows()];
    let mut copy = |from: usize, to: usize| {
        rows[to] = Some(earlier.rows()[from].0.map(|weight| f32::from(weight) / ONE as f32));
    };
    (0..trunk::LEN).for_each(|row| copy(row, row));
    for side in Color::ALL {
        for (from, to) in runs.iter().flat_map(|(run, start)| run.clone().zip(*start..)) {
            copy(earlier.architecture().head(side) + from, architecture.head(side) + to);
        }
    }
    rows
}

/// The weights of `architecture`, whose head has these `blocks`. Rows that are not `inherited` are random.
///
/// A plain row is read at every step, so it decays as a whole. The other rows are many, and most are
/// seldom read: they decay towards what they inherit, which is all that is left of the earlier games.
pub(super) fn parameters(
    architecture: Architecture,
    blocks: &[Block],
    inherited: &[Option<Vector>],
    rng: &mut StdRng,
) -> Parameters {
    let mut builder = Builder::new(architecture.rows(), f32::from(MAX_WEIGHT) / ONE as f32);
    let new_pace = if inherited[0].is_some() { NEW_PACE } else { 1.0 };
    let pace = |row: usize, rate: f32, decay| Pace {
        rate: if inherited[row].is_some() { rate } else { rate * new_pace },
        decay,
    };
    let mut shared = Vec::new();
    for (row, patterns, fives) in sharing::window_rows() {
        shared.extend([(row, Key::Own(row), 0.4, 0.5, 0.0), (row, patterns, 0.7, 0.02, 0.12)]);
        shared.extend(fives.map(|key| (row, key, 0.2, 0.02, 0.03)));
    }
    shared.extend((trunk::THREATS..trunk::LEN).map(|row| (row, Key::Own(row), 1.0, 0.02, 0.1)));
    for (head, block) in
        Color::ALL.iter().flat_map(|&side| blocks.iter().map(move |block| (architecture.head(side), block)))
    {
        let first = head + block.rows.start;
        match block.kind {
            Kind::Plain { mean, spread } => {
                for (row, earlier) in (first..).zip(&inherited[first..head + block.rows.end]) {
                    let mut random = || mean + spread * rng.random_range(-1.0..1.0);
                    let initial = |at: usize| earlier.map_or_else(&mut random, |weights| weights[at]);
                    builder.add(row, Key::Own(row), pace(row, 1.0, 0.02), initial);
                }
            }
            Kind::Biases => {
                for (row, halves) in sharing::pair_rows(first) {
                    builder.set_base(row, [ON; _]);
                    shared.push((row, Key::Own(row), 0.5, 0.1, 0.0));
                    shared.extend(halves.map(|key| (row, key, 1.0, 0.02, 0.1)));
                }
            }
            Kind::Gates => {
                for (row, halves) in sharing::pair_rows(first) {
                    shared.extend([
                        (row, Key::Own(row), 1.0, 0.1, 0.0),
                        (row, Key::All(first), 1.0, 0.02, 0.2),
                    ]);
                    shared.extend(halves.map(|key| (row, key, 2.0, 0.02, 0.2)));
                }
            }
        }
    }
    for (row, key, rate, decay, spread) in shared {
        inherited[row].into_iter().for_each(|weights| builder.set_base(row, weights));
        let spread: f32 = if inherited[row].is_some() { 0.0 } else { spread };
        builder.add(row, key, pace(row, rate, decay), |_| spread * rng.random_range(-1.0..1.0));
    }
    builder.finish()
}
