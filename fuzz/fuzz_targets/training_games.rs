//! The trainer's files of games, as far as the positions that a fit would learn from.

#![no_main]

#[allow(dead_code)]
#[path = "../../train/src/games.rs"]
mod games;

use std::io::Write;

use kagetsu_rules::{Position, Rule, Size};

/// What the trainer's reader needs of the trainer's own `Setting`.
#[derive(Clone, Copy)]
struct Setting {
    rule: Rule,
    size: Size,
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    file.write_all(bytes).expect("the file can be written");
    let setting = Setting { rule: Rule::Renju, size: Size::RENJU };
    for game in games::read_all(&[file.path().into()], setting).unwrap_or_default() {
        let mut position = Position::new(setting.rule, setting.size);
        game.moves.iter().for_each(|&point| _ = position.make(point));
        assert_eq!(game.searched().count() + game.opening(), position.stone_count());
    }
});
