//! What a node of the search is asked, and what is known of it beforehand.

use kagetsu_rules::Point;

use super::transposition::Entry;

/// What a node is asked.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) alpha: i32,
    pub(super) beta: i32,
    pub(super) depth: i32,
    pub(super) ply: usize,
    /// Whether the node is expected to fail high.
    pub(super) cut: bool,
}

impl Node {
    /// The node below, with the same window.
    #[inline]
    pub(super) fn child(self, depth: i32, cut: bool) -> Node {
        Node { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, cut }
    }

    /// The node below, with a null window: it is asked only whether the move beats alpha.
    #[inline]
    pub(super) fn scout(self, depth: i32, cut: bool) -> Node {
        Node { beta: self.alpha + 1, ..self }.child(depth, cut)
    }
}

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub(super) entry: Entry,
    pub(super) hash_move: Option<Point>,
    /// The hash move, in the singular search, which asks whether any other move is as good.
    pub(super) excluded: Option<Point>,
    /// Whether the opponent threatens an open four.
    pub(super) defending: bool,
    pub(super) was_pv: bool,
}
