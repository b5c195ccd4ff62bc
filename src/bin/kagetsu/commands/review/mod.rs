//! `kagetsu review`.

mod sources;
mod summary;

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use kagetsu::{
    Progress,
    files::Record,
    opening::OpeningRule,
    review::{self, Review, ReviewOptions, ReviewedMove},
};
use kagetsu_arena::progress_bar;
use kagetsu_records::OutputFile;
use serde::Serialize;

use self::sources::Source;
use crate::{
    input::{self, RuleArgs},
    interrupt,
    output::{self, Format},
    search_args::{BookArgs, EngineArgs, LimitArgs},
};

/// Go through games move by move: win rates, mistakes, forced wins and the deciding move
///
/// The limits are for each search, 200 ms by default; a move takes one or two. Several games
/// are reviewed side by side.
#[derive(clap::Args)]
pub struct Args {
    /// Game files in any format, folders of them, a match's results, or - for a game file on standard
    /// input; or one move list, procedure in words or share link
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// Write one self-contained page with a board to step through
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Write the games with comments, and the better lines as variations
    #[arg(long, value_name = "OUT")]
    sgf: Option<PathBuf>,
    /// Only this game of the file, from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// The opening rule, whose stones are not judged as moves [default: the file's own]
    #[arg(long, value_name = "NAME")]
    opening_rule: Option<OpeningRule>,
    /// Do not judge the first N moves, such as a prepared opening
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: usize,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    format: Format,
}

/// A line of `--json`. Among several files, it names its own.
#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(flatten)]
    reviewed: &'a ReviewedMove,
}

/// The games to review.
#[derive(Default)]
struct Games {
    records: Vec<Record>,
    /// Each record's file, if several were named.
    files: Vec<Option<String>>,
    /// Whether one of those files was refused.
    is_partial: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let sources = Source::all(&args.files, args.rules)?;
    let open = |path: &Option<PathBuf>| {
        path.as_ref()
            .map(|path| {
                OutputFile::new(
                    path,
                    sources.iter().filter_map(Source::path).chain(args.book.book.as_deref()),
                )
            })
            .transpose()
    };
    let (html, sgf) = (open(&args.html)?, open(&args.sgf)?);
    if let (Some(html), Some(sgf)) = (&html, &sgf) {
        ensure!(!html.is_same(sgf), "--html and --sgf name the same file");
    }
    let has_files = html.is_some() || sgf.is_some();
    let options = args.options();
    let Games { records, files, is_partial } = args.games(&sources, &options)?;
    let (stop, mut engine) = (interrupt::stop(), args.engine.engine());
    let book = args.book.open(&mut engine)?;
    let bar = progress_bar(records.iter().map(|record| record.moves().len() as u64).sum(), "moves");

    let (mut reviews, mut printed) = (Vec::new(), Ok(()));
    let advance = |so_far: &Progress| bar.set_position(so_far.done as u64);
    engine.review_all(&records, &options, stop, advance, |index, review| {
        if printed.is_ok() {
            printed = bar.suspend(|| print(&review, files[index].as_deref(), args.format));
        }
        if has_files {
            reviews.push(review);
        } else if printed.is_err() {
            // Nobody is left to review for.
            stop.stop();
        }
    })?;
    bar.finish_and_clear();
    if let Some(file) = html.filter(|_| !reviews.is_empty()) {
        file.write_bytes(review::html_page(&reviews).as_bytes())?;
    }
    if let Some(file) = sgf.filter(|_| !reviews.is_empty()) {
        file.write(|out| {
            reviews.iter().try_for_each(|review| Ok(out.write_all(review.to_sgf().as_bytes())?))
        })?;
    }
    book.store_then(|| printed)?;
    if interrupt::was_pressed() {
        output::warn("stopped early: the moves and games that were not reached are not judged");
        return Ok(interrupt::EXIT_CODE.into());
    }
    Ok(if is_partial { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn print(review: &Review, file: Option<&str>, format: Format) -> Result<()> {
    match format.json {
        true => review.moves.iter().try_for_each(|reviewed| output::json(&JsonLine { file, reviewed })),
        false => output::text(summary::text(review, file)),
    }
}

impl Args {
    fn options(&self) -> ReviewOptions {
        let mut options = ReviewOptions::default();
        (options.limits, options.opening_rule, options.skip) =
            (self.limits.limits(), self.opening_rule, self.skip);
        options
    }

    /// One bad file among several is reported, and does not keep the others from their review.
    fn games(&self, sources: &[Source], options: &ReviewOptions) -> Result<Games> {
        let is_several = self.files.len() > 1 || Path::new(&self.files[0]).is_dir();
        ensure!(self.game.is_none() || sources.len() == 1, "--game needs one file, not {}", sources.len());
        let mut games = Games::default();
        for source in sources {
            let file = source.path().filter(|_| is_several).map(input::name_of);
            match self.records(source, file.as_deref(), options) {
                Ok(records) => games.records.extend(records),
                Err(error) if is_several => {
                    output::error(&error);
                    games.is_partial = true;
                }
                Err(error) => return Err(error),
            }
            games.files.resize(games.records.len(), file);
        }
        ensure!(
            games.records.iter().any(|record| !record.moves().is_empty()),
            "there are no moves to review"
        );
        Ok(games)
    }

    /// The games to review of one source. What is odd about them is printed.
    fn records(&self, source: &Source, file: Option<&str>, options: &ReviewOptions) -> Result<Vec<Record>> {
        let mut records = source.read(self.rules)?;
        if let Some(wanted) = self.game.map(NonZeroUsize::get) {
            let count = records.len();
            ensure!(wanted <= count, "there is no game {wanted}: the file has {count}, numbered from 1");
            records.retain(|record| record.number() == wanted);
        }
        for record in &records {
            let file = file.map(|file| format!("{file}: ")).unwrap_or_default();
            let name = format!("{file}game {}", record.number());
            output::warn_of(&name, &options.check(record).context(name.clone())?);
        }
        Ok(records)
    }
}
