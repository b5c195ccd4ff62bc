//! `kagetsu verify`.

use std::{num::NonZeroUsize, path::PathBuf, process::ExitCode};

use anyhow::{Context, Result};
use clap::value_parser;
use kagetsu::{Color, Engine, Stop, Verification, VerifyOptions};

use crate::{
    input::{self, RuleArgs},
    output::{self, BAD, Format, GOOD},
};

/// Check a tree of moves against every legal defence, and name its first gap
#[derive(clap::Args)]
pub struct Args {
    /// A proof from `kagetsu solve --proof`, any other game file with variations, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    rules: RuleArgs,
    /// Which game of the file, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroUsize,
    /// The proof begins after this many moves of the main line
    #[arg(long = "move", value_name = "N", default_value_t = 0)]
    after: usize,
    /// The side that is to win: black or white [default: as the file says, or the side to move]
    #[arg(long = "for", value_name = "COLOR")]
    attacker: Option<Color>,
    /// Threads to check with [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: Option<u16>,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (games, name) = (args.rules.read(&args.file)?, || input::name_of(&args.file));
    let record = games.record(args.game.get()).with_context(name)?;
    let mut options = VerifyOptions::default();
    (options.after, options.attacker) = (args.after, args.attacker);
    let mut engine = Engine::auto();
    args.threads.inspect(|&threads| engine.set_threads(threads.into()));
    let verification = engine.verify(record, &options, &Stop::new(), |_| {}).with_context(name)?;
    let Verification { gap, attacker, moves, .. } = &verification;
    match gap {
        _ if args.format.json => output::json(&verification),
        Some(gap) => output::text(format_args!("{BAD}invalid{BAD:#}: {}", gap.reason)),
        None => output::text(format_args!(
            "{GOOD}valid{GOOD:#}: {attacker} wins against every defence (rule: {}; moves in the tree: {moves})",
            record.rule()
        )),
    }?;
    Ok(if verification.valid { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
