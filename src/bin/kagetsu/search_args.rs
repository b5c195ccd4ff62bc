//! The flags that size and limit a search.

use std::{num::NonZeroUsize, thread, time::Duration};

use clap::value_parser;
use kagetsu_engine::{Engine, Limits};

const MEGABYTE: u64 = 1 << 20;
const DEFAULT_HASH: u64 = 256 * MEGABYTE;
/// Ample room for what one node stores.
const HASH_PER_NODE: u64 = 64;
/// Ample room for what one thread stores in a second. Touching more fresh memory than that can take
/// a virtual machine a third of the second.
const HASH_PER_SECOND: f64 = (16 * MEGABYTE) as f64;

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
    /// The limits given, or `default` if there are none.
    pub fn or(self, default: Limits) -> Limits {
        let mut limits = Limits::default();
        (limits.time, limits.depth, limits.nodes) = (self.time, self.depth, self.nodes);
        if limits == Limits::default() { default } else { limits }
    }
}

/// `--threads` and `--hash`.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct EngineArgs {
    /// Threads to search with [default: every core; 1 if nodes or depth are limited]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    pub threads: Option<u16>,
    /// The hash table's size in megabytes [default: 256; less for a short search]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..=1 << 20))]
    pub hash: Option<u64>,
}

impl EngineArgs {
    /// An engine fit for searches within `limits`.
    pub fn engine(self, limits: &Limits) -> Engine {
        let mut engine = Engine::new();
        engine.set_threads(self.threads(limits));
        engine.set_hash_bytes(self.hash_bytes(limits));
        engine
    }

    /// Whoever limits nodes or depth wants a result that repeats, which takes one thread.
    pub fn threads(self, limits: &Limits) -> usize {
        let repeatable = limits.nodes.is_some() || limits.depth.is_some();
        self.threads.map_or(if repeatable { 1 } else { cores() }, usize::from)
    }

    /// A short search gets a small table, which is quicker to set up and stays in the cache.
    pub fn hash_bytes(self, limits: &Limits) -> usize {
        let by_nodes = limits.nodes.map(|nodes| nodes.saturating_mul(HASH_PER_NODE));
        let by_time = limits
            .time
            .map(|time| (time.as_secs_f64() * HASH_PER_SECOND * self.threads(limits) as f64) as u64);
        let needed = by_nodes.into_iter().chain(by_time).min().unwrap_or(DEFAULT_HASH);
        let bytes = self.hash.map_or(needed.clamp(MEGABYTE, DEFAULT_HASH), |megabytes| megabytes * MEGABYTE);
        bytes.try_into().unwrap_or(usize::MAX)
    }
}

/// The number of threads that can run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Reads `5s`, `300ms` or `1m 30s`. A bare number is seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or_else(|| "expected a time such as 5s, 300ms or 2m".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_fits_the_tighter_limit_unless_its_size_is_given() {
        let megabytes = |hash, seconds: Option<u64>, nodes| {
            let mut limits = Limits::default();
            (limits.time, limits.nodes) = (seconds.map(Duration::from_secs), nodes);
            EngineArgs { threads: Some(2), hash }.hash_bytes(&limits) >> 20
        };
        assert_eq!(megabytes(None, Some(1), None), 32);
        assert_eq!(megabytes(None, Some(1), Some(100)), 1);
        assert_eq!((megabytes(None, Some(60), None), megabytes(None, None, None)), (256, 256));
        assert_eq!(megabytes(Some(500), Some(1), None), 500);
    }
}
