//! The nodes and time that a solve may spend, on all threads together.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use super::Task;
use crate::Stop;

/// The nodes between two looks at the clock.
const BATCH: u64 = 1024;

pub(super) struct Budget<'a> {
    started: Instant,
    time: Option<Duration>,
    nodes: u64,
    stop: &'a Stop,
    used: AtomicU64,
    /// Set while a win that is already proved is written out: only `stop` ends that.
    waived: AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn new(task: &Task, stop: &'a Stop) -> Budget<'a> {
        let (started, nodes) = (Instant::now(), task.nodes.unwrap_or(u64::MAX));
        Budget { started, time: task.time, nodes, stop, used: 0.into(), waived: false.into() }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn used(&self) -> u64 {
        self.used.load(Relaxed)
    }

    pub fn waive(&self, waived: bool) {
        self.waived.store(waived, Relaxed);
    }

    /// Books `nodes`, and returns how many may follow before the next call.
    fn book(&self, nodes: u64) -> u64 {
        let used = self.used.fetch_add(nodes, Relaxed) + nodes;
        if self.stop.is_stopped() {
            0
        } else if self.waived.load(Relaxed) {
            BATCH
        } else if self.time.is_some_and(|time| self.elapsed() >= time) {
            0
        } else {
            self.nodes.saturating_sub(used).min(BATCH)
        }
    }
}

/// The budget has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spent;

/// One thread's count of nodes.
pub(super) struct Meter<'a> {
    budget: &'a Budget<'a>,
    nodes: u64,
    booked: u64,
    next_look: u64,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Meter<'a> {
        Meter { budget, nodes: 0, booked: 0, next_look: 0 }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Counts a node, if the budget has room for one.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Spent> {
        if self.nodes >= self.next_look {
            self.settle()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Books the nodes counted so far, and asks whether more may follow.
    #[cold]
    pub fn settle(&mut self) -> Result<(), Spent> {
        self.next_look = self.nodes + self.budget.book(self.nodes - self.booked);
        self.booked = self.nodes;
        if self.next_look > self.nodes { Ok(()) } else { Err(Spent) }
    }
}
