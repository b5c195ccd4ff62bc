//! Proofs of forced wins, and their check by the [`literal`](crate::literal) rules.
//!
//! A proof is a tree of moves. Under each attacking move stand the defences, and under each defence
//! its answer. A defence that is not listed must leave the attacker a five, or lose to the answer
//! that is listed for the pass.

mod check;
mod gap;
mod packed;
mod transpositions;
mod walk;
mod zone;

pub use check::Referee;
pub use gap::{Fault, Gap};

use crate::Move;

/// A move's place in a [`Proof`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step(u32);

impl Step {
    fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why the moves under a move need not be spelled out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// Its position, or a mirror image of it, is proved elsewhere in the tree.
    Transposes,
    /// It is a defence that loses to the answer of the last defence before it that has its own.
    SameAnswer,
    /// What follows is in another tree. A whole proof has no such move.
    Link,
}

/// The replies to a move form a ring, which is entered at the last: one link gives both ends.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    played: Move,
    shortcut: Option<Shortcut>,
    parent: Step,
    /// The root, if there is none.
    last_reply: Step,
    next: Step,
}

/// A tree of moves that claims a win. A [`Referee`] tests the claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    nodes: Vec<Node>,
    /// Whether the first moves are defences.
    pub defender_first: bool,
    /// Whether a defender's four may be left out if it only delays: the attacker blocks it, and the
    /// same defences and answers apply again.
    pub omits_delays: bool,
}

impl Default for Proof {
    fn default() -> Proof {
        let root = Proof::ROOT;
        let node = Node { played: Move::Pass, shortcut: None, parent: root, last_reply: root, next: root };
        Proof { nodes: vec![node], defender_first: false, omits_delays: false }
    }
}

impl Proof {
    /// The position before any move.
    pub const ROOT: Step = Step(0);

    /// A tree of one line.
    pub fn of_line(line: impl IntoIterator<Item = Move>) -> Proof {
        let mut tree = Proof::default();
        line.into_iter().fold(Proof::ROOT, |step, played| tree.add(step, played));
        tree
    }

    /// Lists `played` as the last reply to `after`.
    pub fn add(&mut self, after: Step, played: Move) -> Step {
        let step = Step(self.nodes.len().try_into().expect("no memory holds 2^32 moves"));
        let next = match std::mem::replace(&mut self.nodes[after.index()].last_reply, step) {
            Proof::ROOT => step,
            last => std::mem::replace(&mut self.nodes[last.index()].next, step),
        };
        self.nodes.push(Node { played, shortcut: None, parent: after, last_reply: Proof::ROOT, next });
        step
    }

    /// The moves listed after `step`, the main line's first.
    pub fn replies(&self, step: Step) -> impl Iterator<Item = (Step, Move)> + Clone + '_ {
        let last = self.nodes[step.index()].last_reply;
        let after = |reply: Step| self.nodes[reply.index()].next;
        let first = (last != Proof::ROOT).then(|| after(last));
        std::iter::successors(first, move |&reply| (reply != last).then(|| after(reply)))
            .map(|reply| (reply, self.nodes[reply.index()].played))
    }

    /// Gives the reason why nothing is listed after `step`.
    pub fn set_shortcut(&mut self, step: Step, shortcut: Option<Shortcut>) {
        self.nodes[step.index()].shortcut = shortcut;
    }

    /// What [`Proof::set_shortcut`] has set for `step`.
    pub fn shortcut(&self, step: Step) -> Option<Shortcut> {
        self.nodes[step.index()].shortcut
    }

    /// Whether every line is spelled out, so that the tree can be replayed in another position.
    pub fn is_plain(&self) -> bool {
        self.nodes.iter().all(|node| matches!(node.shortcut, None | Some(Shortcut::SameAnswer)))
    }

    /// The number of moves in the tree.
    pub fn move_count(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The memory that the tree takes.
    pub fn bytes(&self) -> usize {
        size_of::<Proof>() + self.nodes.capacity() * size_of::<Node>()
    }

    /// The first variation.
    pub fn main_line(&self) -> impl Iterator<Item = (Step, Move)> + '_ {
        std::iter::successors(self.replies(Proof::ROOT).next(), |&(step, _)| self.replies(step).next())
    }

    /// Lists all of `other` after `step`.
    pub fn graft(&mut self, step: Step, other: &Proof) {
        let offset = self.move_count() as u32;
        for node in &other.nodes[1..] {
            let parent = if node.parent == Proof::ROOT { step } else { Step(node.parent.0 + offset) };
            let added = self.add(parent, node.played);
            self.set_shortcut(added, node.shortcut);
        }
    }

    /// The moves from the root to `step`.
    fn line_to(&self, step: Step) -> Vec<Move> {
        let steps = std::iter::successors(Some(step), |step| Some(self.nodes[step.index()].parent));
        let mut line: Vec<Move> = steps
            .take_while(|&step| step != Proof::ROOT)
            .map(|step| self.nodes[step.index()].played)
            .collect();
        line.reverse();
        line
    }

    /// The number of moves under each step.
    fn sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.nodes.len()];
        for (at, node) in self.nodes.iter().enumerate().skip(1).rev() {
            sizes[node.parent.index()] += sizes[at] + 1;
        }
        sizes
    }
}
