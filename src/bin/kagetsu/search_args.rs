//! The flags that size and limit a search.

use std::time::Duration;

use clap::value_parser;
use kagetsu::{Engine, Limits};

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

/// Reads `5s`, `300ms` or `1m 30s`. A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or_else(|| "expected a time such as 5s, 300ms or 2m".into())
}
