//! The facade: one searcher and one solver, and the threads and memory that they take turns with.

use kagetsu_eval::Weights;
use kagetsu_rules::Position;

use crate::{
    Analysis, Limits, Request, Stop, normalisation, presolve,
    prover::{Archive, Prover},
    search::{Job, Searcher},
    solver::{self, Solution, Task},
    strength,
    threads::Threads,
    time::Timer,
};

/// Ample room for what the search or the solver stores for one node.
const HASH_BYTES_PER_NODE: u64 = 64;
/// Ample room for what one thread stores in a millisecond. Touching more fresh memory than that can
/// take a virtual machine a third of the time.
const HASH_BYTES_PER_MILLISECOND: u128 = 16 << 10;

/// Searches and solves. Opening decisions and reviews are built on it.
pub struct Engine {
    /// What [`Engine::search_with_book`], opening decisions and reviews use and add to.
    pub book: Option<std::sync::Arc<dyn crate::book::Book>>,
    /// Whether opening decisions consult the embedded table. It is turned off to measure what that gains.
    pub uses_opening_table: bool,
    /// Whether searches report [normalised](normalisation) scores. Training learns from raw ones,
    /// whose draw rates are raw too.
    pub normalises: bool,
    threads: Threads,
    hash_bytes: usize,
    searcher: Searcher,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl Engine {
    /// The most threads that an engine uses.
    pub const MAX_THREADS: usize = 256;
    /// The size of a new engine's transposition table.
    pub const DEFAULT_HASH_BYTES: usize = 64 << 20;

    /// An engine with one thread. It allocates its transposition table at the first search.
    pub fn new() -> Engine {
        Engine {
            book: None,
            uses_opening_table: true,
            normalises: true,
            threads: Threads::default(),
            hash_bytes: Engine::DEFAULT_HASH_BYTES,
            searcher: Searcher::default(),
        }
    }

    /// The memory that a process needs besides the transposition table: code, weights, the solver's
    /// small table and each thread's state.
    pub fn overhead_bytes(threads: usize) -> usize {
        (23 << 20) + threads * (1 << 20)
    }

    /// The largest table that `threads` can use within the time and nodes of `limits`, if either is
    /// limited. A larger one only takes longer to set up, and falls out of the cache.
    pub fn useful_hash_bytes(limits: &Limits, threads: usize) -> Option<usize> {
        let by_nodes = limits.nodes.map(|nodes| u128::from(nodes) * u128::from(HASH_BYTES_PER_NODE));
        let by_time = limits.time.map(|time| time.as_millis() * HASH_BYTES_PER_MILLISECOND * threads as u128);
        by_nodes.into_iter().chain(by_time).min().map(|bytes| bytes.try_into().unwrap_or(usize::MAX))
    }

    /// The number of threads that search.
    pub fn threads(&self) -> usize {
        self.threads.count()
    }

    /// Searches on `threads` threads, held between 1 and [`Engine::MAX_THREADS`]. One thread is the
    /// caller's own; so it is if the system refuses more.
    pub fn set_threads(&mut self, threads: usize) {
        let threads = threads.clamp(1, Engine::MAX_THREADS);
        if threads != self.threads() {
            self.threads = Threads::new(threads);
        }
    }

    /// The size of the transposition table, and the most memory that a solve takes.
    pub fn hash_bytes(&self) -> usize {
        self.hash_bytes
    }

    /// Resizes the transposition table, which empties it unless the size is the same. The old table
    /// is freed before the new one is allocated.
    pub fn set_hash_bytes(&mut self, bytes: usize) {
        if bytes != self.hash_bytes {
            self.hash_bytes = bytes;
            self.searcher.free_table();
        }
    }

    /// Evaluates with `weights` in place of the embedded ones. It is for training.
    pub fn set_weights(&mut self, weights: Weights) {
        self.searcher.set_weights(weights);
    }

    /// Forgets earlier searches, so that the next one runs as on a new engine. It takes no time.
    pub fn clear(&mut self) {
        self.searcher.clear();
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
        let is_weak = request.strength < strength::FULL && position.stone_count() > 0;
        let normalises = self.normalises;
        let asked = |mut analysis: Analysis| {
            if is_weak {
                analysis.best = strength::choose(&analysis.lines, position, request).or(analysis.best);
                analysis.lines.truncate(request.lines.max(1));
            }
            if normalises { normalisation::normalise(analysis, position) } else { analysis }
        };
        let weak = is_weak.then(|| strength::weaken(request));
        let progress = &mut |analysis| progress(&asked(analysis));
        asked(self.solve_then_search(position, weak.as_ref().unwrap_or(request), stop, progress))
    }

    fn solve_then_search(
        &mut self,
        position: &Position,
        request: &Request,
        stop: &Stop,
        progress: &mut (dyn FnMut(Analysis) + Send),
    ) -> Analysis {
        let timer = Timer::new(request, position);
        let solved = presolve::run(position, request, &timer, stop);
        let consultation = solved.consultation(request, &timer, self.hash_bytes);
        let job = Job {
            position,
            request,
            stop,
            timer,
            spent_nodes: solved.nodes,
            is_won: solved.has_won(),
            consultation,
            go_on: &|_| true,
        };
        let progress = &mut |analysis: Analysis| progress(solved.improve(analysis));
        solved.improve(self.searcher.search(job, &self.threads, self.hash_bytes, progress))
    }

    /// Looks for a forced win, in a game that has not ended, calling `progress` some thirty times a
    /// second.
    ///
    /// It takes memory as it needs it, up to [`Engine::hash_bytes`], and keeps nothing between calls.
    pub fn solve(
        &mut self,
        position: &Position,
        task: &Task,
        stop: &Stop,
        progress: &mut (dyn FnMut(&solver::Progress) + Send),
    ) -> Solution {
        self.solve_with(None, position, task, stop, progress)
    }

    /// As [`Engine::solve`], using the wins in `book` and adding each that it proves.
    pub fn solve_with(
        &mut self,
        book: Option<&dyn Archive>,
        position: &Position,
        task: &Task,
        stop: &Stop,
        progress: &mut (dyn FnMut(&solver::Progress) + Send),
    ) -> Solution {
        let report = &mut |so_far: &solver::Progress| {
            // A solve that lasts long enough to report is about to need the searcher's memory.
            self.searcher.free_table();
            progress(so_far);
        };
        Prover::new(&self.threads, self.hash_bytes, task, book, stop, report).solve(position)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_useful_table_follows_the_tighter_limit() {
        let bytes = |seconds: Option<u64>, nodes| {
            let limits = Limits { time: seconds.map(Duration::from_secs), nodes, ..Limits::default() };
            Engine::useful_hash_bytes(&limits, 2)
        };
        assert_eq!([bytes(Some(1), None), bytes(Some(1), Some(100))], [Some(32_768_000), Some(6400)]);
        assert_eq!([bytes(None, None), bytes(Some(u64::MAX), Some(u64::MAX))], [None, Some(usize::MAX)]);
    }
}
