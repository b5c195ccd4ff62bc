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
use kagetsu::files::{ConvertOptions, Encoding, Format, GameFile, Layout, ReadOptions, Record};
use kagetsu_records::OutputFile;

use crate::{
    input::{self, RuleArgs, is_stream},
    interrupt, output,
};

/// Convert a game file to another format, and say what that format cannot hold
#[derive(clap::Args)]
pub struct Args {
    /// A game file in any format, - for standard input, or a position such as h8i9j10 or a share link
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
    rules: RuleArgs,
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
    let names = Format::all().filter(|&format| is_allowed(format)).map(Format::name);
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

fn layouts() -> impl TypedValueParser<Value = Layout> {
    PossibleValuesParser::new(["one-game", "game-per-line"])
        .map(|name| if name == "one-game" { Layout::OneGame } else { Layout::GamePerLine })
}

impl Args {
    fn out(&self) -> Option<&Path> {
        self.out.as_deref().filter(|path| !is_stream(path))
    }

    /// The format to write, or what is wrong with the usage.
    fn target(&self) -> Result<Format, String> {
        let Some(path) = self.out() else {
            let format = self.to.unwrap_or(Format::MOVES);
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

    /// The input, and what messages call it.
    fn open(&self) -> Result<(GameFile, String)> {
        let mut options = self.rules.options();
        (options.format, options.encoding, options.layout) = (self.from, self.encoding, self.layout);
        let is_typed =
            |text: &&str| !is_stream(&self.file) && !self.file.exists() && self.rules.file(text).is_none();
        let Some(text) = self.file.to_str().filter(is_typed) else {
            return Ok((input::open(&self.file, &options)?, input::name_of(&self.file)));
        };
        let parsed = Record::parse(text, &options)
            .with_context(|| format!("{text} is neither a file nor a position"))?;
        output::warn_of(input::TYPED, &parsed.warnings);
        Ok((
            GameFile::from_bytes(parsed.record.to_sgf().into(), &ReadOptions::default())?,
            input::TYPED.into(),
        ))
    }

    fn options(&self) -> ConvertOptions {
        let mut options = ConvertOptions::default();
        options.game = self.game.map(NonZeroUsize::get);
        (options.main_line, options.lib_encoding) = (self.main_line, self.lib_encoding);
        options
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let format = args
        .target()
        .unwrap_or_else(|fault| clap::Error::raw(ErrorKind::ArgumentConflict, fault + "\n").exit());
    let out = args.out().map(|path| OutputFile::new(path, [args.file.as_path()])).transpose()?;
    let (file, name) = args.open()?;
    let (options, stop) = (args.options(), interrupt::stop());
    // A damaged file is refused before a byte of the output is written.
    let checked = file.check(options.game, stop, |_| {}).context(name.clone());
    let converted = checked.and_then(|warnings| {
        output::warn_of(name, &warnings);
        let write = |out: &mut dyn Write| Ok(file.convert(format, out, &options, stop, |_| {})?);
        out.map_or_else(|| output::stream(write), |out| out.write(write))
    });
    if converted.is_err() && interrupt::was_pressed() {
        return Ok(interrupt::EXIT_CODE.into());
    }
    let conversion = converted?;
    if !conversion.dropped.is_empty() {
        output::note(format_args!("dropped in {format}: {}", conversion.dropped));
    }
    if conversion.needs_lib_encoding {
        output::note(output::NEEDS_LIB_ENCODING);
    }
    Ok(ExitCode::SUCCESS)
}
