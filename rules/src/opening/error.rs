//! Why a step is refused, and why a text is no procedure.

use super::{Action, OpeningRule, Step, Zone};
use crate::{IllegalMove, Point, Size};

/// A step that an opening rule does not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("opening rule {rule}: {breach}")]
#[non_exhaustive]
pub struct IllegalStep {
    /// The rule in force.
    pub rule: OpeningRule,
    /// The part of it that was broken.
    pub breach: Breach,
}

/// The part of an opening rule that a step breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Breach {
    /// The rule's number of offers is 0, or more than the board is sure to have room for.
    #[error("the number of fifth moves must be from 1 to {1} on a {0}x{0} board")]
    Board(Size, usize),
    /// No step is left.
    #[error("the procedure is over, so {0} is no part of it")]
    Over(Action),
    /// The step asks for another kind of action, or another number of stones.
    #[error("{0}, so {1} is not allowed")]
    Task(Step, Action),
    /// A point is off the board or taken.
    #[error("{0}: {1}")]
    Point(Point, IllegalMove),
    /// The stone with this move number is outside its zone.
    #[error("move {0} must be {1}, and {2} is not")]
    Zone(usize, Zone, Point),
    /// The number declared is not from 1 to the most allowed.
    #[error("the number of fifth moves must be from 1 to {most}, not {declared}")]
    Declared {
        /// What the player said.
        declared: usize,
        /// The most allowed.
        most: usize,
    },
    /// Too few or too many offers.
    #[error("the number of fifth moves offered must be exactly {due}, not {offered}")]
    OfferCount {
        /// How many were made.
        offered: usize,
        /// How many are due.
        due: usize,
    },
    /// Two offers are one move.
    #[error("offers must differ under rotation, reflection and shift, but {0} and {1} make the same shape")]
    SameOffer(Point, Point),
    /// The point kept is not among the offers.
    #[error("the fifth move kept must be one of those offered, and {0} is not")]
    NotOffered(Point),
}

/// Why a text is no opening rule, action or procedure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// A word names no opening rule.
    #[error(
        "the opening rule must be rif, yamaguchi, soosyrv-N (such as soosyrv-8), taraguchi-N (such as \
         taraguchi-10), tarannikov, sakata, swap2, swap1 or none, not {0:?}"
    )]
    NotARule(String),
    /// A word is no action.
    #[error("{0:?} is not an opening step such as h8h9i9, swap, stay, declare:3, offer:g7,g9 or keep:g7")]
    NotAnAction(String),
    /// The actions break the rule.
    #[error(transparent)]
    Illegal(#[from] IllegalStep),
}
