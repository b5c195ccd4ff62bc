//! A review as SGF: the record as it was, with comments, marks and variations added.

use kagetsu_engine::review::Fault;
use kagetsu_records::NodeId;

use super::{report::Report, words};

/// A move may have only one of SGF's marks.
const MARKS: [&str; 4] = ["BM", "DO", "IT", "TE"];

pub fn annotate(report: &Report) -> String {
    let mut record = report.entry.record.clone();
    let tree = &mut record.tree;
    let nodes: Vec<NodeId> = [NodeId::ROOT].into_iter().chain(tree.main_line()).collect();
    let main = tree.main_moves();
    tree.add_comment(NodeId::ROOT, &format!("Kagetsu's review\n{}", report.totals()));
    for turn in report.turns() {
        let node = nodes[turn.number];
        tree.add_comment(node, &words::standing(turn.reviewed.black_score()));
        tree.add_comment(node, &turn.remark());
        if let Some(fault) = turn.reviewed.fault()
            && MARKS.iter().all(|mark| tree.property(node, mark).is_none())
        {
            let (name, value) = match fault {
                Fault::Inaccuracy => ("DO", ""),
                Fault::Mistake => ("BM", "1"),
                Fault::Blunder => ("BM", "2"),
            };
            tree.add_property(node, name, value);
        }
        for branch in turn.branches() {
            tree.add_comment(node, &branch.text());
            // A line that never leaves the game would lengthen it instead of branching off.
            if let Some(same) = branch.moves.iter().zip(&main[branch.from..]).position(|(a, b)| a != b) {
                let first = tree.add_line(nodes[branch.from], &branch.moves[..=same]);
                if tree.comment(first).is_none() {
                    tree.add_comment(first, &branch.title);
                }
                tree.add_line(first, &branch.moves[same + 1..]);
            }
        }
    }
    record.to_sgf()
}
