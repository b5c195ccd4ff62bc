//! `kagetsu bench`.

use std::{
    hint::black_box,
    path::PathBuf,
    process::ExitCode,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use kagetsu_arena::openings::read_openings;
use kagetsu_engine::{Engine, Limits, Request, Stop};
use kagetsu_eval::{Evaluator, Weights, network::Kernel};
use kagetsu_rules::{Game, Position, Rule, Size};
use serde_json::json;

use crate::{
    output::{self, Format},
    search_args::LimitArgs,
};

const POSITIONS: &str = include_str!("../../../../bench-positions/renju.txt");
const DEPTH: u32 = 18;
/// How long moves are made and undone for, over all the positions.
const MAKING_TIME: Duration = Duration::from_millis(500);

/// Measure this machine's speed on fixed Renju positions
///
/// With one thread and no time limit, the node count is the same on every machine.
#[derive(clap::Args)]
pub struct Args {
    /// Use these positions, one move list a line, in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    positions: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Threads to search with
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    threads: u16,
    /// The evaluation to measure
    #[arg(long, default_value = "best")]
    evaluation: Evaluation,
    #[command(flatten)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Evaluation {
    /// What the engine plays with: the network, on the fastest instructions here
    Best,
    /// The network on AVX2
    Avx2,
    /// The network in plain code
    Scalar,
    /// The pattern tables, which play on other board sizes
    Tables,
}

impl Evaluation {
    fn weights(self) -> Result<Weights> {
        let on = |name| {
            Kernel::all()
                .find(|kernel| kernel.name() == name)
                .with_context(|| format!("this CPU has no {name}"))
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

pub fn run(args: Args) -> Result<ExitCode> {
    let lists = match &args.positions {
        Some(path) => read_openings(path, Rule::Renju, Size::RENJU)?,
        None => POSITIONS.lines().map(String::from).collect(),
    };
    let games = lists
        .iter()
        .map(|list| Game::parse(list, Rule::Renju, Size::RENJU))
        .collect::<Result<Vec<_>, _>>()?;
    ensure!(games.iter().any(|game| !game.moves().is_empty()), "there are no moves to measure on");
    let mut default = Limits::default();
    default.depth = Some(DEPTH);
    let request = Request::new(args.limits.or(default));
    let (mut engine, weights) = (Engine::new(), args.evaluation.weights()?);
    engine.set_weights(weights.clone());
    engine.set_threads(args.threads.into());
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for game in &games {
        engine.clear();
        let analysis = engine.search(game.position(), &request, &Stop::new(), &mut |_| {});
        (nodes, time) = (nodes + analysis.nodes, time + analysis.time);
    }

    let (speed, moves) = (per_second(nodes, time), moves_per_second(&games, &weights));
    if args.format.json {
        let time = time.as_millis() as u64;
        output::json(
            &json!({"nodes": nodes, "nodes_per_second": speed, "time_ms": time, "moves_per_second": moves}),
        )?;
    } else {
        output::text(format_args!(
            "{nodes} nodes in {time:.2?}\n{speed} nodes a second\n{moves} moves made and undone a second"
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Plays each game out from its start and takes it back, with an evaluator following.
fn moves_per_second(games: &[Game], weights: &Weights) -> u64 {
    let share = MAKING_TIME / games.len() as u32;
    let (mut made, mut time) = (0, Duration::ZERO);
    for game in games {
        let mut position: Position = game.position().clone();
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
