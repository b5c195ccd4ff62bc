//! `kagetsu bench`.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::value_parser;
use kagetsu::{
    Position, Rule, Stop,
    bench::{self, BenchOptions, Benchmark},
    files::{Layout, ReadOptions, Record},
};

use crate::{
    input,
    output::{self, Format},
    search_args::LimitArgs,
};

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

pub fn run(args: Args) -> Result<ExitCode> {
    let mut options = BenchOptions::default();
    options.positions = args.positions.as_deref().map(read_positions).transpose()?;
    (options.limits, options.threads) = (args.limits.limits(), args.threads.into());
    options.evaluation = match args.evaluation {
        Evaluation::Best => bench::Evaluation::Best,
        Evaluation::Avx2 => bench::Evaluation::Avx2,
        Evaluation::Scalar => bench::Evaluation::Scalar,
        Evaluation::Tables => bench::Evaluation::Tables,
    };
    let measured = bench::run(&options, &Stop::new(), |_| {})?;
    if args.format.json {
        output::json(&measured)?;
    } else {
        let Benchmark { nodes, time, nodes_per_second: speed, moves_per_second: moves, .. } = measured;
        output::text(format_args!(
            "{nodes} nodes in {time:.2?}\n{speed} nodes a second\n{moves} moves made and undone a second"
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn read_positions(path: &Path) -> Result<Vec<Position>> {
    let (mut options, name) = (ReadOptions::default(), input::name_of(path));
    (options.rule, options.layout) = (Some(Rule::Renju), Some(Layout::GamePerLine));
    let games = input::open(path, &options)?.read_all().context(name.clone())?;
    output::warn_of(&name, &games.warnings);
    let position = |record: &Record| {
        let place = format!("{name}: game {}", record.number());
        let replay = record.replay(None).context(place.clone())?;
        output::warn_of(place, &replay.warnings);
        Ok(replay.position)
    };
    games.records.iter().map(position).collect()
}
