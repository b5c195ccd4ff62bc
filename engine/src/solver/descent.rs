//! The depth-first proof-number search.

use std::sync::atomic::Ordering::Relaxed;

use kagetsu_rules::{Point, PointSet};

use super::{
    budget::Spent,
    expand::Expansion,
    node::{Child, Node},
    params,
    table::{Numbers, ProofTable, Value},
    worker::{Goal, Pause, Worker},
};

/// One thread's search from its present position.
pub(super) struct Descent<'a, 'b> {
    pub worker: &'a mut Worker<'b>,
    pub table: &'a ProofTable,
    pub pause: Pause,
    /// Whether other threads are using the table.
    pub shared: bool,
}

/// What a position is searched with.
#[derive(Clone, Copy)]
struct Visit {
    goal: Goal,
    /// The search hands back when either number reaches its bound.
    bounds: Numbers,
    /// Below a four that only delays: what turns a key into that of the same position without the
    /// four and its block. That one is proved already, and its winning move is tried first.
    twin: Option<u64>,
}

impl Descent<'_, '_> {
    /// Searches until the position is settled or the pause is reached.
    pub fn run(mut self, goal: Goal) -> Result<Value, Spent> {
        match self.get(goal.key(self.worker.position.key()), goal) {
            Some(value) if !value.is_open() => Ok(value),
            _ => {
                let bounds = Numbers { proof: f32::INFINITY, disproof: f32::INFINITY };
                self.search(Visit { goal, bounds, twin: None }, None)
            }
        }
    }

    /// The two orders of moves share what they settle, but each has its own numbers.
    fn open_key(&self, key: u64) -> u64 {
        if self.worker.is_guided { !key } else { key }
    }

    fn get(&self, key: u64, goal: Goal) -> Option<Value> {
        match self.table.get(key, goal.exhaustive) {
            None | Some(Value::Open(_)) if self.worker.is_guided => {
                self.table.get(self.open_key(key), goal.exhaustive)
            }
            value => value,
        }
    }

    fn search(&mut self, visit: Visit, focus: Option<&PointSet>) -> Result<Value, Spent> {
        let (goal, start) = (visit.goal, self.worker.meter.nodes());
        let key = goal.key(self.worker.position.key());
        let cache_key = self.open_key(key) ^ u64::from(goal.exhaustive);
        self.worker.meter.tick()?;
        let expansion = match self.worker.cache.take(cache_key) {
            Some(node) => Expansion::Open(node),
            None => self.worker.expand(goal, focus)?,
        };
        let value = match expansion {
            // Most moves tried are no threat. Their parent remembers that, and the table is spared.
            Expansion::NoThreat => return Ok(Value::Failed),
            Expansion::Settled(value) => value,
            Expansion::Open(mut node) => {
                self.follow_twin(visit, &mut node);
                let value = self.search_children(visit, &mut node)?;
                if value.is_open() {
                    self.worker.cache.put(cache_key, node);
                }
                value
            }
        };
        let key = if value.is_open() { self.open_key(key) } else { key };
        let is_new = self.table.put(key, goal.exhaustive, value, self.worker.meter.nodes() - start);
        self.worker.stored += u64::from(is_new);
        Ok(value)
    }

    fn search_children(&mut self, visit: Visit, node: &mut Node) -> Result<Value, Spent> {
        let (goal, bounds) = (visit.goal.after(node.attacking), visit.bounds);
        let mut settled = self.refresh(goal, node);
        loop {
            let value = settled.unwrap_or_else(|| node.value());
            let Value::Open(numbers) = value else { return Ok(value) };
            let exceeded = numbers.proof >= bounds.proof || numbers.disproof >= bounds.disproof;
            if exceeded || self.worker.has_reached(self.pause) {
                return Ok(value);
            }
            let (at, bounds) = node.select(numbers, bounds, |child| self.crowding(goal, child));
            let child = &mut node.children[at];
            let twin =
                child.point.filter(|_| child.delays).map(|four| self.exchange_key(four)).or(visit.twin);
            let value = self.search_child(child, Visit { goal, bounds, twin })?;
            settled = node.update(at, value);
            if self.shared && settled.is_none() && value.is_open() {
                settled = self.refresh(goal, node);
            }
        }
    }

    fn search_child(&mut self, child: &mut Child, visit: Visit) -> Result<Value, Spent> {
        let (key, mut focus) = (self.key_of(visit.goal, child), None);
        if let (Some(point), Some(roots)) = (child.point, child.untested.take()) {
            let focus = focus.insert(self.worker.focus(point, roots));
            if !self.worker.threatens(point, focus, visit.goal)? {
                return Ok(Value::Failed);
            } else if let Some(known) = self.get(key, visit.goal) {
                return Ok(known);
            }
        }
        let visitors = self.shared.then(|| self.table.visitors(key));
        visitors.inspect(|count| _ = count.fetch_add(1, Relaxed));
        self.worker.play(child.played());
        let value = self.search(visit, focus.as_ref());
        self.worker.undo();
        visitors.inspect(|count| _ = count.fetch_sub(1, Relaxed));
        value
    }

    /// The pass gets a key that is in no table, so its value comes only from its own visits.
    fn key_of(&self, goal: Goal, child: &Child) -> u64 {
        goal.key(child.point.map_or(0, |point| self.worker.position.key_after(point)))
    }

    /// Steers a thread away from the moves that others are below.
    fn crowding(&self, goal: Goal, child: &Child) -> f32 {
        if !self.shared {
            return 1.0;
        }
        1.0 + params::CROWDING * f32::from(self.table.visitors(self.key_of(goal, child)).load(Relaxed))
    }

    /// Takes in what transpositions and other threads have found out about the children.
    fn refresh(&self, goal: Goal, node: &mut Node) -> Option<Value> {
        (0..node.children.len()).rev().find_map(|at| {
            let child = Some(&node.children[at]).filter(|child| child.untested.is_none())?;
            let value = self.get(self.key_of(goal, child), goal)?;
            node.update(at, value)
        })
    }

    /// What the defender's `four` and its block add to the key.
    fn exchange_key(&mut self, four: Point) -> u64 {
        let Worker { board, position, attacker, .. } = self.worker;
        let block = board.view(four, !*attacker).gaps(4).first(four);
        position.make(four);
        let after = position.key_after(block);
        position.undo();
        after ^ position.key()
    }

    fn follow_twin(&self, visit: Visit, node: &mut Node) {
        let Some(twin) = visit.twin.filter(|_| node.attacking) else { return };
        // The twin has not spent a move on the block.
        let goal = Goal { length: visit.goal.length.saturating_add(1), ..visit.goal };
        if let Some(Value::Won { best, .. }) =
            self.table.get(goal.key(self.worker.position.key() ^ twin), false)
            && let Some(child) = node.children.iter_mut().find(|child| child.point == best)
        {
            child.cost = 1.0;
        }
    }
}
