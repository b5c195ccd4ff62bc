//! What a manager sends, through the whole brain, and what an engine answers.

#![no_main]

use std::io::{self, Cursor, Write};

use kagetsu_protocol::{
    serve,
    wire::{CommandParser, Reply},
};

/// Keeps the brain's searches and tables small. The end of the input stops a search too.
const PREAMBLE: &[u8] = b"INFO max_memory 1\nINFO max_node 200\n";

/// Checks that the brain prints only what every manager can read: whole lines of ASCII.
struct Manager;

impl Write for Manager {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        assert!(bytes.is_ascii() && bytes.ends_with(b"\n"), "{:?}", String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let mut parser = CommandParser::default();
    for line in text.lines() {
        line.parse::<Reply>().ok();
        parser.push(line);
    }
    // These ask for what they are given: memory, threads, time, and files of any name.
    let lower = text.to_lowercase();
    if !["memory", "hash_size", "thread", "max_node", "usedatabase", "yxsetdatabase"]
        .iter()
        .any(|key| lower.contains(key))
    {
        serve(Cursor::new([PREAMBLE, bytes].concat()), Manager).expect("the brain does not fail");
    }
});
