use std::{fs, io::Cursor, path::Path};

use kagetsu_rules::{Color, Point, Position, Rule, Size, Symmetry, parse_moves};

use super::*;

fn after(moves: &str) -> Position {
    let mut position = Position::new(Rule::Renju, Size::default());
    for played in parse_moves(moves).unwrap() {
        position.play(played);
    }
    position
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn write(entries: &[Entry], compress: bool) -> Vec<u8> {
    let (mut writer, mut file) = (Writer::default(), Vec::new());
    entries.iter().for_each(|entry| writer.push(entry).unwrap());
    assert_eq!(writer.finish(&mut file, compress).unwrap(), entries.len());
    file
}

fn read(file: &[u8]) -> Result<Vec<Entry>, ReadError> {
    Reader::new(Cursor::new(file), None)?.collect()
}

/// A file without the entry that declares UTF-8.
fn file_of(entries: &[(&[u8], &[u8])]) -> Vec<u8> {
    let mut file = (entries.len() as u32).to_le_bytes().to_vec();
    for field in entries.iter().flat_map(|&(key, record)| [key, record]) {
        file.extend((field.len() as u16).to_le_bytes().iter().chain(field));
    }
    file
}

fn sample() -> Entry {
    let labels = vec![(point("j10"), "黑胜".into())];
    let comment = "two\nlines".into();
    let record = Record { tag: b'w' as i8, value: -29_990, depth: 12, bound: Bound::Exact, comment, labels };
    Entry::new(&after("h8h9j9"), record)
}

#[test]
fn an_entry_has_the_same_bytes_in_every_orientation() {
    let record = [b"w\xda\x8a\x33\x00@BTXT@55", "黑胜".as_bytes(), b"\x08two\nlines"].concat();
    let expected = file_of(&[(&HEADER_KEY, HEADER_RECORD), (&[2, 15, 15, 5, 6, 7, 7, 7, 6], &record)]);
    for symmetry in Symmetry::ALL {
        let mut entry = sample();
        let turn = |point| symmetry.apply(point, entry.size);
        entry.stones = entry.stones.map(|stones| stones.iter().map(turn).collect());
        entry.record.labels[0].0 = turn(entry.record.labels[0].0);
        let file = write(&[entry], false);
        assert_eq!(file, expected);
        assert_eq!(write(&read(&file).unwrap(), false), expected);
    }
}

#[test]
fn a_label_goes_to_the_mirror_image_where_rapfi_looks() {
    let labels = ["h9", "i8", "i9"].map(|name| (point(name), if name == "i9" { "I" } else { "D" }.into()));
    let file =
        write(&[Entry::new(&after("h8"), Record { labels: labels.into(), ..Record::default() })], false);
    assert!(file.ends_with(b"@BTXT@66I\n76D"));
}

#[test]
fn entries_are_sorted_by_rule_size_and_stones() {
    let freestyle = Position::new(Rule::Freestyle, Size::new(20).unwrap());
    let positions = [after("a1a2"), after("h8"), freestyle, after("b2"), after("")];
    let entries = positions.map(|position| Entry::new(&position, Record::default()));
    let sorted = [2, 4, 3, 1, 0].map(|index| entries[index].clone());
    for compress in [false, true] {
        assert_eq!(read(&write(&entries, compress)).unwrap(), sorted);
    }
}

#[test]
fn a_comment_that_looks_like_labels_stays_a_comment() {
    let entry = Entry::new(&after(""), Record { comment: "@BTXT@77A".into(), ..Record::default() });
    assert_eq!(read(&write(std::slice::from_ref(&entry), false)).unwrap(), [entry]);
}

#[test]
fn what_would_damage_a_file_is_not_written() {
    let mut writer = Writer::default();
    assert_eq!(writer.push(&Entry::new(&after("h8 pass"), Record::default())), Err(Unwritable::Pass));
    let comment = |bytes| Entry::new(&after(""), Record { comment: "x".repeat(bytes), ..Record::default() });
    assert_eq!(writer.push(&comment(65_531)), Err(Unwritable::LongText));
    assert_eq!(writer.finish(Vec::new(), false).unwrap(), 0);
    assert_eq!(read(&write(&[comment(65_530)], true)).unwrap(), [comment(65_530)]);
}

#[test]
fn a_pass_is_no_stone() {
    let entries = read(&file_of(&[(&[2, 15, 15, 7, 7, 0xff, 0xff], b"")])).unwrap();
    assert_eq!(
        entries,
        [Entry::new(&after("h8 pass"), Record { tag: Record::PLACEHOLDER, ..Record::default() })]
    );
    assert_eq!(entries[0].side, Color::Black);
}

#[test]
fn an_old_file_has_short_records_capitals_and_a_code_page() {
    // "花月开局，黑棋必胜" in GBK.
    let text = b"\xff\0\0\0\0\xbb\xa8\xd4\xc2\xbf\xaa\xbe\xd6\xa3\xac\xba\xda\xc6\xe5\xb1\xd8\xca\xa4\0";
    let mut file = file_of(&[(&[2, 15, 15], text), (&[2, 15, 15, 7, 7], b"W\x05\x00")]);
    // An entry with an empty key.
    file[0] += 1;
    file.extend([0, 0]);
    let entries = read(&file).unwrap();
    assert_eq!(entries[0].record.comment, "花月开局，黑棋必胜");
    assert_eq!(entries[1].record, Record { tag: b'w' as i8, value: 5, ..Record::default() });

    let mut reader = Reader::new(Cursor::new(&file), Some("utf-8".parse().unwrap())).unwrap();
    assert_eq!(reader.by_ref().count(), 2);
    assert_eq!(reader.warnings(), ["texts with bytes that are not utf-8: 1"]);
}

#[test]
fn what_is_left_out_is_counted() {
    let file = file_of(&[(&[0, 15, 20], b""), (&[2, 15, 15], b"\xff\0\0\0\0@BTXT@ZZA\n77B\n")]);
    let mut reader = Reader::new(Cursor::new(file), None).unwrap();
    assert_eq!(reader.next().unwrap().unwrap().record.labels, [(point("h8"), "B".into())]);
    assert!(reader.next().is_none());
    let warnings = reader.warnings();
    assert!(warnings[0].starts_with("positions left out") && warnings[1].starts_with("labels left out"));
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    for compress in [false, true] {
        let file = write(&[sample(), Entry::new(&after("h8"), Record::default())], compress);
        // The last eight bytes of a compressed file hold no entry.
        for length in 0..file.len() - if compress { 8 } else { 0 } {
            assert!(read(&file[..length]).is_err(), "{length} of {} bytes", file.len());
        }
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    let fault = |key: &[u8]| read(&file_of(&[(&[2, 15, 15], b""), (key, b"")])).unwrap_err().to_string();
    assert_eq!(fault(&[3, 15, 15]), "entry 2, at byte 11: no rule has the code 3");
    assert_eq!(fault(&[2, 15, 15, 7]), "entry 2, at byte 11: no key has 4 bytes");
    assert_eq!(fault(&[2, 15, 15, 15, 0]), "entry 2, at byte 11: the stone at 15,0 is off the 15x15 board");
    assert_eq!(fault(&[2, 15, 15, 7, 7, 7, 7]), "entry 2, at byte 11: two stones stand at 7,7");

    let mut file = write(&[sample()], false);
    file.push(0);
    assert!(read(&file).unwrap_err().to_string().ends_with("the file goes on after its 2 entries"));
    let mut file = write(&[sample()], true);
    *file.last_mut().unwrap() ^= 1;
    assert!(read(&file).unwrap_err().to_string().contains("the compressed data is damaged"));
    assert!(read(b"(;SZ[15];B[hh])").unwrap_err().to_string().contains("the limit is 500000000"));
}

#[test]
#[ignore = "needs ../shared"]
fn rapfis_own_files_hold_the_expected_records_and_are_written_back_alike() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/records/db");
    let expected = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut rows = expected.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    for name in ["plain.db", "text.db", "search.db"] {
        let file = fs::read(folder.join(name)).unwrap();
        let entries = read(&file).unwrap();
        for (entry, row) in entries.iter().zip(rows.by_ref()) {
            let stones = entry.stones.map(|stones| {
                let mut pairs: Vec<_> = stones.iter().map(|point| (point.col(), point.row())).collect();
                pairs.sort_unstable();
                pairs.iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
            });
            let Record { tag, value, depth, bound, .. } = entry.record;
            let (rule, side) = (key::encode(entry).0[0], &entry.side.name()[..1]);
            let found = format!(
                "{name}|{rule}|{}|{}|{side}|{tag}|{value}|{depth}|{}",
                entry.size,
                stones.join("|"),
                bound as u8
            );
            assert_eq!(found, row[..10].join("|"));
            let mut record = Record::default();
            record.set_text(
                &row[10].replace("\\n", "\n").replace("\\b", "\u{8}").replace("\\\\", "\\"),
                entry.size,
            );
            assert_eq!((&entry.record.comment, &entry.record.labels), (&record.comment, &record.labels));
        }
        let mut again = read(&write(&entries, true)).unwrap();
        let mut entries = entries;
        entries.iter_mut().chain(&mut again).for_each(|entry| entry.record.labels.sort());
        assert_eq!(again, entries);
    }
    assert_eq!(rows.next(), None);
    let plain = fs::read(folder.join("plain.db")).unwrap();
    assert_eq!(write(&read(&plain).unwrap(), false), plain);
}
