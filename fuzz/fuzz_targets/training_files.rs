//! The trainer's files of games, as far as the positions that a fit would learn from, and its
//! file of tuned parameters.

#![no_main]

use std::io::Write;

use kagetsu_rules::{Position, Rule, Size};
use kagetsu_train::{Setting, games, tune::state};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut state = state::State { pairs: 0, values: vec![("razor_base", 0.0), ("three_cost", 0.0)] };
    if state.read(&String::from_utf8_lossy(bytes)).is_ok() {
        state.clone().read(&state.to_string()).expect("what was written reads back");
    }

    let mut file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    file.write_all(bytes).expect("the file can be written");
    let setting = Setting { rule: Rule::Renju, size: Size::RENJU, seed: 0, threads: None };
    for game in games::read_all(&[file.path().into()], setting).unwrap_or_default() {
        let mut position = Position::new(setting.rule, setting.size);
        game.moves.iter().for_each(|&point| _ = position.make(point));
        assert_eq!(game.searched().count() + game.opening(), position.stone_count());
    }
});
