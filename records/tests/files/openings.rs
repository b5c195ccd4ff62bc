//! Opening procedures through a file and back.

use kagetsu_records::{Opening, Record};
use kagetsu_rules::{Rule, Size, opening::Procedure};

use crate::only;

#[test]
fn every_procedure_is_replayed_from_its_record() {
    for text in [
        "rif h8h9i9 stay g8 offer:g9,j9 keep:j9",
        "yamaguchi h8h9i9 declare:1 swap g8 offer:g9 keep:g9",
        "soosyrv-8 h8h9i9 swap g8 declare:3 swap offer:g9,j9,a1 keep:a1",
        "taraguchi-10 h8 swap h9 stay i9 swap g8 swap g9 stay",
        "taraguchi-2 h8 stay h9 swap i9 stay g8 offer:g9,j9 keep:g9",
        "tarannikov h8 swap h9 swap i9 stay g8 stay g9 swap",
        "sakata h8h9i9 g8g9 swap",
        "swap2 a1b2c4 swap",
        "swap2 a1b2c4 stay",
        "swap2 a1b2c4 h8h9 stay",
        "swap1 c3 swap",
        "soosyrv-8 h8h9i9 swap",
    ] {
        let procedure = Procedure::parse(text, Rule::Renju, Size::RENJU).unwrap();
        let mut game = procedure.game().clone();
        if procedure.step().is_none() {
            ["o1", "o3", "o5"].iter().for_each(|played| game.play(played.parse().unwrap()).unwrap());
        }
        let record = Record { opening: Opening::from(&procedure), ..Record::from_game(&game) };
        assert_eq!(only(record.to_sgf()).procedure().unwrap().to_string(), procedure.to_string());
    }
}

#[test]
fn a_record_that_says_too_little_names_what_is_missing() {
    for (header, message) in [
        ("", "names no opening rule"),
        ("RU[RIF]", "whether the players swapped after move 3"),
        ("OR[rif]SW[YES]", "the fifth moves that were offered"),
        ("OR[rif]SW[NO]5A[gg]", "offer"),
        ("OR[rif]AB[aa]", "empty board"),
    ] {
        let record = only(format!("(;{header};B[hh];W[hg];B[ig];W[gh];B[gg];W[oo])"));
        let error = record.procedure().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn sgf_names_the_canonical_opening_unless_variations_differ_in_it() {
    let name = |text: &str| Some(only(text).to_sgf().split_once("ON[")?.1.split_once(']')?.0.to_string());
    assert_eq!(name("h8g8g7").as_deref(), Some("D4 Kagetsu"));
    assert_eq!(name("(;ON[mine];B[hh];W[hg];B[ig])").as_deref(), Some("mine"));
    assert_eq!(name("(;B[hh];W[hg](;B[ig])(;B[hf]))"), None);
    assert_eq!(name("a1h9i9"), None);
}
