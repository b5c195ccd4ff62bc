//! Numbered jobs on several threads, with progress.

use std::{
    num::NonZeroUsize,
    sync::{Mutex, PoisonError, mpsc},
    thread,
};

use anyhow::Result;
use kagetsu_arena::progress_bar;
use kagetsu_engine::Engine;
use kagetsu_eval::Weights;

use crate::Setting;

/// Small enough to stay in the cache, and ample for searches of thousands of nodes.
const HASH_BYTES: usize = 1 << 20;

pub fn engine(weights: &Weights) -> Engine {
    let mut engine = Engine::new();
    engine.set_hash_bytes(HASH_BYTES);
    engine.set_weights(weights.clone());
    engine.normalises = false;
    engine
}

/// Gives each of `jobs` to one of the workers that `worker` makes, and each result to `collect`.
pub fn run<J: Send, R: Send, W: FnMut(J) -> R>(
    setting: Setting,
    unit: &str,
    jobs: Vec<J>,
    worker: impl Fn() -> W + Sync,
    mut collect: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let threads = setting.threads.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let bar = progress_bar(jobs.len() as u64, unit);
    let jobs = Mutex::new(jobs.into_iter());
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..threads {
            let (sender, worker, next) = (sender.clone(), &worker, &next);
            // A failed send means that `collect` has failed, and the work is over.
            scope.spawn(move || {
                std::iter::from_fn(next).map(worker()).try_for_each(|result| sender.send(result).ok())
            });
        }
        drop(sender);
        bar.wrap_iter(results.into_iter()).try_for_each(&mut collect)
    })
}
