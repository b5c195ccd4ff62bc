//! The network, layer for layer as `kagetsu_eval::network` runs it.

mod star;
mod start;
mod trunk;
mod value;

use std::sync::Arc;

use kagetsu_eval::{
    Weights, features,
    network::{CHANNELS, Network, ONE, Row, layout},
};
use kagetsu_rules::Position;
use rand::rngs::StdRng;
use star::Star;
use trunk::Trunk;
use value::Value;

use super::{Losses, Model, tables::LinearPolicy};
use crate::samples::Sample;

type Parameters = super::parameters::Parameters<CHANNELS>;
type Vector = [f32; CHANNELS];
const ZEROS: Vector = [0.0; CHANNELS];

#[derive(Clone)]
pub struct NetworkModel {
    pub(super) weights: Parameters,
    pub(super) linear: LinearPolicy,
    trunk: Trunk,
    star: Star,
}

impl NetworkModel {
    /// Goes on from `start` if that is a network and not `fresh`. Otherwise only the linear policy does.
    pub fn new(start: &Weights, fresh: bool, rng: &mut StdRng) -> NetworkModel {
        let (earlier, linear) = match start {
            Weights::Network(network) => ((!fresh).then(|| network.rows()), network.linear()),
            Weights::Tables(tables) => (None, &tables.policy),
        };
        NetworkModel {
            weights: start::parameters(earlier, rng),
            linear: LinearPolicy::new(linear),
            trunk: Trunk::new(),
            star: Star::default(),
        }
    }
}

impl Model for NetworkModel {
    fn visit(&mut self, position: &Position, sample: &Sample, learn: bool) -> Losses {
        let NetworkModel { weights, linear, trunk, star } = self;
        let (mut losses, head) = (Losses::default(), layout::HEADS[position.side().index()]);
        let best = linear.forward(position, sample.best);
        let regions = trunk.forward(weights, position);
        let pool = star.forward(weights, trunk, position, &linear.points, &mut linear.logits);
        let value = Value::forward(weights, head, regions, pool, features::threat_flags(position));
        let [score, draw, fall, rise] = value.logits;
        let [by_fall, by_rise] = losses.swings(score, [fall, rise], sample);
        let by_logits = [losses.value(score, sample), losses.draw(draw, sample), by_fall, by_rise];
        if let Some(best) = best {
            losses.policy(&mut linear.logits, best);
        }
        if learn {
            let (by_regions, by_pool) = value.backward(weights, by_logits);
            star.backward(weights, trunk, head, &by_pool, &linear.logits);
            trunk.backward(weights, &by_regions);
            linear.backward();
        }
        losses
    }

    fn step(&mut self, rate: f32) {
        self.weights.step(rate);
        self.linear.weights.step(rate);
    }

    fn export(&mut self) -> Weights {
        let rows = (0..layout::LEN)
            .map(|row| Row(self.weights.get(row).map(|weight| (weight * ONE as f32).round() as i16)));
        let network = Network::new(rows.collect(), self.linear.export());
        Weights::Network(Arc::new(network.expect("the weights are held within their limit")))
    }
}
