//! Fits a model to games, by stochastic gradient descent.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use kagetsu_arena::progress_bar;
use kagetsu_eval::{
    Weights,
    network::{Architecture, Network},
};
use kagetsu_rules::{Color, Position};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::{
    Setting,
    games::{self, Record},
    model::{Losses, Model, NetworkModel, Star32, Star32x2, TableModel},
    samples::{self, Sample},
};

const BATCH: usize = 2048;
/// The samples of one game that are visited in a row.
const GROUP: usize = 4;
/// One game in this many is held out, to measure the fit.
const HELD_OUT: u64 = 40;
/// The learning rate rises over this share of the steps, then falls in a line to 0.
const WARM_UP: f32 = 0.02;
/// The positions in which units are tested for being dead.
const SURVEYED: usize = 3000;
/// Dead units get new weights after each of these sixteenths of the steps, while there is time to learn.
const REVIVALS: [usize; 4] = [0, 2, 5, 9];

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Kind {
    Tables,
    Network,
}

#[derive(Clone, Debug, clap::Args)]
#[group(id = "fit")]
pub struct Options {
    /// What to fit [default: a network for Renju on 15x15, else tables]
    #[arg(long)]
    model: Option<Kind>,
    /// The network's architecture [default: that of the weights to start from, or else of the shipped ones]
    #[arg(long, value_parser = architectures())]
    architecture: Option<Architecture>,
    /// Also give the losses on this file of games, which is not learnt from
    #[arg(long, value_name = "GAMES")]
    pub test: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, default_value_t = 1)]
    epochs: usize,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.002, value_parser = crate::setting::positive::<f32>)]
    rate: f32,
    /// Start a network from random weights even if the player is a network
    #[arg(long)]
    fresh: bool,
}

fn architectures() -> impl TypedValueParser<Value = Architecture> {
    let named = |name: String| Architecture::ALL.into_iter().find(|known| known.name() == name);
    PossibleValuesParser::new(Architecture::ALL.map(Architecture::name))
        .map(move |name| named(name).expect("it is listed"))
}

pub fn fit(setting: Setting, options: &Options, start: &Weights, games: &[Record]) -> Result<Weights> {
    let rng = &mut StdRng::seed_from_u64(setting.seed);
    let fits = Network::fits(setting.rule, setting.size);
    let wants_network = options.model == Some(Kind::Network) || options.architecture.is_some();
    ensure!(fits || !wants_network, "a network plays only Renju on 15x15");
    let wants_tables = options.model == Some(Kind::Tables);
    ensure!(!wants_tables || !wants_network, "tables have no --architecture");
    let of = |weights: &Weights| match weights {
        Weights::Network(network) => Some(network.architecture()),
        Weights::Tables(_) => None,
    };
    let architecture =
        options.architecture.or(of(start)).or_else(|| of(&Weights::embedded(setting.rule, setting.size)));
    let mut model: Box<dyn Model> = match architecture.filter(|_| !wants_tables) {
        None => Box::new(TableModel::new(start, setting.rule)),
        Some(Architecture::Star32) => Box::new(NetworkModel::<Star32>::new(start, options.fresh, rng)),
        Some(Architecture::Star32x2) => Box::new(NetworkModel::<Star32x2>::new(start, options.fresh, rng)),
    };
    descend(&mut *model, setting, options, games)?;
    Ok(model.export())
}

/// The games that samples point into, and a position to set them up on.
struct Examples<'a> {
    games: &'a [Record],
    position: Position,
}

