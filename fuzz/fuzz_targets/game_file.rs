//! Every game format, and what is done with a file once it is read: replaying, checking it as a proof,
//! and writing it in a form that reads back.

#![no_main]

mod records;

use kagetsu_records::{Format, NodeId, Record};
use kagetsu_rules::{Color, literal::Board, proof::Proof};

/// The literal rules are slow, so larger proofs would starve the readers.
const MOST_PROOF_MOVES: usize = 12;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length picks the options, so that plain files serve as seeds.
    let format = Format::ALL.get(bytes.len() % (3 * Format::ALL.len())).copied();
    if let Some(record) = records::exercise(bytes, format) {
        verify(&record);
    }
});

fn verify(record: &Record) {
    let Ok(start) = record.game_at(Some(0)) else { return };
    let mut board = Board::new(start.game.rule(), start.game.size());
    for color in Color::ALL {
        start.game.position().stones(color).iter().for_each(|point| board.set(point, Some(color)));
    }
    let (mut proof, mut pending) = (Proof::default(), vec![(NodeId::ROOT, Proof::ROOT)]);
    while let Some((node, step)) = pending.pop().filter(|_| proof.move_count() < MOST_PROOF_MOVES) {
        for child in record.tree.children(node) {
            pending.extend(record.tree.played(child).map(|played| (child, proof.add(step, played))));
        }
    }
    proof.check(&board, start.game.side()).ok();
}
