//! The `kagetsu` command line.

mod batch;
mod commands;
mod diagram;
mod input;
mod interrupt;
mod output;
mod search_args;

use std::process::ExitCode;

use clap::Parser;

/// A Renju and gomoku engine, solver and tournament runner.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    env_logger::init_from_env("KAGETSU_LOG");
    match Cli::parse().command.run() {
        Ok(code) => code,
        Err(error) if error.is::<output::ClosedPipe>() => ExitCode::SUCCESS,
        Err(error) => {
            output::error(&error);
            ExitCode::FAILURE
        }
    }
}
