//! Proofs of forced wins, and their check by the [`literal`](crate::literal) rules.
//!
//! A proof is a tree of moves from a position whose side to move attacks. Under each attacking move
//! stand the defences, and under each defence its answer. A defence that is not listed must leave
//! the attacker a five, or lose to the answer that is listed for the pass.

mod check;

pub use check::{Fault, Gap};

use crate::Move;

/// A move's place in a [`Proof`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step(usize);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    played: Move,
    transposes: bool,
    replies: Vec<Step>,
}

/// A tree of moves that claims a win for the side to move. [`Proof::check`] tests the claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    nodes: Vec<Node>,
}

impl Default for Proof {
    fn default() -> Proof {
        Proof { nodes: vec![Node { played: Move::Pass, transposes: false, replies: Vec::new() }] }
    }
}

impl Proof {
    /// The position before any move.
    pub const ROOT: Step = Step(0);

    /// Lists `played` as the last reply to `after`.
    pub fn add(&mut self, after: Step, played: Move) -> Step {
        let step = Step(self.nodes.len());
        self.nodes.push(Node { played, transposes: false, replies: Vec::new() });
        self.nodes[after.0].replies.push(step);
        step
    }

    /// The moves listed after `step`, the main line's first.
    pub fn replies(&self, step: Step) -> impl DoubleEndedIterator<Item = (Step, Move)> + '_ {
        self.nodes[step.0].replies.iter().map(|&reply| (reply, self.nodes[reply.0].played))
    }

    /// Claims that the attacking move at `step` reaches a position proved earlier in the tree.
    pub fn set_transposes(&mut self, step: Step) {
        self.nodes[step.0].transposes = true;
    }

    /// Whether [`Proof::set_transposes`] was called for `step`.
    pub fn transposes(&self, step: Step) -> bool {
        self.nodes[step.0].transposes
    }

    /// The number of moves in the tree.
    pub fn move_count(&self) -> usize {
        self.nodes.len() - 1
    }
}
