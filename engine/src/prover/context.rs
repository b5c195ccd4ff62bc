//! What the positions of one tree have in common.

use kagetsu_rules::Position;

use super::wins::Archive;

pub(super) struct Context<'a> {
    /// The root, except while a finding is taken in.
    pub position: Position,
    pub archive: &'a dyn Archive,
    /// Whether the solver alone decides each defence at the root.
    pub is_exact: bool,
    /// Whether wins are kept whole, or as their main lines.
    pub keeps_trees: bool,
    /// Whether memory allows another move to be tried.
    pub has_room: bool,
    /// Whether a job is to lie away from those of other threads.
    pub keeps_apart: bool,
}