impl<'a> Examples<'a> {
    fn new(setting: Setting, games: &'a [Record]) -> Examples<'a> {
        Examples { games, position: Position::new(setting.rule, setting.size) }
    }

    fn position(&mut self, sample: &Sample) -> &Position {
        samples::set_up(&mut self.position, &self.games[sample.game as usize].moves[..sample.ply.into()]);
        &self.position
    }

    /// Adds the losses on `samples` to those of each side to move.
    fn visit(&mut self, model: &mut dyn Model, samples: &[Sample], learn: bool, losses: &mut [Losses; 2]) {
        for sample in samples {
            let position = self.position(sample);
            losses[position.side().index()] += model.visit(position, sample, learn);
        }
    }

    fn report(&mut self, name: &str, model: &mut dyn Model, samples: &[Sample]) -> String {
        let mut losses = Default::default();
        self.visit(model, samples, false, &mut losses);
        format!("{name:>15} Black {}, White {}", losses[0], losses[1])
    }
}

/// `samples`, which are in the order of their games, in a random order of small groups from one game
/// each. A group shares its first moves and most of its rows of weights, which saves time.
fn shuffled(samples: &mut [Sample], rng: &mut StdRng) -> Vec<Sample> {
    let mut groups: Vec<&mut [Sample]> = Vec::new();
    for game in samples.chunk_by_mut(|a, b| a.game == b.game) {
        game.shuffle(rng);
        groups.extend(game.chunks_mut(GROUP));
    }
    groups.iter_mut().for_each(|group| group.sort_unstable_by_key(|sample| sample.ply));
    groups.shuffle(rng);
    groups.into_iter().flatten().map(|sample| *sample).collect()
}

fn descend(model: &mut dyn Model, setting: Setting, options: &Options, games: &[Record]) -> Result<()> {
    // The samples and their order do not depend on the model, so that models can be compared.
    let [order_rng, test_rng, unit_rng] =
        &mut [1, 2, 3].map(|stream| StdRng::seed_from_u64(setting.seed ^ stream << 32));
    let test_games = games::read_all(options.test.as_slice(), setting)?;
    let test = samples::collect(setting, &test_games, test_rng);
    let (held_out, mut training): (Vec<Sample>, Vec<Sample>) = samples::collect(setting, games, order_rng)
        .into_iter()
        .partition(|sample| games[sample.game as usize].number % HELD_OUT == HELD_OUT - 1);
    ensure!(!training.is_empty(), "the games hold no position to learn from");
    eprintln!(
        "{} games: {} positions to learn from, {} held out",
        games.len(),
        training.len(),
        held_out.len()
    );

    let mut examples = Examples::new(setting, games);
    let surveyed = training.iter().step_by(training.len().div_ceil(SURVEYED));
    let surveyed: Vec<Position> = surveyed.map(|sample| examples.position(sample).clone()).collect();
    let report = |model: &mut dyn Model| {
        eprintln!("{}", Examples::new(setting, games).report("held out", model, &held_out));
        if options.test.is_some() {
            eprintln!("{}", Examples::new(setting, &test_games).report("test", model, &test));
        }
        for side in Color::ALL {
            let layers: Vec<String> =
                model.dead_units(side, &surveyed).iter().map(ToString::to_string).collect();
            if !layers.is_empty() {
                eprintln!("{:>15} {}: {}", "dead units", side.name(), layers.join(", "));
            }
        }
    };
    eprintln!("at the start:");
    report(model);

    let steps = options.epochs * training.len().div_ceil(BATCH);
    let bar = progress_bar(steps as u64, "batches");
    for epoch in 1..=options.epochs {
        let mut seen = Default::default();
        for batch in shuffled(&mut training, order_rng).chunks(BATCH) {
            let step = bar.position() as usize;
            if REVIVALS.iter().any(|sixteenths| steps * sixteenths / 16 == step) {
                model.revive(&surveyed, unit_rng);
            }
            examples.visit(model, batch, true, &mut seen);
            let done = (step + 1) as f32 / (steps + 1) as f32;
            model.step(options.rate * (done / WARM_UP).min(1.0 - done));
            bar.inc(1);
        }
        bar.suspend(|| {
            eprintln!("epoch {epoch}: learnt Black {}, White {}", seen[0], seen[1]);
            report(model);
        });
    }
    Ok(())
}
