//! Damaged files, and files at the limits.

use kagetsu_records::{Format, MAX_BYTES, MAX_DEPTH, ReadOptions, read, write};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{SAMPLES, as_format, case, error, library, only, open, written};

#[test]
fn damaged_text_names_the_line() {
    let psq = "Piskvorky 15x15, 11:11, 0\n8,8,0\n";
    for (text, message) in [
        ("(;B[hh]\n;W[ig]\n", "line 2: the file ends inside a game"),
        ("(;B[hh]\n;C[open\n\n", "line 2: the `[` here is never closed"),
        ("(;B[hh]\r\n\r\n;W[zz])", "line 3: \"zz\" in W is not a point of the 15x15 board"),
        ("(;B[hh]\n;W ig])", "line 2: expected a property"),
        ("(;B[hh])\n;W[ig])", "line 2: this move is outside any game"),
        ("(;\nSZ[30])", "line 2: the board size must be from 5 to 22"),
        ("(;SZ[15:10])", "line 1: the board is not square"),
        ("Piskvorky 30x30, 0:0, 0", "line 1: the board is 30x30"),
        (&format!("{psq}16,1,0\n"), "line 3: 16,1 is off the 15x15 board"),
        (&format!("{psq}9,x,0\n"), "line 3: \"9,x,0\" is not a move"),
        (&format!("{psq},9,5\n"), "line 3: \",9,5\" is not a move"),
        (&format!("{psq}oops\n9,9,0\n"), "line 3: \"oops\" is not a move"),
        ("15\n15\n3\n7 7\n6 8\n", "line 5: the file ends before move 3 of 3"),
        ("15\n15\n1\n7 15\n", "line 4: 7 15 is off the 15x15 board"),
        (",=[,,,88,,,]\n,=[,,,88G1,,,]", "line 2: move 2: \"G1\" is not a point"),
        (",=[,,,88,,,]\n,=[,,,8899", "line 2: \",=[,,,8899\" is not a game"),
        ("0,0, 1,1\n0,0, 1\n", "line 2: \"0,0, 1\" is not a list of offsets"),
        ("<database>\n<game>\n<move>h8 h9", "line 3: the file ends inside an element"),
        ("<database>\n<game>\n</move></database>", "line 3: "),
        (" \n", "the file holds no game"),
        ("Dear reader,\nthis is a letter.", "the file is in no known game format"),
        ("PK\x03\x04....", "the file is a zip archive"),
    ] {
        assert!(error(text).starts_with(message), "{text:?}: {}", error(text));
    }
    assert!(open("(;B[hh]C[open;W[ig];B[aa])").warnings[0].to_string().contains("`]` may be missing"));
}

#[test]
fn a_damaged_binary_file_names_the_byte() {
    assert_eq!(error(library(b"\x78\x00\xf1\x00")), "byte 22: the point 0xf1 is off the 15x15 board");
    assert_eq!(error(library(b"\x78\x08text")), "byte 20: the file ends inside this node's text");
    assert_eq!(error(&library(b"")[..12]), "byte 12: the file ends inside its header");
    assert!(
        open(library(b"\x78\x00\x69\xc0")).warnings[0]
            .to_string()
            .starts_with("byte 24: the file ends before")
    );
    assert!(
        open(library(b"\x78\x40\x69\x40")).warnings[0]
            .to_string()
            .starts_with("byte 22: the library ends here")
    );
    let pos = |bytes: &[u8]| read(bytes, &as_format(Format::Pos)).unwrap_err().to_string();
    assert_eq!(pos(b"\x03\x70"), "byte 2: the file ends after 1 of its 3 moves");
    assert_eq!(pos(b"\x02\x70\xe1"), "byte 2: the point 0xe1 is off the 15x15 board");
}

