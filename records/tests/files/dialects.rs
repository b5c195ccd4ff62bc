//! What each format's fields mean.

use std::time::Duration;

use kagetsu_records::{Format, GameResult, NodeId, ReadOptions, Record, read};
use kagetsu_rules::{Color, Rule, Size};

use crate::{as_format, games, library, only, open, variations, warnings, winner, written};

fn labels(record: &Record, node: NodeId) -> Vec<String> {
    record.tree.labels(node).map(|(point, text)| format!("{point}={text}")).collect()
}

#[test]
fn sgf_trees_passes_and_set_ups() {
    for (text, lines) in [
        ("( ;B[hh](;W[ig];B[ii])(;)(;W[hg](;B[aa])(;B[oo]));)trailing", "h8i9i7\nh8h9a15\nh8h9o1\n"),
        ("(;B[hh];W[];B[tt];W[ig])", "h8----i9\n"),
        ("(;SZ[20];B[tt])", "t1\n"),
        ("(;AB[hh][ih]AW[hg])", "h8i8/h9/w\n"),
        ("(;AB[hh][ih]AW[hg];B[jh])", "h8i8/h9/b j8\n"),
        ("(;PL[W];AB[aa:bb]AE[ab];AW[ba])", "b14a15/b15/w\n"),
        ("(;W[hh];B[ig])", "//w h8i9\n"),
        ("(;B[hh];B[ig])", "h8--i9\n"),
        ("(SZ[15];Black[hh];White[ig])", "h8i9\n"),
        ("(;SZ[15](;AB[hh];W[ig])(;AB[aa];B[bb]))", "h8//w i9\na15//b b14\n"),
        ("(;B[hh];W[ig];AE[ig]AW[hg];B[ii])", "h8i9\nh8/h9/b i7\n"),
    ] {
        assert_eq!(variations(&open(text).records), lines, "{text}");
    }
}

#[test]
fn sgf_text_and_results() {
    let record = only("(;C[a\\]b\\\\ c\\\nd\ne]LB[hh:x\\:y]LB[aa:1][bb:2]XY[kept];C[more])");
    assert_eq!(record.tree.comment(NodeId::ROOT).unwrap(), "a]b\\ cd\ne\nmore");
    assert_eq!(labels(&record, NodeId::ROOT), ["h8=x:y", "a15=1", "b14=2"]);
    assert_eq!(record.tree.property(NodeId::ROOT, "XY"), Some("kept"));
    for (value, result) in [
        ("W+Resign", Some(GameResult::new(Some(Color::White), GameResult::RESIGNATION))),
        ("B+T", Some(GameResult::new(Some(Color::Black), GameResult::TIME))),
        ("B+1", Some(GameResult::new(Some(Color::Black), ""))),
        ("Draw", Some(GameResult::new(None, ""))),
        ("?", None),
    ] {
        assert_eq!(only(format!("(;RE[{value}])")).info.result, result);
    }
    assert_eq!(only("(;PB[game](;B[hh]PB[variation])(;B[aa]))").info.black, "game");
}

#[test]
fn the_rule_comes_from_the_user_then_the_file_then_the_board() {
    let standard = ReadOptions { rule: Some(Rule::Standard), ..ReadOptions::default() };
    assert_eq!(read(b"(;RU[renju])", &standard).unwrap().records[0].rule_in_force(), Rule::Standard);
    for (text, rule) in
        [("(;RU[1])", Rule::Standard), ("(;SZ[20])", Rule::Freestyle), ("(;SZ[19])", Rule::Renju)]
    {
        assert_eq!(only(text).rule_in_force(), rule);
    }
    let large = ReadOptions { size: Size::new(20), ..ReadOptions::default() };
    assert_eq!(games(&read(b"0,0, 9,9", &large).unwrap()), ["k10t1"]);
    assert!(read(b"(;SZ[15])", &large).unwrap().warnings[0].to_string().contains("size 20 does not apply"));
}

#[test]
fn psq_names_times_and_results() {
    let psq =
        |began: u8, rest: &str| only(format!("Piskvorky 15x15, 11:11, {began}\n8,8,0\n9,7,250\n{rest}"));
    let record = psq(0, "2nd.exe\n\"1st.exe\",\n-1\n");
    assert_eq!((record.info.black.as_str(), record.info.white.as_str()), ("2nd.exe", "1st.exe"));
    let times: Vec<_> = record.tree.main_line().map(|node| record.tree.time(node)).collect();
    assert_eq!((times, winner(&record)), (vec![None, Some(Duration::from_millis(250))], None));
    assert_eq!(psq(1, "a\nb\n0\n").info.black, "b");
    // The judge's code is by player, so 1 and 2 say only that the game was not drawn.
    assert_eq!(winner(&psq(0, "a\nb\n-1\n1,Renju")), Some(Some(Color::White)));
    assert_eq!(winner(&psq(0, "1,1,0\na\nb\n-1\n2,Renju")), Some(Some(Color::Black)));
    assert_eq!(winner(&psq(0, "8,8,0\na\nb\n-1\n1,Renju")), Some(Some(Color::White)));
    let drawn = psq(0, "a\nb\n-1\n0,Freestyle2");
    assert_eq!((winner(&drawn), drawn.rule), (Some(None), Some(Rule::Freestyle)));
    assert_eq!(
        games(&open("Piskvorky 15x15, 0:0, 0\n8,8,0\n-1\nPiskvorky 20x20, 0:0, 0\n1,1\n")),
        ["h8", "a20"]
    );
}

