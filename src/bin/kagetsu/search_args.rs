//! The flags that size, limit and inform a search.

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use clap::value_parser;
use kagetsu::{Engine, Limits, Move, Point, book::Book};

use crate::output;

/// `--time`, `--depth` and `--nodes`.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct LimitArgs {
    /// Stop after this long: 5s, 300ms, 2m
    #[arg(long, value_parser = parse_time)]
    pub time: Option<Duration>,
    /// Stop after this depth
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    /// Stop after this many nodes; with one thread the result repeats exactly
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
}

impl LimitArgs {
    /// The limits given.
    pub fn limits(self) -> Limits {
        let mut limits = Limits::default();
        (limits.time, limits.depth, limits.nodes) = (self.time, self.depth, self.nodes);
        limits
    }
}

/// `--threads` and `--hash`.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct EngineArgs {
    /// Threads to search with [default: every core; 1 if nodes or depth are limited]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    pub threads: Option<u16>,
    /// The transposition table's size in megabytes [default: 256; less for a short search]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..=1 << 20))]
    pub hash: Option<u64>,
}

impl EngineArgs {
    /// An engine that chooses for itself what the flags leave open.
    pub fn engine(self) -> Engine {
        let mut engine = Engine::auto();
        if let Some(threads) = self.threads {
            engine.set_threads(threads.into());
        }
        if let Some(megabytes) = self.hash {
            engine.set_hash_bytes((megabytes << 20).try_into().unwrap_or(usize::MAX));
        }
        engine
    }
}

/// `--book`.
#[derive(Clone, Debug, clap::Args)]
pub struct BookArgs {
    /// Use the analysis in this book, and add to it; it is created if it does not exist
    #[arg(long, value_name = "BOOK")]
    pub book: Option<PathBuf>,
}

impl BookArgs {
    /// Gives `engine` the book, if one is named.
    pub fn open(&self, engine: &mut Engine) -> Result<OpenBook> {
        let book = self.book.as_ref().map(Book::open).transpose()?;
        engine.set_book(book.clone());
        Ok(OpenBook(book))
    }
}

/// The book of `--book`, if there is one.
pub struct OpenBook(Option<Book>);

impl OpenBook {
    /// Stores what has been found, and then lets `print` give the answer, even if it could not be stored.
    pub fn store_then(&self, print: impl FnOnce() -> Result<()>) -> Result<()> {
        let stored = self.0.as_ref().map_or(Ok(Vec::new()), Book::flush);
        let printed = print();
        stored?.iter().for_each(output::warn);
        printed
    }
}

/// One flag's list of points; clap would take a bare `Vec` for a repeated flag.
#[derive(Clone)]
pub struct Points(Vec<Point>);

impl Points {
    /// Reads `h9,i9`.
    pub fn parse(text: &str) -> Result<Points, String> {
        let moves = Move::parse_list(text).ok().filter(|moves| !moves.is_empty());
        let points = moves.and_then(|moves| moves.into_iter().map(Move::point).collect());
        points.map(Points).ok_or_else(|| "expected points such as h9,i9".into())
    }

    /// The points of a flag, however often it is given.
    pub fn all(lists: &[Points]) -> Vec<Point> {
        lists.iter().flat_map(|list| list.0.clone()).collect()
    }
}

/// Reads `5s`, `300ms` or `1m 30s`. A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or_else(|| "expected a time such as 5s, 300ms or 2m".into())
}
