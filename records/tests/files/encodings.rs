//! The same game, saved as other machines and editors save it.

use encoding_rs::{BIG5, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use kagetsu_records::{Collection, Cure, Encoding, Format, NodeId, ReadOptions, Record, read, write_encoded};

use crate::{SAMPLE_GAME, SAMPLES, case, games, only, open, variations, winner};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn resavings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = text.replace('\n', "\r\n");
    vec![
        ("clean", text.into()),
        ("CRLF", windows.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("CR CR LF", text.replace('\n', "\r\r\n").into()),
        ("BOM", format!("\u{feff}{text}").into()),
        ("UTF-16LE", utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes)),
        ("UTF-16BE", utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
        ("blank lines", format!("\n \n{}", text.replace('\n', "\n\n")).into()),
        ("padding", text.replace('\n', " \t\n  ").into()),
        ("no last line break", text.trim_end().into()),
        ("Ctrl-Z", format!("{text}\u{1a}").into()),
        ("upper case", text.to_uppercase().into()),
        ("lower case", text.to_lowercase().into()),
        ("title", format!("Club cup 2024, round 3 (the final)\n====\n\n{text}").into()),
    ]
}

#[test]
fn every_text_format_survives_being_saved_again() {
    for (format, sample) in SAMPLES {
        for (way, bytes) in resavings(&sample.replace("NAME", "first")) {
            let file = open(bytes);
            assert_eq!((file.format, games(&file)), (format, vec![SAMPLE_GAME.into()]), "{way}");
            assert!(way == "title" || file.warnings.is_empty(), "{format}, {way}: {:?}", file.warnings);
        }
    }
}

#[test]
fn published_forms_survive_being_saved_again() {
    let links = "https://renju-note.com/#g:H8I9J10,c:3\nhttps://www.playok.com/p/?g=gm+h8i9j10#2\n\
                 https://renjuportal.com/board?mvs=7786a5\n";
    let cases = ["playok-swap2.txt", "playok-wrapped.txt", "ccgc.txt", "puzzles.json", "diagram.txt"];
    for text in cases.map(case).into_iter().chain([links.into()]) {
        let summary = |file: &Collection| {
            let facts = |record: &Record| (record.rule, winner(record), record.opening.clone());
            (file.format, variations(&file.records), file.records.iter().map(facts).collect::<Vec<_>>())
        };
        for (way, bytes) in resavings(&text) {
            let file = open(bytes);
            assert_eq!(summary(&file), summary(&open(&text)), "{way}");
            assert!(way == "title" || file.warnings.is_empty(), "{way}: {:?}", file.warnings);
        }
    }
}

#[test]
fn utf16_without_its_mark_is_never_misread() {
    for (format, sample) in SAMPLES {
        let bytes = utf16(&sample.replace("NAME", "first"), u16::to_le_bytes);
        let refusal = read(&bytes, &ReadOptions::default()).unwrap_err();
        assert_eq!(refusal.cure(), Some(Cure::Encoding), "{format}");
        let options = ReadOptions { encoding: "utf-16le".parse().ok(), ..ReadOptions::default() };
        assert_eq!(games(&read(&bytes, &options).unwrap()), [SAMPLE_GAME]);
    }
}

#[test]
fn moves_may_be_numbered() {
    for text in [
        "Piskvorky 15x15, 11:11, 0\n1. 8,8,0\n2. 9,7,0\n",
        "15\n15\n2\n1) 7 7\n2) 6 8\n",
        "one\ntwo\n1. 7,12,0\n2. 8,11,0\n",
        "<database><game><move>1. h8 2.i9</move></game></database>",
        "(;SZ[15];MN[1]B[hh];MN[2]W[ig])",
        "1. h8\n2. i9\n",
    ] {
        assert_eq!(games(&open(text)), ["h8i9"], "{text}");
    }
}

#[test]
fn a_code_page_is_recognised_in_every_format() {
    // The second bytes of 功, 表 and ソ are `\`, and those of 也 and 評 are `]`.
    let names = [
        (GBK, "黑棋必胜，这是花月开局的基本变化"),
        (BIG5, "這盤棋黑方也很成功"),
        (SHIFT_JIS, "連珠ソフトの評価を発表"),
        (WINDOWS_1251, "Чемпионат России"),
        (WINDOWS_1252, "René"),
    ];
    for (format, sample) in SAMPLES.into_iter().filter(|(_, sample)| sample.contains("NAME")) {
        for (encoding, name) in names {
            let text = sample.replace("NAME", name);
            let file = open(encoding.encode(&text).0);
            assert_eq!(file.records, open(&text).records, "{format}, {name}");
            assert_eq!(file.warnings[0].cure, Some(Cure::Encoding));
        }
    }
}

#[test]
fn a_declared_or_chosen_encoding_settles_a_guess() {
    let korean = |head: &str| [head.as_bytes(), b"PB[\xc8\xe6\xbd\xc2];B[hh])"].concat();
    let declared = open(korean("(;CA[euc-kr]"));
    let options = ReadOptions { encoding: "cp949".parse().ok(), ..ReadOptions::default() };
    for file in [declared, read(&korean("(;CA[gb2312]"), &options).unwrap()] {
        assert_eq!((file.records[0].info.black.as_str(), file.warnings.len()), ("흑승", 0));
    }
}

#[test]
fn a_false_declaration_gets_a_warning_where_it_does_harm() {
    for bytes in
        [GBK.encode("(;CA[UTF-8]PB[天元];B[hh])").0, "(;CA[gb2312]PB[天]PW[b];B[hh])".as_bytes().into()]
    {
        let file = open(bytes);
        assert_eq!((games(&file), file.warnings[0].cure), (vec!["h8".into()], Some(Cure::Encoding)));
    }
    let name = "黑棋必胜，这是花月开局的基本变化";
    assert_eq!(only(GBK.encode(&format!("(;CA[ISO-8859-1]PB[{name}])")).0).info.black, name);
}

#[test]
fn a_declaration_speaks_only_for_its_own_game() {
    let file = open("(;CA[gb2312]C[:)](;B[hh])(;B[aa]))\n(;PB[天];B[bb])");
    assert_eq!((file.records[1].info.black.as_str(), file.warnings), ("天", vec![]));
}

#[test]
fn second_bytes_that_a_writer_escaped_are_mended() {
    let record = only(b"(;CA[Big5]PB[\xa6\xa8\xa5\\\\];B[hh]C[\xa4\\]];W[ig])");
    assert_eq!((record.info.black.as_str(), record.tree.move_count()), ("成功", 2));
    assert_eq!(record.tree.comment(record.tree.main_line().next().unwrap()).unwrap(), "也");
}

#[test]
fn half_a_character_spoils_only_itself() {
    let sentence = "这个变化黑棋必胜，白棋没有防守的办法";
    let file = open([b"(;CA[UTF-8]C[", sentence.as_bytes(), b"\xe5];B[hh])"].concat());
    assert_eq!(file.records[0].tree.comment(NodeId::ROOT).unwrap(), format!("{sentence}\u{fffd}"));
    assert!(file.warnings[0].to_string().contains("not valid utf-8"));
}

#[test]
fn a_library_is_written_in_the_encoding_asked_for() {
    let write = |comment: &str, encoding: &str| {
        let (records, mut bytes) = (open(format!("(;C[{comment}])")).records, Vec::new());
        let losses = write_encoded(&records, Format::Lib, encoding.parse::<Encoding>().unwrap(), &mut bytes);
        losses.map(|losses| (bytes[22..].to_vec(), losses.is_empty())).map_err(|error| error.to_string())
    };
    assert_eq!(write("天元", "gbk"), Ok((b"\x08\xcc\xec\xd4\xaa\0".to_vec(), true)));
    assert_eq!(write("天", "windows-1252"), Ok((b"\x08&#22825;\0".to_vec(), false)));
    assert_eq!(write("a", "utf-16"), Err("a library cannot hold utf-16le text".into()));
}
