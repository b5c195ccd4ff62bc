//! Growing a book unattended.
//!
//! A grown position lists some moves, each with a position of its own, and keeps the value of the best
//! of the rest. A step searches a position for that move, after listing the one that it held before.
//! Each step is one transaction, which also backs the values up.

mod back_up;
mod cost;
mod frontier;
mod job;

use std::{
    sync::{Mutex, mpsc},
    thread,
    time::{Duration, Instant},
};

use kagetsu_engine::{Engine, Limits, Stop};
use kagetsu_rules::{Move, Point, opening::Procedure};

pub use self::cost::{Aim, aims};
use self::{frontier::Frontier, job::Job};
use crate::{Book, Contradiction, Error, Stones, Value};

const STACK_BYTES: usize = 8 << 20;

/// How a book is grown. It ends at the first limit reached.
#[derive(Clone, Debug)]
pub struct Growth {
    /// The time for all of it. A search that it cuts short is not stored.
    pub time: Option<Duration>,
    /// No search is begun once the searches have taken this many nodes.
    pub nodes: Option<u64>,
    /// The number of searches.
    pub positions: Option<u64>,
    /// The nodes of one search.
    pub search_nodes: u64,
    /// The searches that run side by side, from 1.
    pub threads: usize,
    /// The transposition table of each.
    pub hash_bytes: usize,
    /// The start of an opening procedure, whose choices are then the most useful.
    pub procedure: Procedure,
    /// Which share of the lines to grow, from 1, and of how many.
    pub shard: (u64, u64),
}

/// What has been stored so far.
#[derive(Clone, Debug, Default)]
pub struct Grown {
    /// The searches.
    pub positions: u64,
    /// Their nodes.
    pub nodes: u64,
    /// The time taken.
    pub time: Duration,
    /// Whether every line is decided.
    pub is_finished: bool,
    /// The results that disagreed with the book.
    pub contradictions: Vec<Contradiction>,
}

/// A job, and the moves that its search leaves out.
type Order = (Job, Vec<Point>);

impl Growth {
    /// How many more searches may be begun.
    fn room(&self, grown: &Grown) -> u64 {
        let by_nodes = self.nodes.map(|most| most.saturating_sub(grown.nodes).div_ceil(self.search_nodes));
        let by_count = self.positions.map(|most| most.saturating_sub(grown.positions));
        by_nodes.into_iter().chain(by_count).min().unwrap_or(u64::MAX)
    }
}

impl Book {
    /// Grows the position after `moves` from `start`, which must not end the game. `progress` is called
    /// whenever a search is on the disk.
    pub fn grow(
        &self,
        start: &Stones,
        moves: &[Move],
        growth: &Growth,
        stop: &Stop,
        progress: &mut dyn FnMut(&Grown),
    ) -> Result<Grown, Error> {
        let (started, mut grown) = (Instant::now(), Grown::default());
        let left = || growth.time.map(|time| time.saturating_sub(started.elapsed()));
        let is_over = || stop.is_stopped() || left().is_some_and(|left| left.is_zero());
        let mut frontier = Frontier::new(self.write(|batch| batch.add_line(start, moves))?.key(), growth);
        let mut engines: Vec<Engine> = (0..growth.threads).map(|_| Engine::new()).collect();
        engines.iter_mut().for_each(|engine| engine.set_hash_bytes(growth.hash_bytes));
        let search = |engine: &mut Engine, (job, covered): &Order| {
            let mut limits = Limits::nodes(growth.search_nodes);
            limits.time = left();
            let found = (!is_over()).then(|| job.search(engine, covered, limits, stop));
            found.filter(|_| !is_over())
        };
        while growth.room(&grown) > 0 && !is_over() && !grown.is_finished {
            let orders = self.read(|| {
                let jobs = frontier.round(self, is_over)?.into_iter();
                let jobs = jobs.take(growth.room(&grown).try_into().unwrap_or(usize::MAX));
                jobs.map(|job| job.covered(self).map(|covered| (job, covered))).collect::<Result<Vec<_>, _>>()
            })?;
            grown.is_finished = orders.is_empty() && !is_over();
            side_by_side(&mut engines, &orders, search, |(job, covered), (rest, nodes)| {
                for each in self.write(|batch| job.store(batch, covered, rest))? {
                    if !grown.contradictions.iter().any(|known| known.key == each.key) {
                        grown.contradictions.push(each);
                    }
                }
                (grown.positions, grown.nodes, grown.time) =
                    (grown.positions + 1, grown.nodes + nodes, started.elapsed());
                progress(&grown);
                Ok(())
            })?;
        }
        Ok(Grown { time: started.elapsed(), ..grown })
    }
}

/// Shares out the searches among `engines`, and stores each result on the caller's thread.
fn side_by_side(
    engines: &mut [Engine],
    orders: &[Order],
    search: impl Fn(&mut Engine, &Order) -> Option<(Value, u64)> + Sync,
    mut store: impl FnMut(&Order, (Value, u64)) -> Result<(), Error>,
) -> Result<(), Error> {
    let queue = Mutex::new(orders.iter());
    let next = || queue.lock().expect("taking an order cannot panic").next();
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for engine in engines.iter_mut().take(orders.len()) {
            let (sender, search) = (sender.clone(), &search);
            let work = move || {
                while let Some(order) = next() {
                    sender.send((order, search(engine, order)?)).ok()?;
                }
                Some(())
            };
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        }
        drop(sender);
        results.into_iter().try_for_each(|(order, found)| store(order, found))
    })
}
