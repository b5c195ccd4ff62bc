//! What a record says at one position of its main line.

use std::collections::BTreeMap;

use kagetsu_records::NodeId;
use serde::Serialize;

use super::Record;
use crate::{Move, Point};

/// What a record says at one position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Notes {
    /// The position's comment.
    pub comment: Option<String>,
    /// The moves that follow it, that of the main line first.
    pub branches: Vec<Move>,
    /// The texts on its points.
    pub labels: BTreeMap<Point, String>,
}

impl Record {
    /// What the record says after `moves` moves of its main line. Past its end that is nothing.
    pub fn notes(&self, moves: usize) -> Notes {
        let tree = &self.inner.tree;
        let notes = [NodeId::ROOT].into_iter().chain(tree.main_line()).nth(moves).map(|node| Notes {
            comment: tree.comment(node).map(String::from),
            branches: tree.children(node).filter_map(|child| tree.played(child)).map(Move::wrap).collect(),
            labels: tree.labels(node).map(|(point, text)| (Point(point), text.into())).collect(),
        });
        notes.unwrap_or_default()
    }
}
