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
use kagetsu_arena::Pentanomial;
use kagetsu_engine::tuning::{self, PARAMETERS};
use kagetsu_eval::Weights;
use kagetsu_rules::Color;
use rand::RngExt;

use super::state::State;
use crate::{
    Setting, duel,
    games::{self, Record},
    jobs, selfplay, store,
};

const STATE: &str = "parameters.txt";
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
    #[arg(long, default_value_t = 0.008, value_parser = crate::setting::positive::<f64>)]
    pace: f64,
    /// Tune only these parameters
    #[arg(long, value_name = "NAME,..", value_delimiter = ',')]
    only: Vec<String>,
    /// Multiply the steps by this, so that fewer games tell
    #[arg(long, default_value_t = 1.0, value_parser = crate::setting::positive::<f64>)]
    stride: f64,
}

impl Options {
    /// Each parameter's step, in the order of [`PARAMETERS`].
    fn steps(&self, state: &State) -> Result<Vec<f64>> {
        let only = self.only.iter().map(|name| state.place(name)).collect::<Result<Vec<_>>>()?;
        let wanted = |place: usize| f64::from(only.is_empty() || only.contains(&place));
        Ok(PARAMETERS
            .iter()
            .enumerate()
            .map(|(at, one)| wanted(at) * self.stride * f64::from(one.step))
            .collect())
    }
}

fn released() -> State {
    State {
        pairs: 0,
        values: PARAMETERS.iter().map(|parameter| (parameter.name, parameter.value.into())).collect(),
    }
}

/// The state in `path`, or the release's values where it has none.
fn read_state(path: &Path) -> Result<State> {
    let mut state = released();
    if path.exists() {
        state.read(&fs::read_to_string(path)?)?;
    }
    Ok(state)
}

/// The results of the first player, who has the parameters in the file at `path`, against the second, who
/// has the release's.
pub fn duel(
    setting: Setting,
    options: &duel::Options,
    players: &[Weights; 2],
    path: &Path,
) -> Result<Pentanomial> {
    let read = || -> Result<State> {
        let mut state = released();
        state.read(&fs::read_to_string(path)?)?;
        Ok(state)
    };
    let states = [read().with_context(|| path.display().to_string())?, released()];
    let values = states.map(|state| state.player(&[0.0; PARAMETERS.len()], 0.0));
    duel::play_prepared(setting, options, players, |player| tuning::set(&values[player]))
}

pub fn run(setting: Setting, options: &Options) -> Result<State> {
    let path = options.folder.join(STATE);
    let state = read_state(&path).with_context(|| path.display().to_string())?;
    let (steps, weights) = (options.steps(&state)?, store::weights(&options.weights, setting)?);
    fs::create_dir_all(&options.folder)
        .with_context(|| format!("cannot make {}", options.folder.display()))?;
    let player = store::fingerprint(&weights.to_bytes(setting.rule));
    let mut journal =
        games::append_to(&options.folder.join(format!("games-{player}.txt")), setting, &player)?;
    let due = (state.pairs..options.pairs).collect();
    let state = Mutex::new(state);
    let lock = || state.lock().expect("no game has panicked");

    let worker = || {
        let (mut engines, steps) = ([jobs::engine(&weights), jobs::engine(&weights)], &steps);
        move |number: u64| {
            let mut rng = selfplay::luck(setting, number);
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
        records.iter().try_for_each(|record| journal.append(record))?;
        let lead = f64::from(records[0].half_points) - f64::from(records[1].half_points);
        let mut state = lock();
        state
            .values
            .iter_mut()
            .zip(steps)
            .for_each(|((_, value), step)| *value += options.pace * lead * step);
        state.pairs += 1;
        if state.pairs.is_multiple_of(SAVE_EVERY) || state.pairs == options.pairs {
            store::write_whole(&path, state.to_string().as_bytes())?;
        }
        Ok(())
    })?;
    Ok(lock().clone())
}
