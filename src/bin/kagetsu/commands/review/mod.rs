//! `kagetsu review`.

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
    review::{self, Review, ReviewOptions},
};
use kagetsu_arena::progress_bar;
use kagetsu_records::OutputFile;

use crate::{
    input::RuleArgs,
    interrupt,
    output::{self, Format},
    search_args::{EngineArgs, LimitArgs},
};

/// Go through games move by move: win rates, mistakes, forced wins and the deciding move
///
/// The limits are for each search, 200 ms by default; a move takes one or two. The games of a file
/// are reviewed side by side.
#[derive(clap::Args)]
pub struct Args {
    /// A game file in any format, a move list, or - for a game file on standard input
    file: String,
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
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let open = |path: &Option<PathBuf>| {
        path.as_ref().map(|path| OutputFile::new(path, args.rules.file(&args.file))).transpose()
    };
    let (html, sgf) = (open(&args.html)?, open(&args.sgf)?);
    if let (Some(html), Some(sgf)) = (&html, &sgf) {
        ensure!(!html.is_same(sgf), "--html and --sgf name the same file");
    }
    let has_files = html.is_some() || sgf.is_some();
    let options = args.options();
    let (records, stop) = (args.records(&options)?, interrupt::stop());
    let bar = progress_bar(records.iter().map(|record| record.moves().len() as u64).sum(), "moves");

    let (mut reviews, mut printed) = (Vec::new(), Ok(()));
    let advance = |so_far: &Progress| bar.set_position(so_far.done as u64);
    args.engine.engine().review_all(&records, &options, stop, advance, |_, review| {
        if printed.is_ok() {
            printed = bar.suspend(|| print(&review, args.format));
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
    printed?;
    if interrupt::was_pressed() {
        output::warn("stopped early: the moves and games that were not reached are not judged");
        return Ok(interrupt::EXIT_CODE.into());
    }
    Ok(ExitCode::SUCCESS)
}

fn print(review: &Review, format: Format) -> Result<()> {
    if format.json {
        review.moves.iter().try_for_each(output::json)
    } else {
        output::text(summary::text(review))
    }
}

impl Args {
    fn options(&self) -> ReviewOptions {
        let mut options = ReviewOptions::default();
        (options.limits, options.opening_rule, options.skip) =
            (self.limits.limits(), self.opening_rule, self.skip);
        options
    }

    /// The games to review. What is odd about them is printed.
    fn records(&self, options: &ReviewOptions) -> Result<Vec<Record>> {
        let mut records = match self.rules.file(&self.file).or((self.file == "-").then_some(Path::new("-"))) {
            Some(path) => self.rules.read(path)?.records,
            None => vec![Record::from(&self.rules.parse(&self.file)?)],
        };
        if let Some(wanted) = self.game.map(NonZeroUsize::get) {
            let count = records.len();
            ensure!(wanted <= count, "there is no game {wanted}: the file has {count}, numbered from 1");
            records.retain(|record| record.number() == wanted);
        }
        for record in &records {
            let name = format!("game {}", record.number());
            output::warn_of(&name, &options.check(record).context(name.clone())?);
        }
        ensure!(records.iter().any(|record| !record.moves().is_empty()), "there are no moves to review");
        Ok(records)
    }
}
