//! The numbers that steer the prover. They decide its speed and never its verdict.
//!
//! They were set by the time needed on five-stone positions that Kagetsu itself chose. Scores are the
//! search's, for the attacker.

/// The nodes of a position's `level`th solve, from 0.
pub(super) const fn solve_nodes(level: u32) -> u64 {
    3000 << (2 * level)
}

/// The nodes of its `level`th search.
pub(super) const fn search_nodes(level: u32) -> u64 {
    2000 << (2 * level)
}

/// No position has more solves or searches than this.
pub(super) const LEVELS: u32 = 20;

/// The score from which the move of the `level`th search is worth proving against every defence.
pub(super) fn promising(level: u32) -> i32 {
    (2200 - 400 * level as i32).max(50)
}

/// The solves that a position has before a move is tried...
pub(super) const SOLVES_BEFORE_TRY: u32 = 3;
/// ...and before one that the search has seen to win.
pub(super) const SOLVES_BEFORE_SEEN_WIN: u32 = 2;
/// The solves of the pass before other defences get a turn. Its answer beats most of them.
pub(super) const SOLVES_OF_PASS: u32 = 4;

/// How much better another move must score to replace the one in hand.
pub(super) const MARGIN: i32 = 100;
/// A move in hand that falls by the margin, to below this score less the margin, makes the search look for another.
pub(super) const SAFE: i32 = 600;
/// A defence that holds the attacker below this score is looked at before all others.
pub(super) const DOUBTFUL: i32 = 300;
/// How much less than the best move the one that beat another defence may score, and still be preferred.
pub(super) const FAVOUR: i32 = 200;

/// A position with a move in hand has its next solve once this many times its nodes are spent below it...
pub(super) const WORK_PER_SOLVE: u64 = 16;
/// ...and its next search after this many.
pub(super) const WORK_PER_SEARCH: u64 = 64;
/// The nodes that each defence at the root gets in the first round. Each round doubles them.
pub(super) const FIRST_ROUND: u64 = 8_000_000;
/// The nodes from which a win by the solver alone is worth keeping by position.
pub(super) const WORTH_KEEPING: u64 = 1_000_000;

/// The latest answers to other defences that are tried against a defence.
pub(super) const SHARED_ANSWERS: usize = 4;
/// The trees that are kept for one attack and defence.
pub(super) const HINTS: usize = 2;

/// The nodes in which the solver looks for a short win first, and the first share of each search for
/// another winning move.
pub(super) const FIRST_LOOK: u64 = 100_000;
