//! What the targets for game files share.

use kagetsu_records::{Format, ReadOptions, Record, read, write};

/// Reads `bytes`, replays the first game, and writes all in every format. SGF must read back.
pub fn exercise(bytes: &[u8], format: Option<Format>) -> Option<Record> {
    let mut file = read(bytes, &ReadOptions { format, ..ReadOptions::default() }).ok()?;
    file.records[0].game_at(None).ok();
    for format in Format::ALL.into_iter().filter(|format| format.is_writable()) {
        let mut written = Vec::new();
        if write(&file.records, format, &mut written).is_ok() && format == Format::Sgf {
            let again = read(&written, &ReadOptions::default()).expect("what was written reads back");
            let lines =
                |records: &[Record]| records.iter().map(|one| one.tree.main_moves()).collect::<Vec<_>>();
            assert_eq!(lines(&again.records), lines(&file.records));
        }
    }
    Some(file.records.swap_remove(0))
}
