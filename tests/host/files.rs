//! Files and pasted text, to move trees and back.

use kagetsu::files::{GameFile, ReadOptions};
use serde_json::json;

use crate::{assert_fails, assert_refused, call, count, host, last};

#[test]
fn every_format_comes_back_from_the_page_as_the_library_reads_it() {
    let seeds = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/seeds/game-file")).unwrap();
    let paths: Vec<_> = seeds.map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= 10);
    for path in paths {
        let read = last(&host(), "read", json!({ "name": path }), &std::fs::read(&path).unwrap());
        let written = call(&host(), "write", json!({ "games": read["result"]["games"], "format": "sgf" }));
        let games = GameFile::open(&path, &ReadOptions::default()).unwrap().read_all().unwrap();
        // The page always states the rule, which a file need not.
        let mut options = ReadOptions::default();
        options.rule = Some(games.records[0].rule());
        let games = GameFile::open(&path, &options).unwrap().read_all().unwrap();
        let sgf: String = games.records.iter().map(|record| record.to_sgf()).collect();
        assert_eq!(written["text"], sgf, "{path:?}");
    }
}

#[test]
fn a_tree_is_flat_and_keeps_its_notes() {
    let text = "(;PB[黒];B[hh]C[a\\]b](;W[ig]LB[aa:A]BM[1];B[ii])(;W[hg]))(;B[aa])";
    let games = &call(&host(), "read", json!({ "text": text }))["games"];
    assert_eq!((count(games), &games[0]["info"]["black"]), (2, &json!("黒")));
    assert_eq!(games[0]["moves"], json!(["h8", "i9", "i7", "h9"]));
    assert_eq!(games[0]["parents"], json!([0, 1, 2, 1]));
    let notes =
        json!({ "1": { "comment": "a]b" }, "2": { "labels": { "a15": "A" }, "properties": [["BM", "1"]] } });
    assert_eq!(games[0]["notes"], notes);
}

#[test]
fn typed_text_and_links_are_one_game() {
    let game = json!({ "moves": ["h8", "h9", "i9"], "parents": [0, 1, 2] });
    let link = call(&host(), "write", json!({ "games": [game], "format": "link" }));
    for text in ["h8 h9\ni9", "Kagetsu", "rif h8h9i9 swap", link["text"].as_str().unwrap()] {
        let games = &call(&host(), "read", json!({ "text": text }))["games"];
        assert_eq!((count(games), &games[0]["moves"]), (1, &game["moves"]), "{text}");
    }
}

#[test]
fn a_name_opens_no_file() {
    let name = concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/seeds/game-file/game.sgf");
    assert_refused("read", json!({ "name": name }), "holds no game");
    assert!(last(&host(), "read", json!({ "text": name }), b"").get("error").is_some());
}

#[test]
fn damage_and_excess_are_refused() {
    assert_fails(&last(&host(), "read", json!({}), b"(;B[hh];W[zz])"), "refused", "zz");
    assert_fails(&last(&host(), "read", json!({}), &b"(;B[hh])".repeat(50_001)), "refused", "50000 games");
    for (game, cause) in [
        (json!({ "moves": ["h8"] }), "one parent"),
        (json!({ "moves": ["h8"], "parents": [1] }), "before its parent"),
        (json!({ "moves": ["v22"], "parents": [0] }), "off the 15x15 board"),
        (json!({ "setup": { "black": ["v22"] } }), "off the 15x15 board"),
        (json!({ "notes": { "1": { "comment": "a" } } }), "does not exist"),
        (json!({ "notes": { "0": { "properties": [["A[", ""]] } } }), "SGF property"),
        (json!({ "moves": vec!["pass"; 2001], "parents": Vec::from_iter(0..2001) }), "more than 2000"),
    ] {
        assert_refused("write", json!({ "games": [game], "format": "sgf" }), cause);
    }
}
