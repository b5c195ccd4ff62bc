//! `kagetsu book`.

mod exchange;
mod games;
mod grow;
mod show;
mod table;

use std::process::ExitCode;

use anyhow::Result;

/// Keep analysis and played games by position, in one file
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Show(show::Args),
    Import(exchange::ImportArgs),
    Export(exchange::ExportArgs),
    Games(games::Args),
    Grow(grow::Args),
    Table(table::Args),
}

pub fn run(args: Args) -> Result<ExitCode> {
    match args.command {
        Command::Show(args) => show::run(args),
        Command::Import(args) => exchange::import(args),
        Command::Export(args) => exchange::export(args),
        Command::Games(args) => games::run(args),
        Command::Grow(args) => grow::run(args),
        Command::Table(args) => table::run(args),
    }
}
