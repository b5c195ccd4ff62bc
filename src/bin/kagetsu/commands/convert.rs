//! `kagetsu convert`.

use std::{
    io::{self, IsTerminal, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::{
    builder::{PossibleValuesParser, TypedValueParser},
    error::ErrorKind,
};
use kagetsu_records::{
    Collection, Encoding, Format, Layout, OutputFile, ReadOptions, Record, Tree, WriteError,
};
use rayon::prelude::*;

use crate::{
    input::{BoardArgs, cured},
    output,
};

/// Odd games beyond this many are only counted.
const MAX_WARNINGS: usize = 10;

/// Convert a game file to another format, and say what that format cannot hold
#[derive(clap::Args)]
pub struct Args {
    /// A game file in any format, or - for standard input
    file: PathBuf,
    /// The file to write [default: standard output]
    out: Option<PathBuf>,
    /// The format to write [default: by OUT's extension; moves without OUT]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = formats(Format::is_writable))]
    to: Option<Format>,
    /// The format to read [default: by FILE's content]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = formats(|_| true))]
    from: Option<Format>,
    /// Only this game of the file, from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Only the main line of each game, without variations
    #[arg(long)]
    main_line: bool,
    #[command(flatten)]
    board: BoardArgs,
    /// The encoding of FILE's text, such as gbk, big5 or shift_jis [default: by its content]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// The encoding of a .lib that is written [default: that of a .lib that is read, else utf-8]
    #[arg(long, value_name = "NAME")]
    lib_encoding: Option<Encoding>,
    /// What the lines of a move list are [default: by its content]
    #[arg(long, value_parser = layouts())]
    layout: Option<Layout>,
}

fn formats(is_allowed: fn(Format) -> bool) -> impl TypedValueParser<Value = Format> {
    let names = Format::ALL.into_iter().filter(|&format| is_allowed(format)).map(Format::name);
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

fn layouts() -> impl TypedValueParser<Value = Layout> {
    PossibleValuesParser::new(["one-game", "game-per-line"])
        .map(|name| if name == "one-game" { Layout::OneGame } else { Layout::GamePerLine })
}

fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

impl Args {
    fn out(&self) -> Option<&Path> {
        self.out.as_deref().filter(|path| !is_stream(path))
    }

    /// The format to write, or what is wrong with the usage.
    fn target(&self) -> Result<Format, String> {
        let Some(path) = self.out() else {
            let format = self.to.unwrap_or(Format::Moves);
            let garbles = format.is_binary() && io::stdout().is_terminal();
            return if garbles {
                Err(format!("{format} is not text: name a file to write it to"))
            } else {
                Ok(format)
            };
        };
        self.to.or_else(|| Format::of_path(path).filter(|format| format.is_writable())).ok_or_else(|| {
            format!(
                "{} does not end in .sgf, .psq, .lib, .pos, .sav or .txt: choose with --to",
                path.display()
            )
        })
    }

    fn read(&self) -> Result<Collection> {
        let (BoardArgs { rule, size }, Args { from: format, encoding, layout, .. }) = (self.board, self);
        let options = ReadOptions { format: *format, encoding: *encoding, rule, size, layout: *layout };
        let mut file = if is_stream(&self.file) {
            kagetsu_records::read_from(io::stdin().lock(), &options)
        } else {
            kagetsu_records::read_path(&self.file, &options)
        }
        .map_err(|error| anyhow::anyhow!(cured(&error, error.cure())))?;
        if let Some(number) = self.game {
            file.records = vec![file.record(number.get())?.clone()];
        }
        if self.main_line {
            file.records.iter_mut().for_each(|record| record.tree = Tree::main_line_of(&record.tree));
        }
        Ok(file)
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let format = args
        .target()
        .unwrap_or_else(|fault| clap::Error::raw(ErrorKind::ArgumentConflict, fault + "\n").exit());
    let out = args.out().map(|path| OutputFile::new(path, [args.file.as_path()])).transpose()?;
    let name = if is_stream(&args.file) { "standard input".into() } else { args.file.display().to_string() };
    let file = args.read().with_context(|| name.clone())?;
    for warning in
        file.warnings.iter().map(|warning| cured(warning, warning.cure)).chain(odd_games(&file.records))
    {
        output::warn(format_args!("{name}: {warning}"));
    }
    let encoding = args.lib_encoding.or((file.format == Format::Lib).then_some(file.encoding));
    let mut dropped = Default::default();
    let write = |out: &mut dyn Write| {
        let written =
            kagetsu_records::write_encoded(&file.records, format, encoding.unwrap_or_default(), out);
        // A closed pipe is recognised by its `io::Error`.
        dropped = written.map_err(|error| match error {
            WriteError::Io(error) => anyhow::Error::new(error),
            other => other.into(),
        })?;
        Ok(())
    };
    match out {
        Some(out) => out.write(write)?,
        None => output::stream(write)?,
    }
    if !dropped.is_empty() {
        output::note(format_args!("dropped in {format}: {dropped}"));
    }
    if format == Format::Lib
        && encoding.is_none()
        && file.records.iter().any(|record| !record.tree.is_ascii())
    {
        output::note(
            "the text is UTF-8, but RenLib expects your Windows code page: --lib-encoding NAME writes that",
        );
    }
    Ok(ExitCode::SUCCESS)
}

/// Warnings for the games that go on past their end, or meet an occupied point.
fn odd_games(records: &[Record]) -> Vec<String> {
    let check = |(index, record): (usize, &Record)| {
        let warnings =
            record.game_at(None).map_or_else(|fault| vec![fault.to_string()], |replay| replay.warnings);
        let number = if records.len() > 1 { format!("game {}: ", index + 1) } else { String::new() };
        (!warnings.is_empty()).then(|| number + &warnings.join("; "))
    };
    let mut warnings: Vec<String> = records.par_iter().enumerate().filter_map(check).collect();
    if warnings.len() > MAX_WARNINGS {
        let more = warnings.split_off(MAX_WARNINGS).len();
        warnings.push(format!("and {more} more games like these"));
    }
    warnings
}
