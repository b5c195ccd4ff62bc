//! The tuned numbers of a review: how it shares its effort between the search and the solver.

/// The nodes that a search for a VCF gets however low the limits are. Most take far fewer.
pub(super) const LEAST_VCF_NODES: u64 = 500;
/// What a whole game may spend on the few longer VCFs, beyond the limits. Each gets half of what is
/// left, so that a crowded board cannot starve the rest of the game.
pub(super) const VCF_RESERVE: u64 = 100_000;
/// What a search counts as when only its depth is limited.
pub(super) const SEARCH_NODES: u64 = 300_000;
/// The solver's share of a search's limits is one in this many.
pub(super) const SOLVER_SHARE: u32 = 3;
/// Where a win may have been thrown away, the solver gets the limits of this many searches.
pub(super) const LONG_SOLVE_SEARCHES: u32 = 4;
/// A position that the search rates lower than this is not worth such a solve.
pub(super) const LIKELY_WIN: f64 = 0.9;
/// The most alternatives to one move that are looked into.
pub(super) const MAX_ALTERNATIVES: usize = 5;
