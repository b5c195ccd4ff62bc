//! Positions and opening procedures as they are typed or pasted. What is accepted prints a text that reads back.

#![no_main]

use kagetsu_records::{ReadOptions, parse_position};
use kagetsu_rules::{Game, Rule, Size, opening::Procedure};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let rule = Rule::ALL[text.len() % Rule::ALL.len()];
    let size = [Size::RENJU, Size::MIN, Size::MAX, Size::RENJU][text.len() % 4];
    if let Ok(game) = Game::parse(text, rule, size) {
        let again = Game::parse(&game.to_string(), rule, size).expect("a printed position reads back");
        assert!(again.position() == game.position() && again.outcome() == game.outcome());
        assert!(game.position().forbidden_points().all(|(point, _)| game.position().is_empty(point)));
    }
    let options = ReadOptions { rule: Some(rule), size: Some(size), ..ReadOptions::default() };
    if let Ok(parsed) = parse_position(text, &options) {
        let recorded = parsed.record.game_at(None).expect("a position's record can be replayed").game;
        assert!(recorded.position() == parsed.game.position());
    }
    if let Ok(procedure) = Procedure::parse(text, rule, size) {
        let again =
            Procedure::parse(&procedure.to_string(), rule, size).expect("a printed procedure reads back");
        assert!(again.game().position() == procedure.game().position() && again.step() == procedure.step());
    }
});
