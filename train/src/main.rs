//! Kagetsu's training loop: self-play, fitting, and the match that decides promotion.

mod bias;
mod calibrate;
mod cycle;
mod duel;
mod fit;
mod games;
mod jobs;
mod model;
mod openings;
mod samples;
mod selfplay;
mod store;
mod stray;
#[cfg(feature = "tune")]
mod tune;

use std::{path::PathBuf, process::ExitCode, str::FromStr};

use anyhow::Result;
use clap::Parser;
use kagetsu_records::OutputFile;
use kagetsu_rules::{Rule, Size};

/// The game to learn, and what every step shares.
#[derive(Clone, Copy, Debug, clap::Args)]
struct Setting {
    /// renju, freestyle or standard
    #[arg(long, global = true, default_value_t)]
    rule: Rule,
    /// The board's size
    #[arg(long, global = true, default_value_t)]
    size: Size,
    /// Seeds the openings, the initial weights and the order of samples
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
    /// Games to play at once [default: every core]
    #[arg(long, global = true)]
    threads: Option<std::num::NonZeroUsize>,
}

/// Learn Kagetsu's evaluation by self-play.
#[derive(Parser)]
struct Cli {
    #[command(flatten)]
    setting: Setting,
    #[command(subcommand)]
    command: Command,
}

/// WEIGHTS is a file, `shipped` or `formula`.
#[derive(clap::Subcommand)]
enum Command {
    /// Run or resume the whole loop
    Run(cycle::Options),
    /// Fit weights to files of games
    Fit {
        /// The weights file to write
        #[arg(long)]
        out: PathBuf,
        /// The weights to start from, if they are of the same model
        #[arg(long, value_name = "WEIGHTS", default_value = "formula")]
        from: String,
        #[command(flatten)]
        options: fit::Options,
        #[arg(required = true)]
        games: Vec<PathBuf>,
    },
    /// Play two sets of weights against each other
    Duel {
        #[arg(value_name = "WEIGHTS", num_args = 2, required = true)]
        players: Vec<String>,
        #[command(flatten)]
        options: duel::Options,
    },
    /// Tune the search's parameters, and keep the games to learn from
    #[cfg(feature = "tune")]
    Tune(tune::Options),
    /// Compare win rates and draw rates with the results in files of games
    Calibrate {
        /// The weights whose draw rates to check; the win rates are those in the files
        #[arg(long, value_name = "WEIGHTS", default_value = "shipped")]
        weights: String,
        #[arg(required = true)]
        games: Vec<PathBuf>,
    },
}

/// Reads a rate or a factor. Zero would learn nothing, and NaN would wipe out what was learnt.
fn positive<T: FromStr + Into<f64> + Copy>(text: &str) -> Result<T, &'static str> {
    let is_positive = |&number: &T| number.into().is_finite() && number.into() > 0.0;
    text.parse().ok().filter(is_positive).ok_or("it is not a number above 0")
}

fn run(Cli { setting, command }: Cli) -> Result<()> {
    match command {
        Command::Run(options) => cycle::run(setting, &options),
        Command::Fit { out, from, options, games } => {
            let out = OutputFile::new(&out, games.iter().map(PathBuf::as_path).chain([from.as_ref()]))?;
            let weights = fit::fit(
                setting,
                &options,
                &store::weights(&from, setting)?,
                &games::read_all(&games, setting)?,
            )?;
            out.write_bytes(&weights.to_bytes(setting.rule))
        }
        Command::Duel { players, options } => {
            let players = [store::weights(&players[0], setting)?, store::weights(&players[1], setting)?];
            println!("{}", duel::summary(&duel::play(setting, &options, &players)?));
            Ok(())
        }
        #[cfg(feature = "tune")]
        Command::Tune(options) => tune::run(setting, &options),
        Command::Calibrate { weights, games } => {
            let (weights, games) = (store::weights(&weights, setting)?, games::read_all(&games, setting)?);
            print!("{}", calibrate::Calibration::of(setting, &weights, &games));
            Ok(())
        }
    }
}

fn main() -> ExitCode {
    run(Cli::parse()).map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
