//! Where and why a proof fails.

use std::fmt;

use crate::{Foul, Move};

/// What is wrong with the last move of a [`Gap`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// A five stands on the board before the first move.
    #[error("the game is over before the first move")]
    GameOver,
    /// The tree holds no move.
    #[error("the proof has no moves")]
    Empty,
    /// The point is taken or off the board.
    #[error("is not on an empty point")]
    NotEmpty,
    /// The attacker passes.
    #[error("is no attack")]
    AttackerPasses,
    /// The attacker plays a forbidden point.
    #[error("is forbidden ({0})")]
    Foul(Foul),
    /// The defender completes a five.
    #[error("makes five for the defender")]
    DefenderWins,
    /// A listed defence has nothing under it.
    #[error("has no answer")]
    Unanswered,
    /// A defence is left out, and so is the pass.
    #[error("is a defence that the proof leaves out")]
    Unlisted,
    /// A defence is left out, and the answer to the pass does not beat it.
    #[error("is a defence that the proof leaves out, and the answer to the pass fails against it")]
    PassAnswerFails,
    /// A defence is said to lose to another's answer, and does not.
    #[error("is a defence that the answer given for it fails against")]
    SharedAnswerFails,
    /// A transposition leads to no position that the tree proves.
    #[error("is marked as a transposition, but no other line proves its position or a mirror image of it")]
    UnknownTransposition,
    /// The check was ended from outside.
    #[error("is as far as the check had come when it was stopped")]
    Stopped,
}

/// The first place where a proof fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Gap {
    /// The moves from the proof's position, the one at fault last.
    pub line: Vec<Move>,
    /// What is wrong there.
    pub fault: Fault,
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((last, before)) = self.line.split_last() else { return self.fault.fmt(f) };
        if !before.is_empty() {
            let before: Vec<String> = before.iter().map(Move::to_string).collect();
            write!(f, "after {}, ", before.join(" "))?;
        }
        write!(f, "{last} {}", self.fault)
    }
}
