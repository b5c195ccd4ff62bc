//! Settles one position at a time, with as many threads and as large a table as it turns out to need.

use std::sync::Mutex;

use kagetsu_rules::{Color, Move, Position};

use super::{
    budget::{Budget, Meter, Spent},
    descent::Descent,
    params,
    table::{ProofTable, Value},
    task::Threats,
    worker::{Goal, Pause, Worker},
};
use crate::threads::Threads;

/// The nodes of a question that the first thread searches alone: waking the others costs more
/// than an easy question does.
const SOLO_NODES: u64 = 20_000;
/// The nodes after which a thread starts again from the top, in case another has settled the
/// position that it is under.
const SLICE_NODES: u64 = 10_000;

/// How moves are ordered. The network finds most wins sooner than the patterns do, but it overlooks some.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Network,
    /// The two take turns.
    Both,
}

pub(super) struct Team<'a> {
    /// The thread that walks the lines. Questions are about its position.
    pub first: Worker<'a>,
    pub budget: &'a Budget<'a>,
    helpers: Vec<Mutex<Worker<'a>>>,
    threads: &'a Threads,
    root: &'a Position,
    table: ProofTable,
    worker_bytes: usize,
}

impl<'a> Team<'a> {
    pub fn new(
        threads: &'a Threads,
        bytes: usize,
        root: &'a Position,
        attacker: Color,
        threats: Threats,
        budget: &'a Budget<'a>,
    ) -> Team<'a> {
        // What is left over covers the table's growth and the allocator's waste.
        let (table_bytes, worker_bytes) = match threats {
            Threats::Fours => (bytes / 16, bytes / 4 * 3),
            Threats::All | Threats::Any => (bytes / 2, bytes / 4 / threads.count()),
        };
        let first = Worker::new(root, attacker, threats, Meter::new(budget), worker_bytes);
        Team {
            first,
            budget,
            helpers: Vec::new(),
            threads,
            root,
            table: ProofTable::new(table_bytes),
            worker_bytes,
        }
    }

    /// Answers `question` after `played`, then takes the move back.
    pub fn after<T>(&mut self, played: Move, question: impl FnOnce(&mut Self) -> T) -> T {
        self.first.play(played);
        let answer = question(self);
        self.first.undo();
        answer
    }

    /// What the table says of a win in `length` moves.
    pub fn known(&self, length: u16) -> Option<Value> {
        self.table.get(Goal { length, exhaustive: false }.key(self.first.position.key()), false)
    }

    /// Whether the attacker wins in `length` moves. The value is open only if about `nodes` were
    /// not enough to tell.
    pub fn settle(&mut self, length: u16, nodes: u64) -> Result<Value, Spent> {
        let start = self.nodes()?;
        let full = Goal { length, exhaustive: true };
        let begun = self.table.get(full.key(self.first.position.key()), true).is_some();
        if !begun && self.first.threats != Threats::Fours {
            let value = self.attempt(length, nodes, Order::Both)?;
            if value != Value::Failed {
                return Ok(value);
            }
        }
        self.first.is_guided = false;
        self.pursue(full, start, nodes)
    }

    /// As [`Team::settle`], by the likely attacks alone. A failure proves nothing.
    pub fn attempt(&mut self, length: u16, nodes: u64, order: Order) -> Result<Value, Spent> {
        let (start, mut turn) = (self.nodes()?, params::FIRST_TURN);
        self.first.is_guided = true;
        loop {
            let until = if order == Order::Both { nodes.min(self.nodes()? - start + turn) } else { nodes };
            let value = self.pursue(Goal { length, exhaustive: false }, start, until)?;
            if !value.is_open() || self.nodes()? - start >= nodes {
                return Ok(value);
            }
            self.first.is_guided ^= true;
            turn += if self.first.is_guided { 0 } else { turn / 2 };
        }
    }

    /// Empties the table if it is full. It keeps what was dear to find, which may lie far behind.
    pub fn forget_if_full(&mut self) {
        if self.first.stored > self.table.most_positions() {
            self.table.clear();
            self.first.stored = 0;
        }
    }

    fn nodes(&mut self) -> Result<u64, Spent> {
        self.first.meter.settle()?;
        let helpers = self.helpers.iter_mut().map(|helper| helper.get_mut().expect(POISON).meter.nodes());
        Ok(self.first.meter.nodes() + helpers.sum::<u64>())
    }

    fn pursue(&mut self, goal: Goal, start: u64, nodes: u64) -> Result<Value, Spent> {
        let alone = self.threads.count() == 1 || self.first.threats == Threats::Fours;
        loop {
            let (room, used) = (self.make_room(), self.nodes()? - start);
            let left = nodes.saturating_sub(used).max(1);
            let value = if alone || used < SOLO_NODES {
                let nodes = if alone { left } else { left.min(SOLO_NODES) };
                let pause = self.first.pause_after(nodes, room);
                Descent { worker: &mut self.first, table: &self.table, pause, shared: false }.run(goal)?
            } else {
                self.together(goal, left, room)?
            };
            if !value.is_open() || self.nodes()? - start >= nodes {
                return Ok(value);
            }
        }
    }

    /// Grows the table if it is crowded, and returns how many positions it can take until it is.
    fn make_room(&mut self) -> u64 {
        let helpers = self.helpers.iter_mut().map(|helper| helper.get_mut().expect(POISON).stored);
        let stored = self.first.stored + helpers.sum::<u64>();
        // Growing a little early saves a string of ever shorter descents.
        while self.table.crowded_at().is_some_and(|crowded| stored >= crowded / 4 * 3) {
            self.table.grow();
        }
        self.table.crowded_at().map_or(u64::MAX, |crowded| crowded - stored)
    }

    fn together(&mut self, goal: Goal, nodes: u64, room: u64) -> Result<Value, Spent> {
        let threads = self.threads.count();
        let Worker { attacker, threats: kind, is_guided, .. } = self.first;
        let new = || Worker::new(self.root, attacker, kind, Meter::new(self.budget), self.worker_bytes);
        self.helpers.resize_with(threads - 1, || Mutex::new(new()));
        let line: Vec<Move> = self.first.position.moves().collect();
        let (first, helpers, table) = (Mutex::new(&mut self.first), &self.helpers, &self.table);
        let share = |total: u64| total.div_ceil(threads as u64);

        // The first thread to come back ends the round for all. A settled value outranks any other.
        let outcome: Mutex<Option<Result<Value, Spent>>> = Mutex::new(None);
        let work = |worker: &mut Worker| {
            worker.go_to(&line);
            worker.is_guided = is_guided;
            let end = worker.pause_after(share(nodes), share(room));
            loop {
                let slice = Pause { nodes: end.nodes.min(worker.meter.nodes() + SLICE_NODES), ..end };
                let result = Descent { worker, table, pause: slice, shared: true }.run(goal);
                let mut outcome = outcome.lock().expect(POISON);
                if result.is_ok_and(|value| !value.is_open()) {
                    *outcome = Some(result);
                } else if worker.meter.settle().is_err() || worker.has_reached(end) {
                    outcome.get_or_insert(result);
                }
                if outcome.is_some() {
                    _ = worker.meter.settle();
                    return;
                }
            }
        };
        self.threads.broadcast(|thread| match thread.checked_sub(1) {
            None => work(&mut first.lock().expect(POISON)),
            Some(helper) => work(&mut helpers[helper].lock().expect(POISON)),
        });
        outcome.into_inner().expect(POISON).expect("a thread returns only once there is an outcome")
    }
}

const POISON: &str = "a thread's panic has ended the solve before this";
