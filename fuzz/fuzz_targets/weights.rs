//! Weights files. The input overwrites the start of a real file, since no other length is accepted.

#![no_main]

use kagetsu_eval::{Evaluator, Weights};
use kagetsu_rules::{Game, Rule, Size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Weights::from_bytes(bytes, Rule::Renju).ok();
    let mut file = Weights::embedded_tables(Rule::Renju).to_bytes(Rule::Renju);
    file.iter_mut().zip(bytes).for_each(|(old, &new)| *old = new);
    if let Ok(weights) = Weights::from_bytes(&file, Rule::Renju) {
        let game = Game::parse("h8i9j6g9j9j8", Rule::Renju, Size::RENJU).expect("the moves are legal");
        let value = Evaluator::with_weights(game.position(), &weights).estimate(game.position()).value;
        assert!(value.abs() <= kagetsu_eval::MAX_VALUE);
    }
});
