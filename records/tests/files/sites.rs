//! What sites and contests publish: PlayOK's exports, the contest's records, puzzle books and links.

use kagetsu_records::{Cure, Format, NodeId};
use kagetsu_rules::{Color, Rule};

use crate::{case, error, games, only, open, variations, winner, written};

#[test]
fn playok_seats_become_colours() {
    let file = open(case("playok-swap2.txt"));
    assert_eq!((games(&file), &file.warnings), (vec!["d4k11e4k12f4a1g4a3c4".into(); 4], &vec![]));
    let expected = [
        ("swap2 d4k11e4 swap", "second"),
        ("swap2 d4k11e4 stay", "first"),
        ("swap2 d4k11e4 k12f4 stay", "first"),
        ("swap2 d4k11e4 k12f4 swap", "second"),
    ];
    for (record, (procedure, black)) in file.records.iter().zip(expected) {
        assert_eq!(
            (record.procedure().unwrap().to_string().as_str(), record.info.black.as_str()),
            (procedure, black)
        );
        assert_eq!(winner(record), Some(Some(Color::Black)));
    }
    let rated = only("[BlackElo \"1\"][WhiteElo \"2\"][GameType \"61,15\"] 1. d4 k11 2. e4 black");
    assert_eq!(rated.tree.property(NodeId::ROOT, "BR"), Some("2"));
}

#[test]
fn a_playok_turn_that_is_skipped_in_play_is_a_pass() {
    let text = "[GameType \"61,15\"]\n1. d4 k11 2. e4 white 3. -- k12 4. -- a1 5. g4";
    assert_eq!(games(&open(text)), ["d4k11e4k12--a1g4"]);
}

#[test]
fn playok_lines_wrap_and_join_anywhere() {
    let text = case("playok-wrapped.txt");
    assert_eq!(games(&open(&text)), ["h8a1i8a3j8a5k8g8l8"]);
    for end in ["1-0", ""] {
        let joined = text.replace("l8 1-0\n", &format!("l8 {end}")).trim_end().repeat(2);
        assert_eq!(games(&open(joined)), ["h8a1i8a3j8a5k8g8l8"; 2]);
    }
}

#[test]
fn the_contest_format_has_players_result_and_marks() {
    let file = open(case("ccgc.txt"));
    let record = &file.records[0];
    assert_eq!((games(&file), winner(record)), (vec!["h8i9j10i7".into()], Some(Some(Color::Black))));
    assert_eq!([&record.info.black, &record.info.white, &record.info.event], ["甲队", "乙队", "2020 CCGC"]);
    assert_eq!(games(&open("{[C5][][][][][];B(H,8)MARK[1];W（I，9）}\n{[C5];B(A,1);}")), ["h8i9", "a1"]);
}

#[test]
fn puzzles_are_set_ups_over_their_defaults() {
    let file = open(case("puzzles.json"));
    assert_eq!(variations(&file.records), "e8f8g8h6h7/d8a1a3/b\na1a3a5/h8i8j8/w\n");
    let pasted = format!("```json\n{}```", case("puzzles.json").replace("15", "15.0"));
    assert_eq!(open(pasted).records, file.records);
    assert_eq!(file.records[1].info.title, "two problems");
    let record = only(
        r#"{"puzzles": [{"stones": "A15A0B14F10", "whiteStones": "C12", "labels": ["A10,X"], "options": "A10",
        "mode": 164, "size": 6}], "defaultSettings": {"size": 15, "side": 2, "rule": 1}}"#,
    );
    assert_eq!(record.tree.comment(NodeId::ROOT).unwrap(), "Make five within 4 stones.\nAnswer: a1");
    assert_eq!((record.rule, record.tree.labels(NodeId::ROOT).count()), (Some(Rule::Freestyle), 1));
    assert_eq!(variations(&[record]), "a6b5/f1c3/w\n");
}

#[test]
fn links_hold_their_moves() {
    for (link, rule) in [
        ("https://www.gomocalc.com/#/h8i9j10", None),
        ("https://www.playok.com/p/?g=gm+h8i9j10#2", Some(Rule::Standard)),
        ("playok.com/p/?g=gm%2Bh8i9j10", Some(Rule::Standard)),
        ("https://renju-note.com/#g:H8I9J10,c:3", None),
        ("<https://renjuportal.com/board?mvs=778695>.", None),
    ] {
        let file = open(link);
        assert_eq!(
            (games(&file), file.records[0].rule, file.warnings),
            (vec!["h8i9j10".into()], rule, vec![]),
            "{link}"
        );
    }
    assert_eq!(open("https://renju-note.com/#g:H8I9J10,c:2").warnings[0].cure, Some(Cure::Move(2)));
    let (bytes, losses) = written(&open("h8i9j10\nh8h9--a1").records, Format::Link);
    assert_eq!(bytes, b"https://www.gomocalc.com/#/h8i9j10\nhttps://www.gomocalc.com/#/h8h9\n");
    assert_eq!(losses.to_string(), "1 ending from a pass on");
}

#[test]
fn damage_names_the_line() {
    let playok = |moves: &str| format!("[GameType \"61,15\"]\n{moves}");
    for (text, message) in [
        (&*playok("1. h8 i9 3. j10"), "line 2: the number 3 does not fit"),
        (&playok("1. h8 i9 2. j1o"), "line 2: \"j1o\" is not a point"),
        (&playok("1. h8 black"), "line 2: a colour is chosen after move 1"),
        (&playok("1. h8 i9 2. j10 white 3. i8"), "line 2: i8 is played out of turn"),
        (&playok("1. q1"), "line 2: q1 is off the 15x15 board"),
        ("{[C6][][][][][];B(J,10)}", "line 1: the game is \"C6\""),
        ("{[C5];B(H,8);\nW(I9);B(A,1)}", "line 2: expected a move such as B(H,8)"),
        ("{[C5];B(H,8);\n", "line 2: the file ends inside a game"),
        ("{\"puzzles\": [\n{\"stones\": H8}]}", "line 2: the JSON is damaged"),
        ("{\"puzzles\": [\n{\"stones\": \"H8H8\", \"side\": 1}]}", "line 2: White's stone h8"),
        ("{\"puzzles\": [\n{\"stones\": \"8I9\"}]}", "line 2: \"8i9\" is not a list of points"),
        ("https://example.com/#/h8i9", "line 1: \"https://example.com/#/h8i9\" is not a link to one of"),
        ("https://www.playok.com/p/?g=gm123456.txt", "line 1: the link does not hold the moves"),
        ("https://renjuportal.com/board?mvs=778", "line 1: move 2: \"8\" is not a point"),
        ("https://www.gomocalc.com/#/8i9", "line 1: \"8i9\" is not a list of moves"),
    ] {
        assert!(error(text).starts_with(message), "{text}: {}", error(text));
    }
}
