//! What has won elsewhere after the same attack and defence. Sibling positions differ by a stone that
//! mostly does not matter.

use std::{collections::HashMap, sync::Arc};

use kagetsu_rules::{Move, Point, proof::Proof};

use super::params;

/// The attacker's last move that was not forced, and the defence.
pub(super) type Cue = (Point, Move);

pub(super) struct Hints {
    /// The latest first.
    trees: HashMap<Cue, Vec<Arc<Proof>>>,
    bytes: usize,
    max_bytes: usize,
}

impl Hints {
    pub fn new(max_bytes: usize) -> Hints {
        Hints { trees: HashMap::new(), bytes: 0, max_bytes }
    }

    pub fn get(&self, cue: Cue) -> Vec<Arc<Proof>> {
        self.trees.get(&cue).cloned().unwrap_or_default()
    }

    pub fn add(&mut self, cue: Cue, tree: Arc<Proof>) {
        const OVERHEAD: usize = 128;
        if self.bytes > self.max_bytes {
            *self = Hints::new(self.max_bytes);
        }
        self.bytes += tree.bytes() + OVERHEAD;
        let trees = self.trees.entry(cue).or_default();
        trees.insert(0, tree);
        let old = trees.drain(trees.len().min(params::HINTS)..);
        self.bytes -= old.map(|tree| tree.bytes() + OVERHEAD).sum::<usize>();
    }
}
