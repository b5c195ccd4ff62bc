//! `kagetsu book grow`.

use std::{
    path::PathBuf,
    process::ExitCode,
    time::{Duration, Instant},
};

use anyhow::Result;
use clap::value_parser;
use kagetsu::{
    book::{Book, GrowOptions, Growth},
    opening::OpeningRule,
};
use kagetsu_arena::Shard;

use crate::{
    input::PositionArgs,
    interrupt,
    output::{self, Format},
    search_args::{EngineArgs, parse_time},
};

/// Progress is printed after this part of the time so far, within these bounds.
const REPORT_PARTS: u32 = 4;
const REPORT_PAUSE: (Duration, Duration) = (Duration::from_millis(500), Duration::from_secs(60));

/// Extend a position unattended, the most useful line first (until Ctrl-C unless limited)
///
/// Each search is stored as it ends, so the same command goes on where the last one stopped.
#[derive(clap::Args)]
#[command(mut_arg("position", |arg| arg.required(false)))]
#[command(mut_arg("threads", |arg| arg.help("Positions to search side by side [default: one on each core]")))]
pub struct Args {
    /// The book, which is created if it does not exist
    book: PathBuf,
    #[command(flatten)]
    position: PositionArgs,
    /// Stop after this long: 30s, 10m, 8h
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop after about this many nodes in all
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Stop after searching this many positions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    positions: Option<u64>,
    /// The nodes of each search
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    #[arg(default_value_t = GrowOptions::default().search_nodes)]
    search_nodes: u64,
    /// Fill in this rule's choices first, such as the fifth moves of soosyrv-8 [default: POSITION's own]
    #[arg(long, value_name = "NAME")]
    opening_rule: Option<OpeningRule>,
    /// Grow only share I of N, each into a book of its own; `book import` merges them
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (given, mut options) = (args.position.given()?, GrowOptions::default());
    (options.time, options.nodes, options.positions) = (args.time, args.nodes, args.positions);
    (options.search_nodes, options.shard) = (args.search_nodes, (args.shard.number(), args.shard.count()));
    options.opening_rule = args.opening_rule.or(given.record.opening_rule()).unwrap_or_default();
    options.check(&given.position)?;
    let (book, mut reported, mut warned) = (Book::open(&args.book)?, Instant::now(), 0);
    let growth =
        args.engine.engine().grow(&book, &given.position, &options, interrupt::stop(), |so_far| {
            so_far.warnings.iter().skip(warned).for_each(output::warn);
            warned = so_far.warnings.len();
            if reported.elapsed() >= (so_far.time / REPORT_PARTS).clamp(REPORT_PAUSE.0, REPORT_PAUSE.1) {
                reported = Instant::now();
                output::note(summary(so_far));
            }
        })?;
    match (args.format.json, growth.finished) {
        (true, _) => output::json(&growth)?,
        (_, true) => output::text(format_args!("{} Every line is decided.", summary(&growth)))?,
        _ => output::text(summary(&growth))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn summary(growth: &Growth) -> String {
    let positions = output::counted(growth.positions as usize, "position");
    format!("Stored {positions}, of {} nodes, in {:.1} s.", growth.nodes, growth.time.as_secs_f64())
}
