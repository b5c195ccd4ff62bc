//! What a search is asked for.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use kagetsu_rules::{Point, Position};
use web_time::Instant;

/// A game clock. The engine decides how much of it a move is worth, and stays inside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The most that this move may take.
    pub turn: Option<Duration>,
    /// What is left for the rest of the game.
    pub remaining: Option<Duration>,
    /// What each move adds to `remaining`.
    pub increment: Duration,
}

/// When a search ends: at the first limit reached. With none it runs until it is stopped or the
/// result is certain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// A time to use in full, as an analyst expects.
    pub time: Option<Duration>,
    /// A game clock. Under one, a forced move is played at once.
    pub clock: Option<Clock>,
    /// The last depth to search.
    pub depth: Option<u32>,
    /// The moves to make, on all threads together.
    pub nodes: Option<u64>,
}

impl Limits {
    /// Only a limit on nodes. With one thread such a search repeats exactly.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// Only a fixed time.
    pub fn time(time: Duration) -> Limits {
        Limits { time: Some(time), ..Limits::default() }
    }
}

/// Everything that a search needs besides the position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// When to end.
    pub limits: Limits,
    /// When the time limits began to run, if that was before the call.
    pub started: Option<Instant>,
    /// How many best moves get an exact score and a line. `usize::MAX` values every candidate.
    pub lines: usize,
    /// Whether moves that are mirror images of each other share one of several lines. A single line
    /// always stands for its mirror images.
    pub distinct: bool,
    /// Whether a search that ends inside a depth may give a mere bound as its score. That is the best
    /// guess, and so suits training, but it can be far out.
    pub bounds: bool,
    /// If not empty, the only points to consider, however far away or hopeless they are.
    pub only: Vec<Point>,
    /// Points not to consider. If `only` and `exclude` leave no allowed move, both are ignored.
    pub exclude: Vec<Point>,
    /// Whether lines get a draw rate, and wins their last moves. Each depth replays its lines for them.
    pub details: bool,
    /// Whether the engine may pass.
    pub allow_pass: bool,
    /// The number of stones at which the game is drawn.
    pub draw_after: Option<usize>,
    /// From 0, which a beginner can beat, to 100, the full strength.
    pub strength: u8,
    /// Varies the choices made below full strength, and among mirror images.
    pub seed: u64,
}

impl Request {
    /// The best line, at full strength, within `limits`.
    pub fn new(limits: Limits) -> Request {
        Request {
            limits,
            started: None,
            lines: 1,
            distinct: false,
            bounds: false,
            only: Vec::new(),
            exclude: Vec::new(),
            details: true,
            allow_pass: false,
            draw_after: None,
            strength: 100,
            seed: 0,
        }
    }

    /// The number of stones at which the game in `position` is drawn.
    pub(crate) fn stone_limit(&self, position: &Position) -> usize {
        // A game that has gone on past its limit is evidently not played with one.
        let limit = self.draw_after.filter(|&limit| limit > position.stone_count());
        limit.unwrap_or(usize::MAX).min(position.size().area())
    }
}

/// Ends a search from another thread. Clones share one flag, which the engine never sets or clears.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A flag that is not set.
    pub fn new() -> Stop {
        Stop::default()
    }

    /// Makes every search that holds this flag return its best answer so far.
    pub fn stop(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Stop::stop`] has been called.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        #[cfg(target_family = "wasm")]
        if IS_CANCELLED.get().is_some_and(|ask| ask()) {
            self.stop();
        }
        self.0.load(Ordering::Relaxed)
    }

    /// Makes every flag ask `is_cancelled` whenever it is read. A browser's worker has no second thread
    /// that could set one during a search.
    #[cfg(target_family = "wasm")]
    #[doc(hidden)]
    pub fn poll_with(is_cancelled: fn() -> bool) {
        IS_CANCELLED.set(Some(is_cancelled));
    }
}

#[cfg(target_family = "wasm")]
thread_local! {
    static IS_CANCELLED: std::cell::Cell<Option<fn() -> bool>> = const { std::cell::Cell::new(None) };
}
