//! Whatever is typed or pasted as one position.

use kagetsu_records::{MAX_POSITION_BYTES, ParsedPosition, ReadError, ReadOptions, parse_position};
use kagetsu_rules::{Rule, Size, opening::Canonical};

use crate::case;

fn parse(text: &str) -> Result<ParsedPosition, ReadError> {
    parse_position(text, &ReadOptions::default())
}

#[test]
fn a_position_has_many_forms() {
    for (text, game) in [
        ("", ""),
        ("h8_i9_j10", "h8i9j10"),
        ("h8-i9-j10", "h8i9j10"),
        ("1. h8 i9\r\n2. j10? (too far)", "h8i9j10"),
        ("h8i8/h9/w j8 (blocks)", "h8i8/h9/w j8"),
        ("https://www.gomocalc.com/#/h8i9j10", "h8i9j10"),
        ("(;B[hh];W[ig])", "h8i9"),
        ("zuisei", "h8h9h6"),
        ("D11 Zuisei i9", "h8h9h6i9"),
        ("d11", "d11"),
        ("Myōjō", "h8i9h6"),
        ("云月", "h8i9i8"),
        ("彗星", "h8i9f6"),
        (&case("ccgc.txt"), "h8i9j10i7"),
        (&case("diagram.txt"), "h8j10/i9/w"),
        (&case("playok-wrapped.txt"), "h8a1i8a3j8a5k8g8l8"),
    ] {
        let parsed = parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((parsed.game.to_string().as_str(), parsed.warnings), (game, vec![]), "{text}");
        assert_eq!(parsed.record.game_at(None).unwrap().game.to_string(), game);
    }
    assert!(parse(&case("puzzles.json")).unwrap().warnings[0].message.contains("2 games"));
    assert!(parse("h8 2 j10").unwrap().warnings[0].to_string().starts_with("2 was read as a move number"));
}

#[test]
fn every_opening_is_found_by_its_name_on_any_board() {
    for (opening, size) in Canonical::all().zip([Size::RENJU, Size::MIN, Size::MAX].into_iter().cycle()) {
        let options = ReadOptions { size: Some(size), rule: Some(Rule::Standard), ..ReadOptions::default() };
        let game = parse_position(&opening.name().to_uppercase(), &options).unwrap().game;
        assert_eq!((Canonical::of(&game), game.rule()), (Some(opening), Rule::Standard));
    }
}

#[test]
fn a_procedure_in_words_keeps_its_steps() {
    let text = "soosyrv-8 h8h9i9 swap g8 declare:2 stay offer:g9,j9 keep:j9";
    let parsed = parse(text).unwrap();
    assert_eq!(parsed.game.to_string(), "h8h9i9g8j9");
    assert_eq!(parsed.record.procedure().unwrap().to_string(), text);
    let longer = parse(&format!("{text} i10 pass j7")).unwrap();
    assert_eq!(longer.game.to_string(), "h8h9i9g8j9i10--j7");
    assert_eq!(longer.procedure.unwrap().to_string(), text);
    assert_eq!(parse("soosyrv-8 h8h9i9 swap g8 declare:2").unwrap().procedure.unwrap().declared(), Some(2));
}

#[test]
fn a_mistake_is_refused_with_its_cause() {
    for (text, message) in [
        ("88798797a9", "move 1 is missing"),
        ("1.h8 2.i9 4.i8", "move 3 is missing"),
        ("7,7", "move 1: \"7\" is not a point"),
        ("h8 i9 jj10", "move 3: \"jj10\" is not a point"),
        ("h8-i9-h8", "move 3 (h8): the point already holds"),
        ("zuisey", "move 1: \"zuisey\" is not a point"),
        ("oops: h8 i9 j10", "move 1: \"oops\" is not a point"),
        ("h8/i9", "a set-up has three parts"),
        ("rif a1", "opening rule rif: move 1 must be"),
        (&"h8".repeat(MAX_POSITION_BYTES), "the position is longer than the limit of 64 KiB"),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
