//! One module a command: its arguments and its presentation.

mod brain;
mod convert;
mod r#match;
mod opening;
mod solve;
mod verify;

use std::process::ExitCode;

/// Each command's help text is the comment on its `Args`.
#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Args),
    Verify(verify::Args),
    Opening(opening::Args),
    Convert(convert::Args),
    Match(Box<r#match::Args>),
    Brain(brain::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Solve(args) => solve::run(args),
            Command::Verify(args) => verify::run(args),
            Command::Opening(args) => opening::run(args),
            Command::Convert(args) => convert::run(args),
            Command::Match(args) => r#match::run(*args),
            Command::Brain(args) => brain::run(args),
        }
    }
}
