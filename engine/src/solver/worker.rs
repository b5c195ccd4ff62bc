//! One thread's depth-first proof-number search.

use std::sync::atomic::Ordering::Relaxed;

use kagetsu_rules::{Color, Move, Point, Position};

use super::{
    Threats,
    board::Board,
    budget::{Meter, Spent},
    expand::Expansion,
    node::{Cache, Child, Node},
    table::{Numbers, Table, Value},
    vcf::{UNLIMITED, Vcf, scatter},
};

/// The question that a search answers.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// The most moves that the attacker may still make, the five included.
    pub length: u16,
    /// Whether every threat is tried. If not, a failure proves nothing.
    pub exhaustive: bool,
}

impl Goal {
    /// The goal after a move by the attacker or by the defender.
    pub fn after(self, attack: bool) -> Goal {
        if attack { Goal { length: shorter(self.length), ..self } } else { self }
    }

    /// A result holds only for its own limit on the length.
    pub fn key(self, position_key: u64) -> u64 {
        position_key ^ scatter(self.length.into())
    }
}

/// What is left of `length` after an attacking move.
pub(super) fn shorter(length: u16) -> u16 {
    if length == UNLIMITED { length } else { length.saturating_sub(1) }
}

/// When a search hands back although the position is still open.
#[derive(Clone, Copy)]
pub(super) struct Pause {
    pub nodes: u64,
    pub stored: u64,
}

/// What stays the same throughout one descent.
struct Descent<'a> {
    table: &'a Table,
    pause: Pause,
    shared: bool,
}

pub(super) struct Worker<'a> {
    pub position: Position,
    pub board: Board,
    pub attacker: Color,
    pub threats: Threats,
    pub vcf: Vcf,
    pub meter: Meter<'a>,
    /// The positions that this thread has added to the table.
    pub stored: u64,
    cache: Cache,
}

