//! The engine's threads and memory. Each operation is a method in a module of its own.

use std::{fmt, num::NonZeroUsize, thread};

use kagetsu_engine::{self as inner, Limits};

/// The least and the most that an automatic engine takes for its transposition table.
const AUTO_HASH_BYTES: (usize, usize) = (1 << 20, 256 << 20);

/// What does the thinking, with its threads and what it remembers between searches. Engines share
/// nothing.
///
/// Every long operation takes a [`Stop`](crate::Stop) and a callback for its progress. Setting the
/// flag, from that callback or from another thread, makes it return its best answer so far.
pub struct Engine {
    pub(crate) inner: inner::Engine,
    /// `None` leaves the number to each operation.
    pub(crate) threads: Option<usize>,
    /// `None` leaves the size to each operation.
    pub(crate) hash_bytes: Option<usize>,
    /// The book that `inner` uses.
    #[cfg(feature = "book")]
    pub(crate) book: Option<crate::book::Book>,
}

impl Engine {
    /// The most threads that an engine uses.
    pub const MAX_THREADS: usize = inner::Engine::MAX_THREADS;

    /// An engine that works on its caller's thread, with 64 MiB for its transposition table.
    pub fn new() -> Engine {
        Engine { threads: Some(1), hash_bytes: Some(inner::Engine::DEFAULT_HASH_BYTES), ..Engine::auto() }
    }

    /// An engine that fits itself to each operation, as the command line does, until
    /// [`Engine::set_threads`] or [`Engine::set_hash_bytes`] decides for it.
    ///
    /// It uses every core, but one thread under a limit on nodes or depth, so that the result
    /// repeats. Its transposition table is 256 MiB, or less for a short search.
    pub fn auto() -> Engine {
        Engine {
            inner: inner::Engine::new(),
            threads: None,
            hash_bytes: None,
            #[cfg(feature = "book")]
            book: None,
        }
    }

    /// Works on `threads` threads of its own, or on the caller's if that is 1 or less. A search
    /// of under 50 ms is always on the caller's.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = Some(threads.clamp(1, Engine::MAX_THREADS));
    }

    /// Sets the memory for transposition tables, which is taken when it is first needed.
    pub fn set_hash_bytes(&mut self, bytes: usize) {
        self.hash_bytes = Some(bytes);
        self.inner.set_hash_bytes(bytes);
    }

    /// Forgets earlier searches.
    pub fn clear(&mut self) {
        self.inner.clear();
    }

    /// The inner engine, ready for searches within `limits`.
    pub(crate) fn fitted(&mut self, limits: &Limits) -> &mut inner::Engine {
        self.sized(self.threads_for(limits), self.hash_bytes_for(limits))
    }

    pub(crate) fn sized(&mut self, threads: usize, hash_bytes: usize) -> &mut inner::Engine {
        self.inner.set_threads(threads);
        self.inner.set_hash_bytes(hash_bytes);
        &mut self.inner
    }

    /// Whoever limits nodes or depth wants a result that repeats, which takes one thread.
    pub(crate) fn threads_for(&self, limits: &Limits) -> usize {
        let repeatable = limits.nodes.is_some() || limits.depth.is_some();
        self.threads.unwrap_or_else(|| if repeatable { 1 } else { cores() })
    }

    pub(crate) fn hash_bytes_for(&self, limits: &Limits) -> usize {
        let useful = inner::Engine::useful_hash_bytes(limits, self.threads_for(limits));
        let (least, most) = AUTO_HASH_BYTES;
        self.hash_bytes.unwrap_or(useful.map_or(most, |bytes| bytes.clamp(least, most)))
    }
}

/// The number of threads that can run at once.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let threads = self.threads.unwrap_or(self.inner.threads());
        let hash_bytes = self.inner.hash_bytes();
        f.debug_struct("Engine").field("threads", &threads).field("hash_bytes", &hash_bytes).finish()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn an_automatic_table_fits_the_tighter_limit_unless_its_size_is_set() {
        let megabytes = |set: Option<usize>, seconds: Option<u64>, nodes| {
            let mut limits = Limits::default();
            (limits.time, limits.nodes) = (seconds.map(Duration::from_secs), nodes);
            let engine =
                Engine { threads: Some(2), hash_bytes: set.map(|size| size << 20), ..Engine::auto() };
            engine.hash_bytes_for(&limits) >> 20
        };
        assert!((2..256).contains(&megabytes(None, Some(1), None)));
        assert_eq!(megabytes(None, Some(1), Some(100)), 1);
        assert_eq!((megabytes(None, Some(60), None), megabytes(None, None, None)), (256, 256));
        assert_eq!(megabytes(Some(500), Some(1), None), 500);
    }
}
