//! Proof files, and the packed proofs of a book: each is read, and checked both quickly and in full.

#![no_main]

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use kagetsu::{
    Engine, Stop, VerifyOptions,
    files::{GameFile, ReadOptions},
};
use kagetsu_rules::{
    Color, Game, Rule, Size,
    literal::Board,
    proof::{Fault, Proof, Referee},
};

/// A small file can ask for a very long check.
const MOST_MOVES: u64 = 20_000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let games = GameFile::from_reader(bytes, &ReadOptions::default()).and_then(|file| file.read_all());
    for record in games.iter().flat_map(|games| games.records.first()) {
        let stop = Stop::new();
        _ = Engine::new().verify(record, &VerifyOptions::default(), &stop, |so_far| {
            if so_far.done as u64 > MOST_MOVES {
                stop.stop();
            }
        });
    }

    let Some(proof) = Proof::unpack(bytes, Size::RENJU, |point| point) else { return };
    assert_eq!(proof.pack(|point| point), bytes);
    let game = Game::parse("a1b1c1/g8i8h7h9/w", Rule::Renju, Size::RENJU).unwrap();
    let [quick, full] = [false, true].map(|exhaustive| {
        let moves = AtomicU64::new(0);
        let go_on = |more| moves.fetch_add(more, Relaxed) < MOST_MOVES;
        let mut referee = Referee::new(Board::of(game.position()), Color::White);
        (referee.exhaustive, referee.go_on) = (exhaustive, &go_on);
        referee.check(&proof).map(drop).map_err(|gap| gap.fault)
    });
    assert!(quick.is_ok() == full.is_ok() || [quick, full].contains(&Err(Fault::Stopped)));
});
