//! Move lists as people type them.

use kagetsu_records::{Cure, Format, Layout, ReadOptions, read};
use kagetsu_rules::Color;

use crate::{as_format, games, only, open, variations};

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
        "h8 i9 j10 i8\n\nBlack resigned",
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
