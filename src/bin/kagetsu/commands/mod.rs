//! One module a command: its arguments and its presentation.

mod analyse;
mod bench;
mod board;
mod book;
mod brain;
mod completions;
mod convert;
mod r#match;
mod opening;
mod play;
mod review;
mod show;
mod solve;
mod verify;

use std::process::ExitCode;

/// Each command's help text is the comment on its `Args`.
#[derive(clap::Subcommand)]
pub enum Command {
    Board(board::Args),
    Show(show::Args),
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    Solve(solve::Args),
    Verify(verify::Args),
    Opening(opening::Args),
    Review(review::Args),
    Play(play::Args),
    Book(book::Args),
    Convert(convert::Args),
    Match(Box<r#match::Args>),
    Bench(bench::Args),
    Brain(brain::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Board(args) => board::run(args),
            Command::Show(args) => show::run(args),
            Command::Analyse(args) => analyse::run(args),
            Command::Solve(args) => solve::run(args),
            Command::Verify(args) => verify::run(args),
            Command::Opening(args) => opening::run(args),
            Command::Review(args) => review::run(args),
            Command::Play(args) => play::run(args),
            Command::Book(args) => book::run(args),
            Command::Convert(args) => convert::run(args),
            Command::Match(args) => r#match::run(*args),
            Command::Bench(args) => bench::run(args),
            Command::Brain(args) => brain::run(args),
            Command::Completions(args) => completions::run(args),
        }
    }
}
