//! A review as SGF.

use kagetsu_records::NodeId;

use super::{Fault, Review, words};

/// A move may have only one of SGF's marks.
const MARKS: [&str; 4] = ["BM", "DO", "IT", "TE"];

impl Review {
    /// The record as it was, with the remarks as comments, the faults as marks and the better lines
    /// as variations. Several of these, joined, are a file of games.
    pub fn to_sgf(&self) -> String {
        let mut record = self.record.inner.clone();
        let tree = &mut record.tree;
        let nodes: Vec<NodeId> = [NodeId::ROOT].into_iter().chain(tree.main_line()).collect();
        let main = tree.main_moves();
        tree.add_comment(NodeId::ROOT, &format!("Kagetsu's review\n{}", self.totals()));
        for (reviewed, &node) in self.moves.iter().zip(&nodes[1..]) {
            tree.add_comment(node, &words::standing(reviewed.black_score()));
            tree.add_comment(node, &reviewed.remark());
            if let Some(fault) = reviewed.fault
                && MARKS.iter().all(|mark| tree.property(node, mark).is_none())
            {
                let (name, value) = match fault {
                    Fault::Inaccuracy => ("DO", ""),
                    Fault::Mistake => ("BM", "1"),
                    Fault::Blunder => ("BM", "2"),
                };
                tree.add_property(node, name, value);
            }
            for variation in reviewed.variations() {
                tree.add_comment(node, &variation.to_string());
                let moves: Vec<_> = variation.moves.iter().map(|played| played.inner()).collect();
                // A line that never leaves the game would lengthen it instead of branching off.
                if let Some(same) = moves.iter().zip(&main[variation.from..]).position(|(a, b)| a != b) {
                    let first = tree.add_line(nodes[variation.from], &moves[..=same]);
                    if tree.comment(first).is_none() {
                        tree.add_comment(first, &variation.title);
                    }
                    tree.add_line(first, &moves[same + 1..]);
                }
            }
        }
        record.to_sgf()
    }
}
