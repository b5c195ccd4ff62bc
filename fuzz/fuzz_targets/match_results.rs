//! The results file of `kagetsu match`: adding it up, and exporting its games.

#![no_main]

use std::io::Write;

use kagetsu_arena::Results;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
    file.write_all(bytes).expect("the file can be written");
    let Ok(results) = Results::merge(file.path(), &[]) else { return };
    results.header.total_games();
    assert_eq!(results.tally.standings().len(), results.tally.names().len());
    for game in results.games().expect("the file has just been read") {
        game.expect("the file has just been read").to_record(&results.header).ok();
    }
});
