//! The pieces of work that the tree hands to a thread, and what comes back.

use std::sync::Arc;

use kagetsu_rules::{Move, Point, PointSet, proof::Proof};

use super::wins::Win;

/// Work on the position that `line` reaches.
pub(super) struct Job {
    pub line: Vec<Move>,
    /// The attacker's last move that was not forced.
    pub theme: Option<Point>,
    pub work: Work,
}

pub(super) enum Work {
    /// List the defences.
    List,
    /// Try the answers that beat other defences, each named by its defence, and then the solver.
    Solve { level: u32, answers: Vec<(Move, Arc<Proof>)> },
    /// Choose an attacking move. The `favourite` has won against another defence.
    Search { level: u32, exclude: Vec<Point>, favourite: Option<Point> },
}

/// An attacking move that the search has chosen.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub point: Point,
    pub score: i32,
    /// The defence that the search expects.
    pub reply: Option<Move>,
    /// Whether it blocks a four.
    pub is_forced: bool,
}

/// A defence and its mirror images.
pub(super) struct Listed {
    pub played: Move,
    pub images: Vec<Point>,
    pub is_four: bool,
}

pub(super) enum Finding {
    Listed(Vec<Listed>),
    /// The position is won. After a pass, the same tree beats every defence outside `zone`.
    Won {
        win: Win,
        zone: Option<PointSet>,
    },
    /// The answer to the defence `owner` beats this one too.
    Shared {
        owner: Move,
        length: u16,
    },
    /// The solver has no tree yet. If it is `finished`, more nodes will not change that.
    Unsolved {
        finished: bool,
        begins: Option<Choice>,
    },
    /// The best move, unless every move seems to lose.
    Chosen(Option<Choice>),
}
