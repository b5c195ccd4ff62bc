//! Iterative-deepening alpha-beta. Threads search the same tree and share only the hash table.

mod history;
mod leaf;
mod line;
mod moves;
mod node;
mod picker;
mod root;
mod selectivity;
mod table;
mod tactics;
mod worker;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub(crate) use history::History;
use kagetsu_eval::Weights;
use kagetsu_rules::Position;
pub use moves::candidates;
pub(crate) use picker::log2;
pub(crate) use root::run;
pub(crate) use table::Table;

use crate::{Analysis, Request, Stop, lookout::Lookout, time::Timer};

/// What the threads of one search have in common.
pub(crate) struct Shared<'a> {
    position: &'a Position,
    request: &'a Request,
    stop: &'a Stop,
    table: &'a Table,
    weights: &'a Weights,
    pub(crate) timer: Timer,
    lookout: Lookout,
    nodes: AtomicU64,
    /// Set when the first thread is done.
    finished: AtomicBool,
}

impl<'a> Shared<'a> {
    pub(crate) fn new(
        position: &'a Position,
        request: &'a Request,
        stop: &'a Stop,
        table: &'a Table,
        weights: &'a Weights,
    ) -> Shared<'a> {
        let timer = Timer::new(request, position);
        let lookout = Lookout::run(position, request, &timer, stop);
        Shared {
            position,
            request,
            stop,
            table,
            weights,
            timer,
            nodes: AtomicU64::new(lookout.nodes),
            lookout,
            finished: AtomicBool::new(false),
        }
    }

    /// The search's answer, from each thread's: the first thread's, unless another saw a quicker
    /// win, or got deeper with a better score.
    pub(crate) fn conclude(&self, found: Vec<Analysis>) -> Analysis {
        let score = |analysis: &Analysis| analysis.lines.first().map(|line| line.score);
        let best = found.into_iter().reduce(|best, other| {
            let wins = score(&other).and_then(|score| score.mate()).is_some_and(|plies| plies > 0);
            let lost = score(&best).and_then(|score| score.mate()).is_some_and(|plies| plies < 0);
            let better = score(&other) > score(&best) && (wins || (other.depth > best.depth && !lost));
            if better && other.lines.len() == best.lines.len() { other } else { best }
        });
        Analysis { nodes: self.nodes.load(Relaxed), time: self.timer.elapsed(), ..best.unwrap_or_default() }
    }
}
