//! The trainer's arguments.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Result;
use clap::Parser;
use kagetsu_records::OutputFile;
use kagetsu_train::{Setting, calibrate::Calibration, cycle, duel, fit, games, normalise::Forecasts, store};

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
        /// Give the first player these parameters of the search, as `tune` writes them
        #[cfg(feature = "tune")]
        #[arg(long, value_name = "FILE")]
        parameters: Option<PathBuf>,
    },
    /// Tune the search's parameters, and keep the games to learn from
    #[cfg(feature = "tune")]
    Tune(kagetsu_train::tune::Options),
    /// Compare win rates and draw rates with the results in files of games
    Calibrate {
        /// The weights whose draw rates to check; the win rates are those in the files
        #[arg(long, value_name = "WEIGHTS", default_value = "shipped")]
        weights: String,
        #[arg(required = true)]
        games: Vec<PathBuf>,
    },
    /// Compare the win rates reported in matches with their results, and fit the factors of normalised scores
    Normalise {
        /// Count only this player's scores
        #[arg(long, value_name = "NAME")]
        player: Option<String>,
        /// Results files of `kagetsu match`
        #[arg(required = true)]
        results: Vec<PathBuf>,
    },
}

fn run(Cli { setting, command }: Cli) -> Result<()> {
    let out = &mut io::stdout();
    let both = |names: &[String]| -> Result<_> {
        Ok([store::weights(&names[0], setting)?, store::weights(&names[1], setting)?])
    };
    match command {
        Command::Run(options) => cycle::run(setting, &options, out),
        Command::Fit { out, from, options, games } => {
            let out = OutputFile::new(
                &out,
                games.iter().chain(&options.test).map(PathBuf::as_path).chain([from.as_ref()]),
            )?;
            let weights = fit::fit(
                setting,
                &options,
                &store::weights(&from, setting)?,
                &games::read_all(&games, setting)?,
            )?;
            out.write_bytes(&weights.to_bytes(setting.rule))
        }
        #[cfg(feature = "tune")]
        Command::Duel { players, options, parameters: Some(path) } => {
            let pairs = kagetsu_train::tune::duel(setting, &options, &both(&players)?, &path)?;
            Ok(writeln!(out, "{}", duel::summary(&pairs))?)
        }
        Command::Duel { players, options, .. } => {
            Ok(writeln!(out, "{}", duel::summary(&duel::play(setting, &options, &both(&players)?)?))?)
        }
        #[cfg(feature = "tune")]
        Command::Tune(options) => Ok(write!(out, "{}", kagetsu_train::tune::run(setting, &options)?)?),
        Command::Calibrate { weights, games } => {
            let (weights, games) = (store::weights(&weights, setting)?, games::read_all(&games, setting)?);
            Ok(write!(out, "{}", Calibration::of(setting, &weights, &games))?)
        }
        Command::Normalise { player, results } => {
            Ok(write!(out, "{}", Forecasts::read(&results, player.as_deref())?)?)
        }
    }
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        // Whoever closed the pipe has read all that they wanted.
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
