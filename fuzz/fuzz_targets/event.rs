//! Event files, and the settings of their engines. No program is started.

#![no_main]

use std::io::Write;

use kagetsu_arena::{Event, Player, Shard};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    file.write_all(bytes).expect("the file can be written");
    let Ok(event) = Event::read(file.path(), Shard::WHOLE) else { return };
    assert!(event.results.is_some());
    for engine in &event.engines {
        _ = Player::from_settings(event.each.0.iter().chain(&engine.0).map(String::as_str));
    }
});
