//! A position's open moves, the arithmetic of proof numbers on them, and the cache that holds them
//! between visits.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hasher},
};

use kagetsu_rules::{Move, Point};

use super::{
    openings::Roots,
    params,
    table::{HUGE, Numbers, Value},
};

/// A move whose result is not known yet.
#[derive(Clone, Copy)]
pub(super) struct Child {
    /// `None` is the pass.
    pub point: Option<Point>,
    pub numbers: Numbers,
    /// The factor on the number that the side to move wants small. It keeps an unlikely move dear
    /// however deep that is searched.
    pub cost: f32,
    /// The factor on the number that adds up over the moves.
    pub share: f32,
    /// For a defence, that it is not searched until those that do not wait are beaten.
    pub waits: bool,
    /// For a defence, that it is a four which only puts the threat off. It waits, and then the other
    /// defences' proofs show the way.
    pub delays: bool,
    /// For an attack that is not yet known to be a threat, the old fours whose lines it may help.
    pub untested: Option<Roots>,
}

impl Child {
    pub fn new(point: Option<Point>, numbers: Numbers) -> Child {
        Child { point, numbers, cost: 1.0, share: 1.0, waits: false, delays: false, untested: None }
    }

    pub fn played(&self) -> Move {
        self.point.map_or(Move::Pass, Move::Place)
    }
}

pub(super) struct Node {
    pub attacking: bool,
    pub children: Vec<Child>,
    /// The longest win among the defences already beaten.
    pub length: u16,
}

impl Node {
    pub fn new(attacking: bool, children: Vec<Child>) -> Node {
        Node { attacking, children, length: 0 }
    }

    /// Takes in a child's value, and returns the node's own if that settles it. A child that is
    /// settled is replaced by the last.
    pub fn update(&mut self, at: usize, value: Value) -> Option<Value> {
        match value {
            Value::Open(numbers) => self.children[at].numbers = numbers,
            Value::Won { length, .. } if self.attacking => {
                return Some(Value::Won { length: length + 1, best: self.children[at].point });
            }
            Value::Failed if !self.attacking => return Some(Value::Failed),
            Value::Won { length, .. } => {
                self.length = self.length.max(length);
                self.children.swap_remove(at);
            }
            Value::Failed => drop(self.children.swap_remove(at)),
        }
        None
    }

    /// The children that may be searched now.
    fn active(&self) -> impl Iterator<Item = (usize, &Child)> {
        let waits = self.children.iter().all(|child| child.waits);
        self.children.iter().enumerate().filter(move |(_, child)| child.waits == waits)
    }

    /// The number that the side to move wants small, and the one that adds up over its moves.
    fn sides(&self, numbers: Numbers) -> (f32, f32) {
        if self.attacking { (numbers.proof, numbers.disproof) } else { (numbers.disproof, numbers.proof) }
    }

    fn numbers(&self, least: f32, sum: f32) -> Numbers {
        let (proof, disproof) = self.sides(Numbers { proof: least, disproof: sum });
        Numbers { proof, disproof }
    }

    pub fn value(&self) -> Value {
        if self.children.is_empty() {
            return if self.attacking {
                Value::Failed
            } else {
                Value::Won { length: self.length, best: None }
            };
        }
        let sum: f32 = self.children.iter().map(|child| self.sides(child.numbers).1 * child.share).sum();
        let least =
            self.active().map(|(_, child)| self.sides(child.numbers).0 * child.cost).fold(HUGE, f32::min);
        Value::Open(self.numbers(least.max(1.0 / HUGE), sum.clamp(1.0 / HUGE, HUGE)))
    }

    /// The child to search, and the numbers at which it should hand back, for a node that has
    /// `numbers` and hands back at `bounds`. `crowding` makes a child less attractive.
    pub fn select(
        &self,
        numbers: Numbers,
        bounds: Numbers,
        crowding: impl Fn(&Child) -> f32,
    ) -> (usize, Numbers) {
        let (mut best, mut least, mut second) = (0, f32::INFINITY, f32::INFINITY);
        for (at, child) in self.active() {
            let cost = (self.sides(child.numbers).0 * child.cost).min(HUGE) * crowding(child);
            if cost < least {
                (best, least, second) = (at, cost, least);
            } else {
                second = second.min(cost);
            }
        }
        let child = &self.children[best];
        let ((own_least, own_sum), (max_least, max_sum)) = (self.sides(child.numbers), self.sides(bounds));
        let patience = if self.attacking { params::ATTACK_PATIENCE } else { params::DEFENCE_PATIENCE };
        let least = max_least.min(second * patience) / child.cost;
        let sum = own_sum + (max_sum - self.sides(numbers).1) / child.share;
        // Bounds above the child's numbers make every visit achieve something, despite rounding.
        (best, self.numbers(least.max(own_least * 1.01), sum.max(own_sum * 1.01)))
    }
}

#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = u64::from_ne_bytes(bytes.try_into().expect("only keys are hashed"));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

type Nodes = HashMap<u64, Node, BuildHasherDefault<KeyHasher>>;

/// The nodes that one thread visited last. Listing a node's moves takes several searches for fours,
/// and the search comes back to a node many times.
pub(super) struct Cache {
    young: Nodes,
    old: Nodes,
    young_bytes: usize,
    max_bytes: usize,
}

impl Cache {
    pub fn new(max_bytes: usize) -> Cache {
        Cache { young: Nodes::default(), old: Nodes::default(), young_bytes: 0, max_bytes }
    }

    /// A node's memory, with the spare room of the map and the allocator's header.
    fn bytes(node: &Node) -> usize {
        3 * size_of::<(u64, Node)>() + 16 + node.children.capacity() * size_of::<Child>()
    }

    pub fn take(&mut self, key: u64) -> Option<Node> {
        let young = self.young.remove(&key).inspect(|node| self.young_bytes -= Cache::bytes(node));
        young.or_else(|| self.old.remove(&key))
    }

    pub fn put(&mut self, key: u64, node: Node) {
        if self.young_bytes > self.max_bytes / 2 {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
            self.young_bytes = 0;
        }
        self.young_bytes += Cache::bytes(&node);
        self.young.insert(key, node);
    }
}
