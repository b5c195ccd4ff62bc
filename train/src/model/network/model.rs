//! A whole network: the trunk, a head and the linear policy.

use std::sync::Arc;

use kagetsu_eval::{
    Weights,
    network::{CHANNELS, Network, ONE, Row},
};
use kagetsu_rules::{Color, Position};
use rand::rngs::StdRng;

use super::{
    head::Head,
    plane::{Parameters, ZEROS},
    start,
    trunk::Trunk,
    units::Layer,
};
use crate::{
    model::{DeadUnits, Losses, Model, tables::LinearPolicy, vectors::add_scaled},
    samples::Sample,
};

/// A unit is dead if it is on in less than this share of positions.
const DEAD: f32 = 0.002;
/// A unit with new weights is drawn again until it is on in this share, at most so many times.
const AWAKE: f32 = 0.2;
const DRAWS: usize = 20;

/// A network in floating point, with the head `H`.
#[derive(Clone)]
pub struct NetworkModel<H> {
    pub(in crate::model) weights: Parameters,
    linear: LinearPolicy,
    trunk: Trunk,
    head: H,
}

impl<H: Head> NetworkModel<H> {
    /// Goes on from `start` if that is a network and not `fresh`. Otherwise only the linear policy does.
    pub fn new(start: &Weights, fresh: bool, rng: &mut StdRng) -> Self {
        let (earlier, linear) = match start {
            Weights::Network(network) => ((!fresh).then_some(network), network.linear()),
            Weights::Tables(tables) => (None, &tables.policy),
        };
        let inherited = match earlier {
            Some(earlier) => start::inherited(H::ARCHITECTURE, earlier, H::inherits(earlier.architecture())),
            None => vec![None; H::ARCHITECTURE.rows()],
        };
        NetworkModel {
            weights: start::parameters(H::ARCHITECTURE, &H::blocks(), &inherited, rng),
            linear: LinearPolicy::new(linear),
            trunk: Trunk::new(),
            head: H::default(),
        }
    }

    /// For the trunk and each layer of the head, each unit's share of those `positions` with `side` to
    /// move in which it is on. It is `None` if there is no such position.
    fn shares(&mut self, side: Color, positions: &[Position]) -> Option<Vec<[f32; CHANNELS]>> {
        let positions: Vec<&Position> = positions.iter().filter(|position| position.side() == side).collect();
        let mut shares = vec![ZEROS; 1 + H::layers().len()];
        for position in &positions {
            self.trunk.forward(&mut self.weights, position);
            self.head.forward(&mut self.weights, &self.trunk, position, (&[], &mut []));
            let mut trunk = ZEROS;
            self.trunk.regions.iter().for_each(|sums| add_scaled(&mut trunk, sums, 1.0));
            for (shares, activity) in shares.iter_mut().zip([trunk].into_iter().chain(self.head.activity())) {
                add_scaled(
                    shares,
                    &activity.map(|output| f32::from(output > 0.0)),
                    1.0 / positions.len() as f32,
                );
            }
        }
        (!positions.is_empty()).then_some(shares)
    }
}

impl<H: Head> Model for NetworkModel<H> {
    fn visit(&mut self, position: &Position, sample: &Sample, learn: bool) -> Losses {
        let NetworkModel { weights, linear, trunk, head } = self;
        let mut losses = Losses::default();
        let best = linear.forward(position, sample.best);
        trunk.forward(weights, position);
        let [score, draw, fall, rise] =
            head.forward(weights, trunk, position, (&linear.points, &mut linear.logits));
        let [by_fall, by_rise] = losses.swings(score, [fall, rise], sample);
        let by_logits = [losses.value(score, sample), losses.draw(draw, sample), by_fall, by_rise];
        if let Some(best) = best {
            losses.policy(&mut linear.logits, best);
        }
        if learn {
            head.backward(weights, trunk, by_logits, &linear.logits);
            trunk.backward(weights);
            linear.backward();
        }
        losses
    }

    fn step(&mut self, rate: f32) {
        self.weights.step(rate);
        self.linear.weights.step(rate);
    }

    fn dead_units(&mut self, side: Color, positions: &[Position]) -> Vec<DeadUnits> {
        let layers = [Layer::channels("trunk")].into_iter().chain(H::layers());
        let count = |(Layer { name, units, .. }, shares): (Layer, [f32; CHANNELS])| DeadUnits {
            layer: name,
            dead: shares[..units].iter().filter(|&&share| share < DEAD).count(),
            units,
        };
        layers.zip(self.shares(side, positions).unwrap_or_default()).map(count).collect()
    }

    fn revive(&mut self, positions: &[Position], rng: &mut StdRng) {
        for side in Color::ALL {
            let Some(mut shares) = self.shares(side, positions) else { continue };
            // From the lowest layer up, since a unit's inputs decide whether it is on.
            for (at, layer) in (1..).zip(H::layers()) {
                let Some(wiring) = layer.wiring else { continue };
                let mut asleep: Vec<usize> =
                    (0..layer.units).filter(|&unit| shares[at][unit] < DEAD).collect();
                for _ in 0..DRAWS {
                    if asleep.is_empty() {
                        break;
                    }
                    let head = H::ARCHITECTURE.head(side);
                    asleep.iter().for_each(|&unit| wiring.redraw(&mut self.weights, head, unit, rng));
                    shares = self.shares(side, positions).expect("the positions are the same");
                    asleep.retain(|&unit| shares[at][unit] < AWAKE);
                }
            }
        }
    }

    fn export(&mut self) -> Weights {
        let rows = (0..H::ARCHITECTURE.rows())
            .map(|row| Row(self.weights.get(row).map(|weight| (weight * ONE as f32).round() as i16)));
        let network = Network::new(H::ARCHITECTURE, rows.collect(), self.linear.export());
        Weights::Network(Arc::new(network.expect("the weights are held within their limit")))
    }
}
