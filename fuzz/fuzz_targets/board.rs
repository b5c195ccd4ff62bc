//! The requests of the board's page. Those that think are read, but stopped before they start.

#![no_main]

use std::sync::LazyLock;

use kagetsu::{Engine, Stop, board::Host};

static HOST: LazyLock<Host> = LazyLock::new(|| Host::new(Engine::new()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let stop = Stop::new();
    stop.stop();
    let answer = HOST.answer(bytes, "", &stop, &drop);
    assert!(answer.starts_with("{\"result\":") || answer.starts_with("{\"error\":"));
    assert_eq!(answer.find('\n'), Some(answer.len() - 1));
});
