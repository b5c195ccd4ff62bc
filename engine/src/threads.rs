//! The threads that an engine searches and solves on.

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The stack of each pool thread. A search on one thread runs on its caller's stack, and needs
/// under half a megabyte of it.
const STACK_BYTES: usize = 8 << 20;

/// A pool of threads, or by default just the caller's own.
#[derive(Default)]
pub(crate) struct Threads(Option<ThreadPool>);

impl Threads {
    /// Just the caller's own.
    pub(crate) const ONE: Threads = Threads(None);

    /// `count` threads. One thread is the caller's own; so it is if the system refuses more.
    pub(crate) fn new(count: usize) -> Threads {
        let build = || ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build().ok();
        Threads((count > 1).then(build).flatten())
    }

    pub(crate) fn count(&self) -> usize {
        self.0.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    /// Runs `job` on each thread with the thread's number, and returns the results in that order.
    pub(crate) fn broadcast<T: Send>(&self, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        match &self.0 {
            Some(pool) => pool.broadcast(|context| job(context.index())),
            None => vec![job(0)],
        }
    }
}
