//! The facade: threads, the hash table, and searching with them.

use std::sync::{Mutex, PoisonError};

use kagetsu_eval::Weights;
use kagetsu_rules::Position;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{
    Analysis, Request, Stop,
    search::{self, History, Shared, Table},
    strength,
};

/// The stack of each pool thread. A search on one thread runs on its caller's stack, and needs
/// under half a megabyte of it.
const STACK_BYTES: usize = 8 << 20;

/// A searcher with its threads and what it remembers between searches.
pub struct Engine {
    pool: Option<ThreadPool>,
    hash_bytes: usize,
    /// Allocated by the first search that needs it.
    pub(crate) table: Option<Table>,
    /// One for each thread.
    histories: Vec<Mutex<History>>,
    weights: Option<Weights>,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl Engine {
    /// The most threads that an engine uses.
    pub const MAX_THREADS: usize = 256;
    /// The size of a new engine's hash table.
    pub const DEFAULT_HASH_BYTES: usize = 64 << 20;

    /// An engine with one thread. It allocates its hash table at the first search.
    pub fn new() -> Engine {
        Engine {
            pool: None,
            hash_bytes: Engine::DEFAULT_HASH_BYTES,
            table: None,
            histories: vec![Mutex::default()],
            weights: None,
        }
    }

    /// The memory that a process needs besides the hash table: code, weights, the solver's
    /// small table and each thread's state.
    pub fn overhead_bytes(threads: usize) -> usize {
        (23 << 20) + threads * (1 << 20)
    }

    /// The number of threads that search.
    pub fn threads(&self) -> usize {
        self.histories.len()
    }

    /// Searches on `threads` threads, held between 1 and [`Engine::MAX_THREADS`]. One thread is the
    /// caller's own; so it is if the system refuses more.
    pub fn set_threads(&mut self, threads: usize) {
        let threads = threads.clamp(1, Engine::MAX_THREADS);
        if threads != self.threads() {
            let build = || ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build().ok();
            self.pool = (threads > 1).then(build).flatten();
            self.histories
                .resize_with(self.pool.as_ref().map_or(1, ThreadPool::current_num_threads), Mutex::default);
        }
    }

    /// The size of the hash table.
    pub fn hash_bytes(&self) -> usize {
        self.hash_bytes
    }

    /// Resizes the hash table, which empties it unless the size is the same. The old table is freed
    /// before the new one is allocated.
    pub fn set_hash_bytes(&mut self, bytes: usize) {
        if bytes != self.hash_bytes {
            (self.hash_bytes, self.table) = (bytes, None);
        }
    }

    /// Evaluates with `weights` in place of the embedded ones. It is for training.
    pub fn set_weights(&mut self, weights: Weights) {
        self.weights = Some(weights);
        self.clear();
    }

    /// Forgets earlier searches, so that the next one runs as on a new engine. It takes no time.
    pub fn clear(&mut self) {
        self.table.take_if(|table| !table.clear());
        self.histories.fill_with(Mutex::default);
    }

    /// Runs `job` on each thread with the thread's number, and returns the results in that order.
    pub(crate) fn broadcast<T: Send>(&self, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        match &self.pool {
            Some(pool) => pool.broadcast(|context| job(context.index())),
            None => vec![job(0)],
        }
    }

    /// Finds the best move, calling `progress` after each depth. However soon it is stopped, the
    /// move makes a five or blocks a four if it can, and is no foul unless every empty point is.
    pub fn search(
        &mut self,
        position: &Position,
        request: &Request,
        stop: &Stop,
        progress: &mut (dyn FnMut(&Analysis) + Send),
    ) -> Analysis {
        if request.strength >= strength::FULL || position.stone_count() == 0 {
            return self.search_in_full(position, request, stop, progress);
        }
        let asked = |analysis: &Analysis| {
            let mut analysis = analysis.clone();
            analysis.best = strength::choose(&analysis.lines, position, request).or(analysis.best);
            analysis.lines.truncate(request.lines.max(1));
            analysis
        };
        let weak = strength::weaken(request);
        asked(&self.search_in_full(position, &weak, stop, &mut |analysis| progress(&asked(analysis))))
    }

    fn search_in_full(
        &mut self,
        position: &Position,
        request: &Request,
        stop: &Stop,
        progress: &mut (dyn FnMut(&Analysis) + Send),
    ) -> Analysis {
        self.table.take_if(|table| !table.age());
        let table = self.table.take().unwrap_or_else(|| Table::new(self.hash_bytes));
        let weights =
            self.weights.clone().unwrap_or_else(|| Weights::embedded(position.rule(), position.size()));
        let shared = Shared::new(position, request, stop, &table, &weights);
        let progress = Mutex::new(progress);
        let run = |thread: usize| {
            let mut history = self.histories[thread].lock().unwrap_or_else(PoisonError::into_inner);
            let report =
                |analysis: &Analysis| progress.lock().unwrap_or_else(PoisonError::into_inner)(analysis);
            search::run(&shared, thread, &mut history, &report)
        };
        let found = if shared.timer.is_brief() { vec![run(0)] } else { self.broadcast(run) };
        let analysis = shared.conclude(found);
        self.table = Some(table);
        analysis
    }
}
