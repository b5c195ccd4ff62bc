//! The `kagetsu` command line.

mod commands;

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
    Cli::parse().command.run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
