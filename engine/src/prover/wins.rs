//! The wins that the prover keeps by position, and the whole proof that they make up.

use std::{
    collections::{HashMap, HashSet},
    sync::{Mutex, PoisonError},
};

use kagetsu_rules::{
    Position, Threat,
    proof::{Proof, Shortcut, Step},
};

use crate::solver::{Threats, ending};

/// A proved win, from a position with either side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Win {
    /// The moves that the attacker uses.
    pub threats: Threats,
    /// The most moves that the attacker makes, the five included.
    pub length: u16,
    /// Its first variation is the main line. A [link](Shortcut::Link) leads to another win of the same archive.
    pub tree: Proof,
}

/// Holds wins by position. A win is kept only after all that it links to.
pub trait Archive: Sync {
    /// The win that was kept for `position` or for a mirror image of it, turned to fit.
    fn recall(&self, position: &Position) -> Option<Win>;

    /// Keeps `win`, which took `nodes` to prove.
    fn keep(&self, position: &Position, win: &Win, nodes: u64);
}

/// An archive for one solve.
pub(super) struct Memory {
    wins: Mutex<HashMap<u64, (u16, Vec<u8>)>>,
    /// The number of wins at which it starts afresh, which it can if they have no links.
    most: usize,
}

impl Memory {
    pub fn new(most: usize) -> Memory {
        Memory { wins: Mutex::default(), most }
    }
}

impl Archive for Memory {
    fn recall(&self, position: &Position) -> Option<Win> {
        let (canonical, size) = (position.canonical(), position.size());
        let wins = self.wins.lock().unwrap_or_else(PoisonError::into_inner);
        let (length, packed) = wins.get(&canonical.key)?;
        let tree = Proof::unpack(packed, size, |point| canonical.inverse.apply(point, size))?;
        Some(Win { threats: Threats::Any, length: *length, tree })
    }

    fn keep(&self, position: &Position, win: &Win, _nodes: u64) {
        let (canonical, size) = (position.canonical(), position.size());
        let packed = win.tree.pack(|point| canonical.symmetry.apply(point, size));
        let mut wins = self.wins.lock().unwrap_or_else(PoisonError::into_inner);
        if wins.len() >= self.most {
            wins.clear();
        }
        wins.entry(canonical.key).or_insert((win.length, packed));
    }
}

/// The position that an archive lacks a win for, or nothing if a win there makes no sense.
pub(super) struct Missing(pub Option<Box<Position>>);

/// Joins wins into one tree.
pub(super) struct Assembly<'a> {
    archive: &'a dyn Archive,
    position: Position,
    /// Whether only the main line is wanted.
    is_line: bool,
    /// The linked positions that are spelled out so far.
    written: HashSet<u64>,
    proof: Proof,
}

impl<'a> Assembly<'a> {
    /// All of `tree` and of what it links to, or its main line alone. That line is played to the end of
    /// the game.
    pub fn of(
        archive: &'a dyn Archive,
        root: &Position,
        tree: &Proof,
        is_line: bool,
    ) -> Result<Proof, Missing> {
        let mut assembly = Assembly {
            archive,
            position: root.clone(),
            is_line,
            written: HashSet::new(),
            proof: Proof::default(),
        };
        assembly.copy(tree, Proof::ROOT, Proof::ROOT)?;
        let Assembly { mut proof, mut position, .. } = assembly;
        (proof.defender_first, proof.omits_delays) = (tree.defender_first, true);

        let attacker = if tree.defender_first { !root.side() } else { root.side() };
        let (mut last, mut is_over) = (Proof::ROOT, false);
        for (step, played) in proof.main_line() {
            is_over = played.point().is_some_and(|point| position.threat(point, attacker) == Threat::Five);
            position.play(played);
            last = step;
        }
        if !is_over && position.side() != attacker && proof.shortcut(last).is_none() {
            proof.graft(last, &Proof::of_line(ending(&position)));
        }
        Ok(proof)
    }

    fn copy(&mut self, tree: &Proof, from: Step, to: Step) -> Result<(), Missing> {
        for (step, played) in tree.replies(from).take(if self.is_line { 1 } else { usize::MAX }) {
            // What an archive holds may have been damaged.
            played
                .point()
                .is_none_or(|point| self.position.is_empty(point))
                .then_some(())
                .ok_or(Missing(None))?;
            let copy = self.proof.add(to, played);
            self.position.play(played);
            match tree.shortcut(step) {
                // Where no trees are kept, a link has its main line under it.
                Some(Shortcut::Link) if tree.replies(step).next().is_some() => self.copy(tree, step, copy)?,
                Some(Shortcut::Link) if self.written.insert(self.position.canonical().key) => {
                    let linked = self.archive.recall(&self.position).filter(|win| win.tree.defender_first);
                    let linked = linked.ok_or_else(|| Missing(Some(Box::new(self.position.clone()))))?;
                    self.copy(&linked.tree, Proof::ROOT, copy)?;
                }
                Some(Shortcut::Link) => self.proof.set_shortcut(copy, Some(Shortcut::Transposes)),
                shortcut => {
                    self.proof.set_shortcut(copy, shortcut);
                    self.copy(tree, step, copy)?;
                }
            }
            self.position.undo();
        }
        Ok(())
    }
}
