//! Checking a proof, and the form that a proof takes in a game file.

use kagetsu_records::{NodeId, Tree};
use kagetsu_rules::{self as rules, Position, Setup, literal::Board, proof::Proof};
use serde::Serialize;

use crate::{Color, Error, Move, files::Record};

/// The root's property that holds the version of the proof's conventions.
const VERSION_PROPERTY: &str = "KP";
const VERSION: &str = "1";
/// The property of an attacking move that reaches a position proved earlier in the file.
const TRANSPOSITION_PROPERTY: &str = "KT";

/// What [`verify`] is asked for. The default checks the whole tree.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// The proof begins after this many moves of the main line.
    pub after: usize,
}

/// What [`verify`] found. It serialises to the JSON of `kagetsu verify`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// Whether the tree wins against every defence.
    pub valid: bool,
    /// The first place where it does not.
    pub gap: Option<Gap>,
    /// The side that the tree claims a win for.
    pub attacker: Color,
    /// The number of moves in the tree.
    pub moves: usize,
}

/// A place where a proof fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// The moves that lead there.
    pub line: Vec<Move>,
    /// The place and the fault, in words.
    pub reason: String,
}

/// Checks that the variations of `record` win for the side to move against every legal defence.
/// It uses a plain statement of the rules, and shares no code with the solver.
///
/// It is an error if the proof is of a later version, or if the record has no such position.
pub fn verify(record: &Record, options: &VerifyOptions) -> Result<Verification, Error> {
    let (tree, after) = (&record.inner.tree, options.after);
    let version = tree.property(NodeId::ROOT, VERSION_PROPERTY).unwrap_or(VERSION);
    if version != VERSION {
        return Err(Error::new(format_args!(
            "the proof is of version {version}, and this Kagetsu reads only version {VERSION}"
        )));
    }
    let game = record.replay(Some(after))?.position.0;
    if after > 0 && game.outcome().is_some() {
        return Err(Error::new(format_args!("the game is over by move {after}")));
    }
    let mut board = Board::new(game.rule(), game.size());
    for color in rules::Color::ALL {
        game.position().stones(color).iter().for_each(|point| board.set(point, Some(color)));
    }
    let proof = proof_of(tree, tree.main_line().take(after).last().unwrap_or(NodeId::ROOT));
    let gap = proof.check(&board, game.side()).err();
    Ok(Verification {
        valid: gap.is_none(),
        gap: gap.map(|gap| Gap { line: Move::wrap_all(&gap.line), reason: gap.to_string() }),
        attacker: Color::wrap(game.side()),
        moves: proof.move_count(),
    })
}

fn proof_of(tree: &Tree, start: NodeId) -> Proof {
    let mut proof = Proof::default();
    let mut pending = vec![(start, Proof::ROOT)];
    while let Some((node, step)) = pending.pop() {
        for (child, played) in tree.children(node).filter_map(|child| Some((child, tree.played(child)?))) {
            let reply = proof.add(step, played);
            if tree.property(child, TRANSPOSITION_PROPERTY).is_some() {
                proof.set_transposes(reply);
            }
            pending.push((child, reply));
        }
    }
    proof
}

/// The record that [`verify`] reads back as `proof` from `position`.
pub(crate) fn record_of(position: &Position, proof: &Proof) -> Record {
    let [black, white] = rules::Color::ALL.map(|color| position.stones(color).iter().collect());
    let mut record = kagetsu_records::Record::new(position.rule(), position.size());
    record.setup = Setup { black, white, side: position.side() };
    let tree = &mut record.tree;
    tree.add_property(NodeId::ROOT, VERSION_PROPERTY, VERSION);
    let key = "A defence that is not listed leaves a five, or loses to the answer to the pass.";
    tree.add_comment(NodeId::ROOT, &format!("{} wins. {key}", position.side()));

    let mut pending = vec![(NodeId::ROOT, Proof::ROOT)];
    while let Some((node, step)) = pending.pop() {
        for (reply, played) in proof.replies(step) {
            let child = tree.add(node, played);
            if proof.transposes(reply) {
                tree.add_property(child, TRANSPOSITION_PROPERTY, "");
                tree.add_comment(child, "Transposes to an earlier variation.");
            }
            pending.push((child, reply));
        }
    }
    Record::wrap(record)
}
