//! `kagetsu book games`.

use std::{io::Write, path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use kagetsu::book::{Book, GamesOptions, PlayedGame};
use kagetsu_records::OutputFile;

use crate::{
    input::PositionArgs,
    interrupt,
    output::{self, Format},
};

/// List the played games that reached a position, or all of them
#[derive(clap::Args)]
#[command(mut_arg("position", |arg| arg.required(false)))]
pub struct Args {
    /// The book
    book: PathBuf,
    #[command(flatten)]
    position: PositionArgs,
    /// Only the games of a player whose name contains this, in either case
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// No more than this many
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Write the games to this file, in place of listing them
    #[arg(long, value_name = "OUT", conflicts_with = "json")]
    sgf: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let position =
        args.position.is_named().then(|| args.position.given()).transpose()?.map(|given| given.position);
    let (book, mut options, mut count) = (Book::open_read_only(&args.book)?, GamesOptions::default(), 0);
    (options.player, options.limit) = (args.player.clone(), args.limit);
    let write = |out: &mut dyn Write| {
        book.games(position.as_ref(), &options, |game| {
            ensure!(!interrupt::stop().is_stopped(), "stopped before the end");
            count += 1;
            match (&args.sgf, args.format.json) {
                (Some(_), _) => out.write_all(game.record.to_sgf().as_bytes())?,
                (_, true) => writeln!(out, "{}", serde_json::to_string(&game)?)?,
                _ => writeln!(out, "{}", line(&game))?,
            }
            Ok(())
        })
    };
    let inputs = args.position.file().into_iter().chain([&*args.book]);
    let out = args.sgf.as_ref().map(|path| OutputFile::new(path, inputs)).transpose()?;
    let written = match out {
        Some(out) => out.write(write),
        None => output::stream(write),
    };
    if written.is_err() && interrupt::was_pressed() {
        return Ok(interrupt::EXIT_CODE.into());
    }
    written?;
    if !args.format.json {
        output::note(output::counted(count, "game"));
    }
    Ok(ExitCode::SUCCESS)
}

fn line(game: &PlayedGame) -> String {
    let [black, white] = [&game.black, &game.white].map(|name| name.as_deref().unwrap_or("?"));
    let result = match game.result.as_ref().map(|result| result.winner) {
        Some(Some(winner)) => format!("{winner} won"),
        Some(None) => "drawn".into(),
        None => "no result".into(),
    };
    let next = game.next.map(|next| format!("next {next}"));
    let parts =
        [Some(format!("{black} - {white}")), Some(result), game.event.clone(), game.date.clone(), next];
    let head = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    format!("{}: {}", output::printable(&head).replace('\n', " "), game.position)
}
