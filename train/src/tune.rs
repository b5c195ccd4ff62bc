//! Tunes the search by simultaneous perturbation (SPSA).
//!
//! Each pair of games sets every parameter a step up for one player and a step down for the other,
//! at random. All parameters then move a little towards the winner's.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Mutex,
};

use anyhow::{Context, Result};
use kagetsu_engine::tuning::{self, PARAMETERS};
use kagetsu_rules::Color;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{
    Setting,
    games::{Appender, Record},
    jobs, selfplay, store,
};

const STATE: &str = "parameters.txt";
/// The line of the state that counts the pairs played.
const PAIRS: &str = "pairs";
/// The pairs between two saves of the state.
const SAVE_EVERY: u64 = 50;

#[derive(Debug, clap::Args)]
#[group(id = "tune")]
pub struct Options {
    /// The folder for the parameters and the games, outside the checkout
    folder: PathBuf,
    /// The weights that both sides play with
    #[arg(long, value_name = "WEIGHTS", default_value = "shipped")]
    weights: String,
    /// Stop after this many pairs of games in all
    #[arg(long, default_value_t = 10_000)]
    pairs: u64,
    /// Nodes a move; evaluations count as nodes too, by the time they take
    #[arg(long, default_value_t = 20_000)]
    nodes: u64,
    /// The share of its step that a parameter moves for each game won
    #[arg(long, default_value_t = 0.008)]
    pace: f64,
    /// Tune only these parameters
    #[arg(long, value_name = "NAME,..", value_delimiter = ',')]
    only: Vec<String>,
    /// Multiply the steps by this, so that fewer games tell
    #[arg(long, default_value_t = 1.0)]
    stride: f64,
}

impl Options {
    /// Each parameter's step, in the order of [`PARAMETERS`].
    fn steps(&self) -> Result<Vec<f64>> {
        let only = self.only.iter().map(|name| place(name)).collect::<Result<Vec<_>>>()?;
        let wanted = |place: usize| f64::from(only.is_empty() || only.contains(&place));
        Ok(PARAMETERS
            .iter()
            .enumerate()
            .map(|(at, one)| wanted(at) * self.stride * f64::from(one.step))
            .collect())
    }
}

fn place(name: &str) -> Result<usize> {
    let place = PARAMETERS.iter().position(|parameter| parameter.name == name);
    place.with_context(|| format!("no parameter is called {name:?}"))
}

struct State {
    pairs: u64,
    /// In the order of [`PARAMETERS`].
    values: Vec<f64>,
}

impl State {
    /// The state in `path`, or the release's values where it has none.
    fn read(path: &Path) -> Result<State> {
        let values = PARAMETERS.iter().map(|parameter| parameter.value.into()).collect();
        let mut state = State { pairs: 0, values };
        let text = if path.exists() { fs::read_to_string(path)? } else { String::new() };
        for line in text.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim().is_empty()) {
            let (name, value) =
                line.split_once('=').with_context(|| format!("{line:?} is not NAME = VALUE"))?;
            let value = value.trim().parse().ok().filter(|value: &f64| value.is_finite());
            let (name, value) = (name.trim(), value.with_context(|| format!("{line:?} has no number"))?);
            if name == PAIRS {
                state.pairs = value as u64;
            } else {
                state.values[place(name)?] = value;
            }
        }
        Ok(state)
    }

    fn text(&self) -> String {
        let lines =
            PARAMETERS.iter().zip(&self.values).map(|(one, value)| format!("{} = {value:.2}\n", one.name));
        std::iter::once(format!("{PAIRS} = {}\n", self.pairs)).chain(lines).collect()
    }

    /// The values, moved by `sign` times `steps`.
    fn player(&self, steps: &[f64], sign: f64) -> Vec<i32> {
        self.values.iter().zip(steps).map(|(value, step)| (value + sign * step).round() as i32).collect()
    }
}

pub fn run(setting: Setting, options: &Options) -> Result<()> {
    let (steps, weights) = (options.steps()?, store::weights(&options.weights, setting)?);
    fs::create_dir_all(&options.folder)
        .with_context(|| format!("cannot make {}", options.folder.display()))?;
    let (path, player) = (options.folder.join(STATE), store::fingerprint(&weights.to_bytes(setting.rule)));
    let mut games = Appender::open(&options.folder.join(format!("games-{player}.txt")), setting, &player)?;
    let state = State::read(&path).with_context(|| path.display().to_string())?;
    let due = (state.pairs..options.pairs).collect();
    let state = Mutex::new(state);
    let lock = || state.lock().expect("no game has panicked");

    let worker = || {
        let (mut engines, steps) = ([jobs::engine(&weights), jobs::engine(&weights)], &steps);
        move |number: u64| {
            let mut rng = StdRng::seed_from_u64(!setting.seed.rotate_left(32) ^ number);
            let steps: Vec<f64> = steps.iter().map(|&step| if rng.random() { step } else { -step }).collect();
            let players = [1.0, -1.0].map(|sign| lock().player(&steps, sign));
            let opening = selfplay::opening(setting, &mut engines[0], number);
            let records = [0, 1].map(|black| {
                let prepare = |side: Color| tuning::set(&players[black ^ side.index()]);
                let record =
                    selfplay::play_out(opening.clone(), &mut engines, options.nodes, prepare, |_, _| None);
                Record { number: 2 * number + black as u64, ..record }
            });
            (steps, records)
        }
    };
    jobs::run(setting, "pairs", due, worker, |(steps, records): (Vec<f64>, [Record; 2])| {
        records.iter().try_for_each(|record| games.add(record))?;
        let lead = f64::from(records[0].half_points) - f64::from(records[1].half_points);
        let mut state = lock();
        state.values.iter_mut().zip(steps).for_each(|(value, step)| *value += options.pace * lead * step);
        state.pairs += 1;
        if state.pairs.is_multiple_of(SAVE_EVERY) || state.pairs == options.pairs {
            store::write_whole(&path, state.text().as_bytes())?;
        }
        Ok(())
    })?;
    print!("{}", lock().text());
    Ok(())
}
