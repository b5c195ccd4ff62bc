//! `kagetsu review`.

mod html;
mod json;
mod report;
mod sgf;
mod summary;
mod words;

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::{Mutex, mpsc},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use kagetsu_engine::{Engine, Limits};
use kagetsu_records::{OutputFile, Record};
use kagetsu_rules::opening::OpeningRule;

use self::report::{Entry, Report};
use crate::{
    input::BoardArgs,
    interrupt,
    output::{self, Format},
    search_args::{EngineArgs, LimitArgs, cores},
};

/// For each search. It keeps a 60-move game under half a minute on any machine.
const DEFAULT_TIME: Duration = Duration::from_millis(200);
/// Ample for such short searches, and every core may need its own.
const DEFAULT_HASH_BYTES: usize = 64 << 20;
const STACK_BYTES: usize = 8 << 20;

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
    board: BoardArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let open = |path: &Option<PathBuf>| {
        path.as_ref().map(|path| OutputFile::new(path, args.board.file(&args.file))).transpose()
    };
    let (html, sgf) = (open(&args.html)?, open(&args.sgf)?);
    if let (Some(html), Some(sgf)) = (&html, &sgf) {
        ensure!(!html.is_same(sgf), "--html and --sgf name the same file");
    }
    let has_files = html.is_some() || sgf.is_some();
    let entries = args.entries()?;
    let bar =
        output::progress_bar(entries.iter().map(|entry| entry.game.moves().len() as u64).sum(), "moves");

    let (mut reports, mut printed) = (Vec::new(), Ok(()));
    args.review_all(&entries, &bar, |report| {
        if printed.is_ok() {
            printed = bar.suspend(|| print(&report, args.format));
        }
        if has_files {
            reports.push(report);
        } else if printed.is_err() {
            // Nobody is left to review for.
            interrupt::stop().stop();
        }
    })?;
    bar.finish_and_clear();
    if let Some(file) = html.filter(|_| !reports.is_empty()) {
        file.write_bytes(html::page(&reports).as_bytes())?;
    }
    if let Some(file) = sgf.filter(|_| !reports.is_empty()) {
        file.write(|out| {
            reports.iter().try_for_each(|report| Ok(write!(out, "{}", sgf::annotate(report))?))
        })?;
    }
    printed?;
    if interrupt::was_pressed() {
        output::warn("stopped early: the moves and games that were not reached are not judged");
        return Ok(interrupt::EXIT_CODE.into());
    }
    Ok(ExitCode::SUCCESS)
}

fn print(report: &Report, format: Format) -> Result<()> {
    if format.json {
        json::moves(report).try_for_each(|object| output::json(&object))
    } else {
        output::text(summary::text(report))
    }
}

impl Args {
    fn entries(&self) -> Result<Vec<Entry>> {
        let records = match self.board.file(&self.file).or((self.file == "-").then_some(Path::new("-"))) {
            Some(path) => self.board.read(path)?.records,
            None => vec![Record::from_game(&self.board.parse(&self.file)?)],
        };
        let (wanted, count) = (self.game.map(NonZeroUsize::get), records.len());
        if let Some(wanted) = wanted {
            ensure!(wanted <= count, "there is no game {wanted}: the file has {count}, numbered from 1");
        }
        let chosen = (1..).zip(records).filter(|(number, _)| wanted.is_none_or(|wanted| wanted == *number));
        let entry = |(number, mut record): (usize, Record)| {
            record.opening.rule = self.opening_rule.or(record.opening.rule);
            Entry::new(number, record, self.skip).with_context(|| format!("game {number}"))
        };
        let entries: Vec<Entry> = chosen.map(entry).collect::<Result<_>>()?;
        ensure!(entries.iter().any(|entry| !entry.game.moves().is_empty()), "there are no moves to review");
        Ok(entries)
    }

    /// One engine for each game that is reviewed at a time. They share out the threads and `--hash`.
    fn engines(&self, games: usize, limits: &Limits) -> Vec<Engine> {
        let count = self.engine.threads.map_or(cores(), usize::from).min(games);
        // One table serves a game's many searches, so the time of one says nothing of its size.
        let bytes = self.engine.hash_bytes(&limits.nodes.map_or(Limits::default(), Limits::nodes));
        let engine = |_| {
            let mut engine = Engine::new();
            engine.set_threads(self.engine.threads(limits) / count);
            engine.set_hash_bytes(if self.engine.hash.is_some() {
                bytes / count
            } else {
                bytes.min(DEFAULT_HASH_BYTES)
            });
            engine
        };
        (0..count).map(engine).collect()
    }

    /// Reviews the games side by side, and hands the reports to `done` in the file's order.
    fn review_all<'a>(
        &self,
        entries: &'a [Entry],
        bar: &ProgressBar,
        mut done: impl FnMut(Report<'a>),
    ) -> Result<()> {
        let (limits, stop) = (self.limits.or(Limits::time(DEFAULT_TIME)), interrupt::stop());
        let queue = Mutex::new(entries.iter().enumerate());
        let next = || queue.lock().expect("taking a game cannot panic").next();
        let (sender, finished) = mpsc::channel();
        thread::scope(|scope| {
            for mut engine in self.engines(entries.len(), &limits) {
                let sender = sender.clone();
                let work = move || {
                    while let Some((index, entry)) = (!stop.is_stopped()).then(next).flatten() {
                        _ = sender.send((index, entry.review(&mut engine, limits, stop, &mut || bar.inc(1))));
                    }
                };
                thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, work)
                    .context("cannot start a thread")?;
            }
            drop(sender);
            let (mut waiting, mut due) = (BTreeMap::new(), 0);
            for (index, report) in finished {
                waiting.insert(index, report);
                while let Some(report) = waiting.remove(&due) {
                    done(report);
                    due += 1;
                }
            }
            Ok(())
        })
    }
}
