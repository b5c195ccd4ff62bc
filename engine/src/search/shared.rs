//! What the threads of one search have in common.

use std::sync::atomic::{AtomicBool, AtomicU64};

use kagetsu_eval::Weights;
use kagetsu_rules::Position;

use super::{consult::Consultation, transposition::TranspositionTable};
use crate::{Request, Stop, time::Timer};

/// One search to run.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) position: &'a Position,
    pub(crate) request: &'a Request,
    pub(crate) stop: &'a Stop,
    pub(crate) timer: Timer,
    /// The nodes of the request's limit that are already used.
    pub(crate) spent_nodes: u64,
    /// Whether the solver has proved a win, so that only a quicker one is of interest.
    pub(crate) is_won: bool,
    /// What the solver is to do between depths.
    pub(crate) consultation: Option<Consultation>,
    /// Is told of the nodes as they are searched, and ends the search by answering no.
    pub(crate) go_on: &'a (dyn Fn(u64) -> bool + Sync),
}

pub(super) struct Shared<'a> {
    pub(super) job: Job<'a>,
    pub(super) table: &'a TranspositionTable,
    pub(super) weights: &'a Weights,
    pub(super) nodes: AtomicU64,
    /// Set when the first thread is done, or the job is not to go on.
    pub(super) finished: AtomicBool,
    /// Set when the first thread has a move's score from the solver, which the others may not know.
    pub(super) has_proof: AtomicBool,
}
