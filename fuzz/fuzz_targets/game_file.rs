//! Every game format, and what is done with a file once it is read: replaying it, and writing it in a
//! form that reads back.

#![no_main]

mod records;

use kagetsu_records::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length picks the options, so that plain files serve as seeds.
    let format = Format::ALL.get(bytes.len() % (3 * Format::ALL.len())).copied();
    records::exercise(bytes, format);
});
