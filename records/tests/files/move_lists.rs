//! Move lists as people type them.

use kagetsu_records::{Cure, Format, Layout, NodeId, ReadOptions, read};
use kagetsu_rules::Color;

use crate::{as_format, case, error, games, only, open, variations, winner};

#[test]
fn one_game_in_many_spellings() {
    for text in [
        "h8i9j10i8",
        "H8, I9, J10, I8.",
        "h8-i9-j10-i8",
        "ｈ８　ｉ９，ｊ１０、ｉ８",
        "[\"h8\", \"i9\", \"j10\", \"i8\"]",
        "1.h8 2.i9 3.j10 4.i8",
        "1. h8 i9\n2. j10 i8",
        "1. h8 2. i9 3. j10\n4. i8",
        "h8\ni9\n\nj10\ni8",
        "No,Black,White\n1,h8,i9\n2,j10,i8",
        "Moves: h8 i9 j10 i8",
        "Opening: D4\nDate: 12/03/2024\nh8 i9 j10 i8",
        "I1 Chosei\n-----\nh8 i9 j10 i8",
        "The line after h8 i9 j10\nh8 i9 j10 i8",
        "# a remark\nh8 i9 j10 i8 # another",
        "h8_i9_j10_i8",
        "1. h8 1... i9 2. j10 2... i8",
        "h8 i9 3. j10 4. i8",
        "(h8, i9, j10, i8)",
        "h8 (the centre) i9 {indirect, #2} j10!? i8",
        "From https://www.gomocalc.com/\nh8 i9 j10 i8",
    ] {
        let file = open(text);
        assert_eq!((games(&file), file.warnings), (vec!["h8i9j10i8".into()], vec![]), "{text}");
    }
}

#[test]
fn several_games_in_many_layouts() {
    for text in [
        "h8i9j10\nh8h9i9",
        "h8 i9 j10\nh8 h9 i9",
        "1. h8i9j10\n2. h8h9i9",
        "17,h8i9j10\n18,h8h9i9",
        "black h8 i9 j10\nunknown h8 h9 i9",
        "1. h8 i9\n2. j10\n1. h8 h9\n2. i9",
        "h8\ni9\nj10\n\nh8\nh9\ni9",
        "Game 1\nh8 i9 j10\n\nGame 2\nh8 h9 i9",
        "first: h8 i9 j10\nsecond: h8 h9 i9",
        "h8 i9\nj10 1-0\nh8 h9\ni9 0-1",
    ] {
        let file = open(text);
        assert_eq!(
            (games(&file), file.warnings),
            (vec!["h8i9j10".into(), "h8h9i9".into()], vec![]),
            "{text}"
        );
    }
}

#[test]
fn unclear_line_breaks_are_reported_and_the_option_settles_them() {
    let (apart, joined) = (vec!["h8i9j10", "a1b2c3"], vec!["h8i9j10a1b2c3"]);
    for (text, guessed, layout, settled) in [
        ("h8i9j10\na1b2c3", &apart, Layout::OneGame, &joined),
        ("h8 i9 j10\na1 b2 c3", &joined, Layout::GamePerLine, &apart),
    ] {
        let file = open(text);
        assert_eq!(games(&file), *guessed);
        assert_eq!(file.warnings[0].cure, Some(Cure::Layout(layout)));
        let file =
            read(text.as_bytes(), &ReadOptions { layout: Some(layout), ..ReadOptions::default() }).unwrap();
        assert_eq!(games(&file), *settled);
        assert!(file.warnings.is_empty());
    }
}

#[test]
fn titles_results_passes_and_set_ups_are_kept() {
    let record = only("The final\nh8 i9 j10 -- pass 0-1");
    assert_eq!(record.info.title, "The final");
    assert_eq!(record.info.result.as_ref().unwrap().winner, Some(Color::White));
    assert_eq!(variations(&[record]), "h8i9j10----\n");
    let set_ups = "h8i8/h9/w\nh8i8/h9/w j8--\n//b\na1b2c3\n";
    assert_eq!(variations(&open(set_ups).records), set_ups);
}

#[test]
fn a_mistyped_move_is_never_taken_for_a_title() {
    for (text, message) in [
        ("h8 i9 jj10 i8", "line 1: \"jj10\" is not a point"),
        ("hh8 i9 j10\nh8 h9 i9", "line 1: \"hh8\" is not a point"),
        ("h8\ni9\nz10\ni8", "line 3: \"z10\" is not a point"),
        ("1. h8 i9\n2. j1O i8", "line 2: \"O\" is not a point"),
        ("h8 i9 q17", "line 1: q17 is off the 15x15 board"),
        ("h8h8/h9/w", "line 1: Black's stone h8"),
    ] {
        let error = read(text.as_bytes(), &as_format(Format::Moves)).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert!(open("h8\ni9\noops\ni8").warnings[0].to_string().starts_with("line 3: \"oops\" is not a move"));
}

#[test]
fn move_numbers_must_fit_the_moves() {
    for (text, message) in [
        (&*case("first-line-typo.txt"), "line 1: \"9\" is not a point"),
        (&case("missing-number.txt"), "line 1: move 3 is missing"),
        ("1. h8 i9\n2. j10\n3. i7 g9", "line 3: move 4 is missing"),
        ("1. h8 2. i9 j10 3. i8", "line 1: the number 3 stands before move 4"),
        ("2. j10 i8\n3. i7 g9", "line 1: move 1 is missing"),
        ("h8 9 j10", "line 1: move 2 is missing"),
        ("88798797a9", "line 1: move 1 is missing"),
        ("Piskvorky 15x15, 11:11, 0\n1. 8,8,0\n3. 9,7,0\n", "line 3: move 2 is missing"),
    ] {
        assert!(error(text).starts_with(message), "{text}: {}", error(text));
    }
    assert_eq!(variations(&open("h8i8/h9/w 12. j8 13. a1 a2 14. a3").records), "h8i8/h9/w j8a1a2a3\n");
}

#[test]
fn marks_remarks_and_headings_are_kept() {
    let file = open(case("marks.txt"));
    let tree = &file.records[0].tree;
    assert_eq!(
        (games(&file), tree.property(tree.main_line().nth(2).unwrap(), "BM")),
        (vec!["h8i9j10i8".into()], Some("1"))
    );
    let file = open(case("parens.txt"));
    let offers: Vec<_> = file.records[0].opening.offers.iter().map(ToString::to_string).collect();
    assert_eq!(
        (games(&file), offers.join(" "), file.warnings),
        (vec!["h8i9j10i8i7k9".into()], "i7 g7 g9".into(), vec![])
    );
    let record = only("The final\nBoard two\nwhite h8 i9 (a (good) move) j10");
    let comments = [NodeId::ROOT, record.tree.main_line().nth(1).unwrap()]
        .map(|node| record.tree.comment(node).unwrap());
    assert_eq!(comments, ["Board two", "a (good) move"]);
    assert_eq!((record.info.title.as_str(), winner(&record)), ("The final", Some(Some(Color::White))));
}
