//! Measuring a machine's speed.

use std::{hint::black_box, time::Duration};

use kagetsu_engine::{Instant, Request};
use kagetsu_eval::{Evaluator, Weights, network::Kernel};
use kagetsu_rules::{Game, Rule, Size};
use serde::Serialize;

use crate::{Error, Limits, Position, Stop, json};

const POSITIONS: &str = include_str!("../bench-positions/renju.txt");
const DEPTH: u32 = 18;
/// How long moves are made and undone for, over all the positions.
const MAKING_TIME: Duration = Duration::from_millis(500);

/// What [`run`] is asked for. With the default, the node count is the same on every machine.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BenchOptions {
    /// Renju positions on 15x15, in place of the built-in ones.
    pub positions: Option<Vec<Position>>,
    /// The limits of each search. With none set, depth 18.
    pub limits: Limits,
    /// The threads to search with. With 1 or less, the caller's.
    pub threads: usize,
    /// The evaluation to measure.
    pub evaluation: Evaluation,
}

/// A way to evaluate positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// What the engine plays with: the network, on the fastest instructions here.
    #[default]
    Best,
    /// The network on AVX2.
    Avx2,
    /// The network in plain code.
    Scalar,
    /// The pattern tables, which play on other board sizes.
    Tables,
}

impl Evaluation {
    fn weights(self) -> Result<Weights, Error> {
        let on = |name| {
            let kernel = Kernel::all().find(|kernel| kernel.name() == name);
            kernel.ok_or_else(|| Error::new(format_args!("this CPU has no {name}")))
        };
        Ok(match (self, Weights::embedded(Rule::Renju, Size::RENJU)) {
            (Evaluation::Tables, _) => Weights::embedded_tables(Rule::Renju),
            (Evaluation::Avx2, Weights::Network(network)) => Weights::Network(network.on(on("avx2")?).into()),
            (Evaluation::Scalar, Weights::Network(network)) => {
                Weights::Network(network.on(Kernel::SCALAR).into())
            }
            (_, best) => best,
        })
    }
}

/// What [`run`] measured. It serialises to the JSON of `kagetsu bench`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Benchmark {
    /// The nodes of all the searches.
    pub nodes: u64,
    /// Their speed.
    pub nodes_per_second: u64,
    /// Their time. In JSON it is `time_ms`.
    #[serde(rename = "time_ms", serialize_with = "json::millis")]
    pub time: Duration,
    /// The moves made and undone in a second, with the evaluation following. It is measured last.
    pub moves_per_second: u64,
}

/// Searches each position on a cleared engine, calling `progress` with the totals after each.
pub fn run(
    options: &BenchOptions,
    stop: &Stop,
    mut progress: impl FnMut(&Benchmark),
) -> Result<Benchmark, Error> {
    let built_in = || POSITIONS.lines().map(str::parse).collect();
    let positions: Vec<Position> = options.positions.clone().map_or_else(built_in, Ok)?;
    let games: Vec<Game> = positions.into_iter().map(|position| position.0).collect();
    let is_fit = |game: &Game| (game.rule(), game.size(), game.outcome()) == (Rule::Renju, Size::RENJU, None);
    if !games.iter().all(is_fit) {
        return Err(Error::in_option("positions", "must be unfinished games of Renju on 15x15"));
    }
    if games.iter().all(|game| game.moves().is_empty()) {
        return Err(Error::new("there are no moves to measure on"));
    }
    let request = Request::new(options.limits.or(Limits::depth(DEPTH))?);
    let (mut engine, weights) = (kagetsu_engine::Engine::new(), options.evaluation.weights()?);
    engine.set_weights(weights.clone());
    engine.set_threads(options.threads);
    let mut total = Benchmark::default();
    for game in games.iter().take_while(|_| !stop.is_stopped()) {
        engine.clear();
        let analysis = engine.search(game.position(), &request, stop, &mut |_| {});
        (total.nodes, total.time) = (total.nodes + analysis.nodes, total.time + analysis.time);
        total.nodes_per_second = per_second(total.nodes, total.time);
        progress(&total);
    }
    if !stop.is_stopped() {
        total.moves_per_second = moves_per_second(&games, &weights);
    }
    Ok(total)
}

/// Plays each game out from its start and takes it back, with an evaluator following.
fn moves_per_second(games: &[Game], weights: &Weights) -> u64 {
    let share = MAKING_TIME / games.len() as u32;
    let (mut made, mut time) = (0, Duration::ZERO);
    for game in games {
        let mut position = game.position().clone();
        while position.undo().is_some() {}
        let mut evaluator = Evaluator::with_weights(&position, weights);
        let started = Instant::now();
        // The clock costs as much as a move, so it is read seldom.
        for _ in (1..).take_while(|round| round % 64 != 0 || started.elapsed() < share) {
            made += game.moves().len();
            for &played in game.moves() {
                evaluator.push(position.play(played));
                evaluator.update(&position);
            }
            black_box(&mut evaluator);
            while position.undo().is_some() {
                evaluator.pop();
            }
        }
        time += started.elapsed();
    }
    per_second(made as u64, time)
}

fn per_second(count: u64, time: Duration) -> u64 {
    (count as f64 / time.as_secs_f64().max(1e-9)) as u64
}
