//! Rapfi's database files. What is read is written, and then reads and writes the same again.

#![no_main]

use std::{collections::HashSet, io::Cursor};

use kagetsu_book::{
    Stones,
    rapfi::{Entry, Reader, Writer},
};

/// A small compressed file can hold a great many entries.
const MOST_ENTRIES: usize = 2000;

fn read(bytes: &[u8]) -> Option<Vec<Entry>> {
    Reader::new(Cursor::new(bytes), None).ok()?.take(MOST_ENTRIES).collect::<Result<_, _>>().ok()
}

fn write(entries: &[Entry], compress: bool) -> Vec<u8> {
    let (mut writer, mut keys, mut file) = (Writer::default(), HashSet::new(), Vec::new());
    for entry in entries {
        let stones = Stones { rule: entry.rule, size: entry.size, colors: entry.stones, side: entry.side };
        if keys.insert(stones.key()) {
            writer.push(entry).ok();
        }
    }
    writer.finish(&mut file, compress).expect("memory takes it");
    file
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(entries) = read(bytes) {
        let again =
            read(&write(&entries, bytes.len().is_multiple_of(2))).expect("what was written reads back");
        assert_eq!(write(&again, false), write(&entries, false));
    }
});