impl<'a> Worker<'a> {
    /// A worker for the side to move in `root`, which keeps at most `bytes` of its own.
    pub fn new(root: &Position, threats: Threats, meter: Meter<'a>, bytes: usize) -> Worker<'a> {
        let stones = Color::ALL.map(|color| root.stones(color));
        let cache_bytes = if threats == Threats::Fours { 0 } else { bytes / 4 * 3 };
        Worker {
            position: Position::with_stones(root.rule(), root.size(), stones, root.side()),
            board: Board::new(root),
            attacker: root.side(),
            threats,
            vcf: Vcf::new(bytes - cache_bytes),
            meter,
            stored: 0,
            cache: Cache::new(cache_bytes),
        }
    }

    pub fn attacking(&self) -> bool {
        self.position.side() == self.attacker
    }

    pub fn play(&mut self, played: Move) {
        if let Move::Place(point) = played {
            self.board.flip(point, self.position.side());
        }
        self.position.play(played);
    }

    pub fn undo(&mut self) {
        if let Some(Move::Place(point)) = self.position.undo() {
            self.board.flip(point, self.position.side());
        }
    }

    /// Goes to the position that `line` reaches from the root.
    pub fn go_to(&mut self, line: &[Move]) {
        while self.position.last_move().is_some() {
            self.undo();
        }
        line.iter().for_each(|&played| self.play(played));
    }

    pub fn pause_after(&self, nodes: u64, stored: u64) -> Pause {
        Pause { nodes: self.meter.nodes().saturating_add(nodes), stored: self.stored.saturating_add(stored) }
    }

    pub fn has_reached(&self, pause: Pause) -> bool {
        self.meter.nodes() >= pause.nodes || self.stored >= pause.stored
    }

    /// Searches the present position until it is settled or `pause` is reached.
    pub fn descend(&mut self, table: &Table, goal: Goal, pause: Pause, shared: bool) -> Result<Value, Spent> {
        if let Some(value) =
            table.get(goal.key(self.position.key()), goal.exhaustive).filter(|value| !value.is_open())
        {
            return Ok(value);
        }
        let bounds = Numbers { proof: f32::INFINITY, disproof: f32::INFINITY };
        self.search(&Descent { table, pause, shared }, goal, bounds, 0)
    }

    /// `twin`, unless it is 0, turns this position's key into that of a similar one, whose proof is
    /// tried first.
    fn search(&mut self, descent: &Descent, goal: Goal, bounds: Numbers, twin: u64) -> Result<Value, Spent> {
        let (key, start) = (goal.key(self.position.key()), self.meter.nodes());
        let cache_key = key ^ u64::from(goal.exhaustive);
        self.meter.tick()?;
        let expansion = match self.cache.take(cache_key) {
            Some(node) => Expansion::Open(node),
            None => self.expand(goal)?.guided(|node| self.follow_twin(descent.table, goal, twin, node)),
        };
        let value = match expansion {
            // Most moves tried are no threat. Their parent remembers that, and the table is spared.
            Expansion::NoThreat => return Ok(Value::Failed),
            Expansion::Settled(value) => value,
            Expansion::Open(mut node) => {
                let value = self.visit(descent, goal, bounds, twin, &mut node)?;
                if value.is_open() {
                    self.cache.put(cache_key, node);
                }
                value
            }
        };
        self.stored += u64::from(descent.table.put(key, goal.exhaustive, value, self.meter.nodes() - start));
        Ok(value)
    }

    fn visit(
        &mut self,
        descent: &Descent,
        goal: Goal,
        bounds: Numbers,
        twin: u64,
        node: &mut Node,
    ) -> Result<Value, Spent> {
        let next = goal.after(node.attacking);
        let mut settled = self.refresh(descent.table, next, node);
        loop {
            let value = settled.unwrap_or_else(|| node.value());
            let Value::Open(numbers) = value else { return Ok(value) };
            let paused = self.has_reached(descent.pause);
            if paused || numbers.proof >= bounds.proof || numbers.disproof >= bounds.disproof {
                return Ok(value);
            }

            let visitors = |child: &Child| descent.table.visitors(self.child_key(next, child.point));
            let crowding = |child: &Child| 1.0 + 2.0 * f32::from(visitors(child).load(Relaxed));
            let (at, bounds) =
                node.select(numbers, bounds, |child| if descent.shared { crowding(child) } else { 1.0 });
            let child = node.children[at];
            let visitors = descent.shared.then(|| visitors(&child));
            let twin = self.twin_of(node, &child).unwrap_or(twin);

            visitors.inspect(|count| _ = count.fetch_add(1, Relaxed));
            self.play(child.played());
            let value = self.search(descent, next, bounds, twin);
            self.undo();
            visitors.inspect(|count| _ = count.fetch_sub(1, Relaxed));

            settled = node.update(at, value?);
            if descent.shared && settled.is_none() {
                settled = self.refresh(descent.table, next, node);
            }
        }
    }

    /// The pass gets a key that is in no table, so its value comes only from its own visits.
    fn child_key(&self, next: Goal, point: Option<Point>) -> u64 {
        next.key(point.map_or(0, |point| self.position.key_after(point)))
    }

    /// Takes in what transpositions and other threads have found out about the children.
    fn refresh(&self, table: &Table, next: Goal, node: &mut Node) -> Option<Value> {
        (0..node.children.len()).rev().find_map(|at| {
            let value = table.get(self.child_key(next, node.children[at].point), next.exhaustive)?;
            node.update(at, value)
        })
    }

    /// A new twin for the positions below a defence.
    fn twin_of(&mut self, node: &Node, child: &Child) -> Option<u64> {
        let point = child.point.filter(|_| !node.attacking)?;
        if child.delays {
            let block = *self.position.completions(point, !self.attacker).first()?;
            let before = self.position.key();
            self.position.make(point);
            let after = self.position.key_after(block);
            self.position.undo();
            return Some(before ^ after);
        }
        None
    }

    /// Makes the moves that won in the twin position look cheap.
    fn follow_twin(&self, table: &Table, goal: Goal, twin: u64, node: &mut Node) {
        if twin == 0 {
            return;
        }
        let Some(Value::Won { best, .. }) = table.get(goal.key(self.position.key() ^ twin), false) else {
            return;
        };
        for child in &mut node.children {
            if !node.attacking {
                child.numbers.proof *= 0.1;
            } else if child.point == best {
                child.weight = 1.0;
                child.numbers.proof *= 0.1;
            } else {
                child.weight *= 2.0;
            }
        }
    }
}
