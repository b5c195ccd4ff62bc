//! The form that a proof takes in a game file. docs/solving.md describes it.

use kagetsu_records::{NodeId, Tree};
use kagetsu_rules::{
    Color, Position, Setup, parse_moves,
    proof::{Proof, Shortcut},
};

use crate::{Error, files::Record};

/// The root's property that holds the version of the proof's conventions.
const VERSION: &str = "KP";
/// The root's property that names the attacker, `B` or `W`.
const ATTACKER: &str = "KF";
/// The property of a move whose position is proved elsewhere in the file.
const TRANSPOSITION: &str = "KT";
/// The property of a defence that lists other defences which lose to the same answer.
const ALSO: &str = "KA";

/// The side that the file says it proves a win for.
pub(super) fn attacker(tree: &Tree) -> Result<Option<Color>, Error> {
    match tree.property(NodeId::ROOT, ATTACKER) {
        None => Ok(None),
        Some("B") => Ok(Some(Color::Black)),
        Some("W") => Ok(Some(Color::White)),
        Some(other) => {
            Err(Error::new(format_args!("{ATTACKER}[{other}] names no attacker: expected B or W")))
        }
    }
}

/// The proof that the variations after `start` make up.
pub(super) fn read(tree: &Tree, start: NodeId) -> Result<Proof, Error> {
    let mut proof = Proof::default();
    proof.omits_delays = match tree.property(NodeId::ROOT, VERSION) {
        None | Some("1") => false,
        Some("2") => true,
        Some(version) => {
            return Err(Error::new(format_args!(
                "the proof is of version {version}, and this Kagetsu reads only versions 1 and 2"
            )));
        }
    };
    let mut pending = vec![(start, Proof::ROOT)];
    while let Some((node, step)) = pending.pop() {
        for (child, played) in tree.children(node).filter_map(|child| Some((child, tree.played(child)?))) {
            let reply = proof.add(step, played);
            pending.push((child, reply));
            for (name, value) in tree.properties(child) {
                if name == TRANSPOSITION {
                    proof.set_shortcut(reply, Some(Shortcut::Transposes));
                } else if name == ALSO {
                    let place = || format!("{ALSO} at {played}, move {}", tree.depth(child));
                    for other in parse_moves(value).map_err(|fault| Error::new(fault).at(place()))? {
                        let other = proof.add(step, other);
                        proof.set_shortcut(other, Some(Shortcut::SameAnswer));
                    }
                }
            }
        }
    }
    Ok(proof)
}

/// The record that is read back as `proof` from `position`. It has the lowest version that can hold it.
pub(crate) fn record_of(position: &Position, proof: &Proof) -> Record {
    let [black, white] = Color::ALL.map(|color| position.stones(color).iter().collect());
    let mut record = kagetsu_records::Record::new(position.rule(), position.size());
    record.setup = Setup { black, white, side: position.side() };
    let tree = &mut record.tree;
    let attacker = if proof.defender_first { !position.side() } else { position.side() };
    let key = if proof.omits_delays {
        tree.add_property(NodeId::ROOT, VERSION, "2");
        tree.add_property(NodeId::ROOT, ATTACKER, if attacker == Color::Black { "B" } else { "W" });
        "leaves a five, loses to the answer to the pass, or is a four that only delays"
    } else {
        tree.add_property(NodeId::ROOT, VERSION, "1");
        "leaves a five, or loses to the answer to the pass"
    };
    tree.add_comment(NodeId::ROOT, &format!("{attacker} wins. A defence that is not listed {key}."));

    let mut pending = vec![(NodeId::ROOT, Proof::ROOT)];
    while let Some((node, step)) = pending.pop() {
        let mut replies = proof.replies(step).peekable();
        while let Some((reply, played)) = replies.next() {
            let child = tree.add(node, played);
            pending.push((child, reply));
            if proof.shortcut(reply) == Some(Shortcut::Transposes) {
                tree.add_property(child, TRANSPOSITION, "");
                tree.add_comment(child, "Transposes to another variation.");
            }
            let shares =
                || replies.next_if(|&(other, _)| proof.shortcut(other) == Some(Shortcut::SameAnswer));
            let others: Vec<String> =
                std::iter::from_fn(shares).map(|(_, other)| other.to_string()).collect();
            if !others.is_empty() {
                let others = others.join(" ");
                tree.add_property(child, ALSO, &others);
                tree.add_comment(child, &format!("The same answer beats {others}."));
            }
        }
    }
    Record::wrap(record)
}