#[test]
fn the_deepest_file_needs_no_stack() {
    let work = || {
        let text = "(;B[](;W[]".repeat(MAX_DEPTH / 2) + &")(;W[aa]))(;B[aa])".repeat(MAX_DEPTH / 2);
        let record = only(format!("(;{text})"));
        assert_eq!(record.tree.main_line().count(), MAX_DEPTH);
        for format in [Format::Sgf, Format::Lib] {
            assert!(only(written(std::slice::from_ref(&record), format).0) == record);
        }
    };
    // A call for each level would take several times this much.
    std::thread::Builder::new().stack_size(96 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn files_past_a_limit_are_refused() {
    let over = MAX_DEPTH + 1;
    for bytes in [
        format!("(;{}", "(".repeat(1_000_000)).into_bytes(),
        format!("(;{})", ";B[];W[]".repeat(over)).into(),
        format!("Piskvorky 15x15, 0:0, 0\n{}", "1,1,0\n".repeat(over)).into(),
        format!("15\n15\n{}\n", i64::MAX).into(),
        format!("<database>{}", "<a>".repeat(over)).into(),
        format!("<database><game><move>{}</move></game></database>", "h8 ".repeat(over)).into(),
        format!(",=[,,,{},,,]", "88".repeat(over)).into(),
        "0,0, ".repeat(over).into(),
        "h8".repeat(over).into(),
        format!("gomocalc.com/#/{}", "h8".repeat(over)).into(),
        format!("[GameType \"60,15\"]\n{}", "h8 ".repeat(over)).into(),
        format!("{{[C5]{}}}", ";B(H,8);W(H,8)".repeat(over)).into(),
        library(&b"\x78\x00".repeat(over)),
        library(&b"\x78\x82".repeat(2 * over)),
    ] {
        assert!(error(&bytes).contains("the limit of 2000"), "{}", error(&bytes));
    }
    for (text, limit) in [
        (format!("h8 i9{}j10", " ".repeat(64 << 10)), "64 KiB"),
        (format!("gomocalc.com/#/h8{}.", " ".repeat(64 << 10)), "64 KiB"),
        (format!("{}{}", case("diagram.txt"), ".".repeat(65 << 10)), "64 KiB"),
        ((0..101).map(|number| format!("[T{number} \"\"]\n")).collect(), "100 tags"),
        (case("puzzles.json") + &" ".repeat(16 << 20), "16 MiB"),
    ] {
        assert!(error(&text).contains(&format!("the limit of {limit}")), "{}", error(&text));
    }
    assert_eq!(error(vec![0; MAX_BYTES + 1]), "the file is larger than the limit of 256 MiB");
}

#[test]
fn whatever_a_mutated_file_is_read_as_can_be_played_and_written() {
    let rng = &mut StdRng::seed_from_u64(11);
    let tree = open("(;AB[aa]RE[B+R]SW[NO]OR[rif];W[hh]C[花月]LB[bb:x](;B[ig])(;B[]))").records;
    let mut seeds: Vec<Vec<u8>> = SAMPLES.iter().map(|sample| sample.1.into()).collect();
    seeds.extend(
        [Format::Sgf, Format::Lib, Format::Pos, Format::Moves].map(|format| written(&tree, format).0),
    );
    seeds.extend(["puzzles.json", "diagram.txt"].map(|name| case(name).into_bytes()));
    let mut opened = 0;
    for round in 0..6000 {
        let mut bytes = seeds[round % seeds.len()].clone();
        for _ in 0..rng.random_range(1..4) {
            let [at, from] = [(); 2].map(|()| rng.random_range(0..bytes.len()));
            match rng.random_range(0..4) {
                0 => bytes[at] = rng.random(),
                1 => bytes.insert(at, bytes[from]),
                2 => bytes.swap(at, from),
                _ => bytes.truncate(at + 1),
            }
        }
        let Ok(file) = read(&bytes, &ReadOptions::default()) else { continue };
        opened += 1;
        file.game_at(1, None).unwrap();
        let again = open(written(&file.records, Format::Sgf).0);
        assert_eq!(again.records, file.records, "{:?}", String::from_utf8_lossy(&bytes));
        for format in Format::ALL {
            let mut out = Vec::new();
            assert_eq!(write(&file.records, format, &mut out).is_ok(), !out.is_empty());
        }
    }
    assert!(opened > 1000, "only {opened} files were read");
}