#[test]
fn library_flags() {
    let nodes: [&[u8]; 5] = [
        b"\x78\x18title\x08rest\0\0",
        b"\x69\xc1\x00\x01A\0",
        b"\x01\xc3\x00\x01xy\0\0",
        b"\x00\x20old\xff",
        b"\xef\x44",
    ];
    let record = only(library(&nodes.concat()));
    let (tree, first) = (&record.tree, record.tree.main_line().next().unwrap());
    assert_eq!(variations(std::slice::from_ref(&record)), "h8i9\nh8--o1\n");
    assert_eq!(tree.comment(first).unwrap(), "title\nrest");
    assert_eq!(labels(&record, first), ["i9=A", "a15=xy"]);
    assert_eq!(tree.property(first, "HO"), Some("1"));
    assert_eq!(tree.comment(tree.children(first).nth(1).unwrap()).unwrap(), "old");
    assert_eq!(games(&read(b"\x78\x00\x69\x40", &as_format(Format::Lib)).unwrap()), ["h8i9"]);
}

#[test]
fn pos_has_two_orientations() {
    let bytes = b"\x03\x70\x01\xf0";
    assert_eq!(games(&open(bytes)), ["h8b15--"]);
    assert_eq!(games(&read(bytes, &as_format(Format::YixinPos)).unwrap()), ["h8a14--"]);
    // The first byte of this list counts the rest, as a .pos file's does.
    assert_eq!(open(format!("h8i9{}", " ".repeat(101))).format, Format::Moves);
}

#[test]
fn rif_games_are_joined_to_their_lists() {
    let file = open(
        r#"<?xml version="1.0"?><database version="1.0"><!-- (c) &copy; -->
        <games><game tournament="7" round="2" rule="1" black="1" white="2" bresult="0.5" alt="j9" swap="R-">
        <move>h8 h9 i9 g8 g9 a1</move><info>a &lt;b&gt; &#233; & c</info></game>
        <game rule="2" black="9" bresult="0"><move/></game>
        <game bresult="1"><move>h8 zz9 i9</move></game></games>
        <rule id="1" name="Soosyrv-8"><info>text</info></rule><rule id="2" name="Gomoku - Swap2"/>
        <player id="1" name="First" surname="A &amp; B"/><player id="2" surname="Second"/>
        <tournament id="7" name="Cup" year="2020"/></database>"#,
    );
    assert_eq!(games(&file), ["h8h9i9g8g9a1", "", "h8"]);
    assert_eq!(warnings(&file), ["line 5: \"zz9\" is not a point such as h8, so game 3 stops after move 1"]);
    let [first, second, third] = &file.records[..] else { unreachable!() };
    let info = &first.info;
    assert_eq!(
        [&info.black, &info.white, &info.event, &info.round, &info.date],
        ["First A & B", "Second", "Cup", "2", "2020"]
    );
    assert_eq!(first.tree.comment(NodeId::ROOT).unwrap(), "a <b> é & c");
    assert_eq!(
        first.procedure().unwrap().to_string(),
        "soosyrv-8 h8h9i9 swap g8 declare:2 stay offer:g9,j9 keep:g9"
    );
    assert_eq!(
        [first, second, third].map(winner),
        [Some(None), Some(Some(Color::White)), Some(Some(Color::Black))]
    );
    assert_eq!([first.rule, second.rule, third.rule], [Some(Rule::Renju), Some(Rule::Standard), None]);
}

#[test]
fn bdt_fields() {
    let record = only("Cup=[one,two,-,8889997879A900,A8,R,good, but late]\r\n");
    assert_eq!(
        record.to_sgf().split_once("SZ[15]").unwrap().1,
        "EV[Cup]OF[gg][jh]ON[D4 Kagetsu]PB[one]PW[two]RE[W+]SW[3:YES]C[good, but late]\n\
         ;B[hh];W[hg];B[ig];W[gh];B[gg];W[jg];B[])\n"
    );
}

#[test]
fn odd_games_open_with_a_warning() {
    let replay =
        |text: &str, moves| open(text).game_at(1, moves).map(|it| (it.game.moves().len(), it.warnings));
    let past_five = "a1a2b1b2c1c2d1d2e1h8h9";
    let warning = "the game goes on after move 9, when Black has won with five in a row";
    assert_eq!(replay(past_five, None), Ok((11, vec![warning.into()])));
    assert_eq!(replay(past_five, Some(9)), Ok((9, vec![])));
    assert!(replay("g8a1i8a3h7a5h9a7h8o1", None).unwrap().1[0].contains("double-three"));
    let warning = "move 4 (i9): the point already holds a stone, so the game stops before it";
    assert_eq!(replay("h8i9j10i9", None), Ok((3, vec![warning.into()])));
    assert_eq!(replay("h8i9", Some(3)).unwrap_err().to_string(), "there is no move 3: the game has 2");
    for number in [0, 2] {
        assert!(open("h8").game_at(number, None).unwrap_err().to_string().contains("the file has 1"));
    }
}

#[test]
fn written_bytes_are_as_the_other_programs_have_them() {
    let records = open("(;RU[renju]PB[one]RE[W+];B[hh];W[id]MT[40])").records;
    let bytes = |format| written(&records, format).0;
    assert_eq!(
        bytes(Format::Psq),
        b"Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n9,4,40\r\none\r\n?\r\n-1\r\n2,Renju\r\n"
    );
    assert_eq!(bytes(Format::Sav), b"15\n15\n2\n7 7\n3 8\n");
    assert_eq!(bytes(Format::Pos), [2, 0x70, 53]);
    assert_eq!(bytes(Format::Lib)[8..], [&[3, 4][..], &[0xff; 10], &[0, 0, 0x78, 0, 0x39, 0x40]].concat());
}
