//! Boards drawn as text.

#![no_main]

mod records;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    records::exercise(bytes, Some(kagetsu_records::Format::Diagram));
});
