//! `kagetsu book import` and `kagetsu book export`.

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Result, ensure};
use clap::error::ErrorKind;
use kagetsu::{
    book::{Book, ExportFormat, ExportOptions, ImportOptions},
    files::{self, Cure, Encoding},
};
use kagetsu_arena::progress_bar;
use kagetsu_records::OutputFile;

use crate::{
    input::{self, RuleArgs},
    interrupt,
    output::{self, Format},
};

/// Take in Rapfi's .db, RenLib's .lib, SGF or another book; with --games, played games
///
/// All the files go in, or none: after an error the book is as it was.
#[derive(clap::Args)]
pub struct ImportArgs {
    /// The book, which is created if it does not exist
    book: PathBuf,
    /// The files, or folders of game files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Index the files' played games by position, each once
    #[arg(long)]
    games: bool,
    #[command(flatten)]
    rules: RuleArgs,
    /// The encoding of the files' text, such as gbk, big5 or shift_jis [default: by their content]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    #[command(flatten)]
    format: Format,
}

pub fn import(args: ImportArgs) -> Result<ExitCode> {
    let mut paths = Vec::new();
    for path in &args.files {
        ensure!(path.exists(), "there is no file {}", path.display());
        match path.is_dir() {
            true => paths.extend(input::in_folder(path, |path| files::Format::of_path(path).is_some())?),
            false => paths.push(path.clone()),
        }
    }
    let mut options = ImportOptions::default();
    (options.games, options.read) = (args.games, args.rules.options());
    options.read.encoding = args.encoding;
    let (book, bar) = (Book::open(&args.book)?, progress_bar(paths.len() as u64, "files"));
    let import =
        book.import(&paths, &options, interrupt::stop(), |so_far| bar.set_position(so_far.done as u64));
    bar.finish_and_clear();
    if import.is_err() && interrupt::was_pressed() {
        output::note("stopped: nothing was imported");
        return Ok(interrupt::EXIT_CODE.into());
    }
    let import = import?;
    for warning in &import.warnings {
        output::warn(match warning.cure {
            Some(Cure::Encoding) => format!("{warning}; --encoding NAME names the encoding"),
            cure => output::cured(warning, cure),
        });
    }
    if args.format.json {
        output::json(&import)?;
    } else {
        let (positions, games) =
            (output::counted(import.positions, "position"), output::counted(import.games, "game"));
        let known = (import.known_games > 0).then(|| format!(" It had {} more already.", import.known_games));
        output::text(format_args!(
            "Took {positions} and {games} into the book.{}",
            known.unwrap_or_default()
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Write the book's analysis as Rapfi's .db, RenLib's .lib or SGF
#[derive(clap::Args)]
pub struct ExportArgs {
    /// The book
    book: PathBuf,
    /// The file to write; its extension chooses the format
    out: PathBuf,
    /// Only this position, and those that the book leads to from it
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
    /// The encoding of a .lib, such as gbk, big5 or shift_jis [default: utf-8]
    #[arg(long, value_name = "NAME")]
    lib_encoding: Option<Encoding>,
    /// Compress a .db, which Rapfi then reads but Yixin does not
    #[arg(long)]
    compress: bool,
    #[command(flatten)]
    format: Format,
}

pub fn export(args: ExportArgs) -> Result<ExitCode> {
    let format = ExportFormat::of_path(&args.out).unwrap_or_else(|| {
        let fault = format!("{} does not end in .db, .lib or .sgf\n", args.out.display());
        clap::Error::raw(ErrorKind::InvalidValue, fault).exit()
    });
    let mut options = ExportOptions::default();
    options.from =
        args.from.map(|text| args.rules.parse(&text, input::TYPED)).transpose()?.map(|from| from.position);
    let names_board = args.rules.size.is_some() || (args.rules.rule.is_some() && format != ExportFormat::Lib);
    ensure!(options.from.is_some() || !names_board, "--rule and --size describe the POSITION of --from");
    (options.lib_rule, options.lib_encoding) = (args.rules.rule.unwrap_or_default(), args.lib_encoding);
    options.compress = args.compress;
    let (book, out) = (Book::open_read_only(&args.book)?, OutputFile::new(&args.out, [&*args.book])?);
    let export = out.write(|out| Ok(book.export(format, out, &options, interrupt::stop())?));
    if export.is_err() && interrupt::was_pressed() {
        return Ok(interrupt::EXIT_CODE.into());
    }
    let export = export?;
    output::warn_of(args.out.display(), &export.warnings);
    if export.needs_lib_encoding {
        output::note(output::NEEDS_LIB_ENCODING);
    }
    match args.format.json {
        true => output::json(&export)?,
        false => output::text(format_args!("Wrote {}.", output::counted(export.positions, "position")))?,
    }
    Ok(ExitCode::SUCCESS)
}
