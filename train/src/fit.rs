//! Fits a model to games, by stochastic gradient descent.

use anyhow::{Result, ensure};
use kagetsu_eval::{Weights, network::Network};
use kagetsu_rules::Position;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use crate::{
    Setting,
    games::Record,
    jobs,
    model::{Losses, Model, NetworkModel, TableModel},
    samples::{self, Sample},
};

const BATCH: usize = 2048;
/// The samples of one game that are visited in a row.
const GROUP: usize = 4;
/// One game in this many is held out, to measure the fit.
const HELD_OUT: u64 = 40;
/// The learning rate rises over this share of the steps, then falls in a line to 0.
const WARM_UP: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Kind {
    Tables,
    Network,
}

#[derive(Clone, Copy, Debug, clap::Args)]
#[group(id = "fit")]
pub struct Options {
    /// What to fit [default: a network for Renju on 15x15, else tables]
    #[arg(long)]
    model: Option<Kind>,
    /// Passes over the games
    #[arg(long, default_value_t = 1)]
    epochs: usize,
    /// The highest learning rate
    #[arg(long, default_value_t = 0.002, value_parser = crate::positive::<f32>)]
    rate: f32,
    /// Start a network from random weights even if the player is a network
    #[arg(long)]
    fresh: bool,
}

pub fn fit(setting: Setting, options: &Options, start: &Weights, games: &[Record]) -> Result<Weights> {
    let mut rng = StdRng::seed_from_u64(setting.seed);
    let fits = Network::fits(setting.rule, setting.size);
    ensure!(fits || options.model != Some(Kind::Network), "a network plays only Renju on 15x15");
    if fits && options.model != Some(Kind::Tables) {
        descend(NetworkModel::new(start, options.fresh, &mut rng), setting, options, games, &mut rng)
    } else {
        descend(TableModel::new(start, setting.rule), setting, options, games, &mut rng)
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

fn descend(
    mut model: impl Model,
    setting: Setting,
    options: &Options,
    games: &[Record],
    rng: &mut StdRng,
) -> Result<Weights> {
    let (held_out, mut training): (Vec<Sample>, Vec<Sample>) = samples::collect(setting, games, rng)
        .into_iter()
        .partition(|sample| games[sample.game as usize].number % HELD_OUT == HELD_OUT - 1);
    ensure!(!training.is_empty(), "the games hold no position to learn from");
    eprintln!(
        "{} games: {} positions to learn from, {} held out",
        games.len(),
        training.len(),
        held_out.len()
    );

    let mut position = Position::new(setting.rule, setting.size);
    let mut visit = |model: &mut dyn Model, samples: &[Sample], learn: bool, losses: &mut [Losses; 2]| {
        for sample in samples {
            samples::set_up(&mut position, &games[sample.game as usize].moves[..sample.ply.into()]);
            losses[position.side().index()] += model.visit(&position, sample, learn);
        }
    };
    let steps = options.epochs * training.len().div_ceil(BATCH);
    let bar = jobs::progress(steps, "batches");
    for epoch in 1..=options.epochs {
        let order = shuffled(&mut training, rng);
        let (mut seen, mut unseen) = Default::default();
        for batch in order.chunks(BATCH) {
            visit(&mut model, batch, true, &mut seen);
            let done = (bar.position() + 1) as f32 / (steps + 1) as f32;
            model.step(options.rate * (done / WARM_UP).min(1.0 - done));
            bar.inc(1);
        }
        visit(&mut model, &held_out, false, &mut unseen);
        bar.suspend(|| {
            eprintln!("epoch {epoch}: learnt Black {}, White {}", seen[0], seen[1]);
            eprintln!("       held out Black {}, White {}", unseen[0], unseen[1]);
        });
    }
    Ok(model.export())
}
