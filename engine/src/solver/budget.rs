//! The nodes and time that a solve may spend, on all threads together.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use super::task::{Progress, Task};
use crate::{Stop, time::Timer};

/// The nodes between two looks at the clock.
const BATCH: u64 = 1024;
/// The nodes between two reports of progress.
const REPORT_EVERY: u64 = 1 << 15;

pub(crate) struct Budget<'a> {
    timer: Timer,
    nodes: u64,
    stop: &'a Stop,
    report: &'a (dyn Fn(&Progress) + Sync),
    used: AtomicU64,
    /// Set while a win that is already proved is written out: only `stop` ends that.
    waived: AtomicBool,
    /// Set when one thread has the answer, and the others are to drop their work.
    closed: AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn new(task: &Task, stop: &'a Stop, report: &'a (dyn Fn(&Progress) + Sync)) -> Budget<'a> {
        let (timer, nodes) = (Timer::after(task.time), task.nodes.unwrap_or(u64::MAX));
        Budget { timer, nodes, stop, report, used: 0.into(), waived: false.into(), closed: false.into() }
    }

    pub fn elapsed(&self) -> Duration {
        self.timer.elapsed()
    }

    pub fn used(&self) -> u64 {
        self.used.load(Relaxed)
    }

    pub fn waive(&self, waived: bool) {
        self.waived.store(waived, Relaxed);
    }

    pub fn close(&self) {
        self.closed.store(true, Relaxed);
    }

    /// Books `nodes`, and says whether more may follow.
    pub fn spend(&self, nodes: u64) -> bool {
        self.book(nodes) > 0
    }

    /// Books `nodes`, and returns how many may follow before the next call.
    fn book(&self, nodes: u64) -> u64 {
        let used = self.used.fetch_add(nodes, Relaxed) + nodes;
        if used / REPORT_EVERY > (used - nodes) / REPORT_EVERY {
            (self.report)(&Progress { nodes: used, time: self.elapsed(), defences: None });
        }
        if self.stop.is_stopped() || self.closed.load(Relaxed) {
            0
        } else if self.waived.load(Relaxed) {
            BATCH
        } else if self.timer.is_out() {
            0
        } else {
            self.nodes.saturating_sub(used).min(BATCH)
        }
    }
}

/// The budget has run out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spent;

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
