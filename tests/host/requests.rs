//! Positions, searches and the book.

use kagetsu::{Engine, board::Host, book::Book};
use serde_json::json;

use crate::{assert_fails, assert_refused, call, count, host, messages, request};

/// White wins by a four that Black may not block at g7.
const TRAP: &str = "h8g6f6g5f7g4h7";

#[test]
fn a_position_has_its_fouls_and_its_five() {
    let view = |params| call(&host(), "position", params);
    assert_eq!(view(json!({ "position": TRAP }))["forbidden"], json!({ "g7": "double-three" }));
    assert_eq!(view(json!({ "position": "h8i8/h9/w j10" }))["to_move"], "black");
    // Black's overline on row 1 is not the row that wins.
    let won = view(json!({ "position": "a1b1c1d1e1f1c7d6e5f4/a9/b g3", "rule": "standard", "size": 9 }));
    assert_eq!(won["five"], json!(["c7", "d6", "e5", "f4", "g3"]));
}

#[test]
fn a_malformed_request_names_its_fault() {
    for (request, cause) in [
        ("", "EOF"),
        ("h8", "expected value"),
        (r#"{"op":"open","params":{}}"#, "unknown variant `open`"),
        (r#"{"op":"read","params":{"path":"a.sgf"}}"#, "unknown field `path`"),
        (r#"{"op":"analyse","params":{"options":{"line":2}}}"#, "unknown field `line`"),
        (r#"{"op":"position","params":{"rule":"caro"}}"#, "renju"),
    ] {
        assert_fails(&messages(&host(), request.as_bytes())[0], "malformed", cause);
    }
    assert_refused("position", json!({ "position": "h8h8" }), "already holds a stone");
    assert_refused("position", json!({ "size": 99 }), "22");
    assert_refused("judge", json!({}), "for must name the attacker");
    assert_refused("book", json!({}), "no book is open");
}

#[test]
fn an_analysis_reports_its_depths_and_then_its_result() {
    let params = json!({ "position": "h8i9", "options": { "depth": 4, "lines": 3 } });
    let answer = messages(&host(), &request("analyse", params, b""));
    let (last, progress) = answer.split_last().unwrap();
    assert_eq!(progress[0]["progress"]["depth"], 1);
    assert_eq!((&last["result"]["depth"], count(&last["result"]["lines"])), (&json!(4), 3));
}

#[test]
fn the_judge_accepts_each_solution_and_plays_both_sides_to_the_five() {
    let host = host();
    let judge = |position: &str| {
        let options = json!({ "for": "black", "nodes": 200_000 });
        call(&host, "judge", json!({ "position": position, "options": options }))
    };
    let three = "h8i8j8/a1c1o15/b";
    assert_eq!([" g8", " k8"].map(|played| judge(&[three, played].concat())["verdict"] == "win"), [true; 2]);
    assert_eq!(judge("h8i8j8/g8a1o15/b k8")["verdict"], "none");

    let mut position = "h8i8j8k9k10/g8a1c1o15/b".to_owned();
    let plies = judge(&position)["plies"].as_u64().unwrap();
    for left in (1..=plies).rev() {
        let judged = judge(&position);
        assert_eq!((&judged["verdict"], &judged["plies"]), (&json!("win"), &json!(left)), "{position}");
        position = format!("{position} {}", judged["reply"].as_str().unwrap());
    }
    let end = judge(&position);
    assert_eq!((plies, &end["verdict"], &end["result"]["winner"]), (5, &json!("win"), &json!("black")));
}

#[test]
fn a_review_finds_a_missed_win() {
    let host = host();
    let game = &call(&host, "read", json!({ "text": format!("{TRAP}m13g3") }))["games"][0];
    let review = call(&host, "review", json!({ "game": game, "options": { "nodes": 1000 } }));
    assert_eq!(review["moves"][7]["missed_win"]["kind"], "vcf");
    assert!(review["sgf"].as_str().unwrap().contains(";W[mc]"));
}

#[test]
fn a_book_keeps_comments_and_analysis_and_lists_games() {
    let folder = tempfile::tempdir().unwrap();
    let (path, games) = (folder.path().join("a.book"), folder.path().join("games.sgf"));
    std::fs::write(&games, "(;PB[Ann]RE[B+R];B[hh];W[hg];B[jf];W[aa])").unwrap();
    let mut import = assert_cmd::Command::new(env!("CARGO_BIN_EXE_kagetsu"));
    import.args(["book", "import", "--games"]).args([&path, &games]).assert().success();
    let mut engine = Engine::new();
    engine.set_book(Some(Book::open(&path).unwrap()));
    let host = Host::new(engine);
    assert_eq!(call(&host, "about", json!({}))["book"], true);

    let mirrored = || json!({ "position": "h8h9f10" });
    let listed = &call(&host, "book_games", mirrored())[0];
    assert_eq!((&listed["black"], &listed["next"]), (&json!("Ann"), &json!("o15")));
    assert_eq!(listed["game"]["moves"], json!(["h8", "h9", "j10", "a15"]));
    for (comment, shown) in [("<b>'; --", json!("<b>'; --")), ("", json!(null))] {
        call(&host, "book_comment", json!({ "position": "h8h9j10", "comment": comment }));
        assert_eq!(call(&host, "book", mirrored())["comment"], shown);
    }

    call(&host, "book_comment", json!({ "position": "h8h9j10i9", "comment": "usual" }));
    call(&host, "analyse", json!({ "position": "h8h9j10i9", "options": { "nodes": 5000 } }));
    let table = json!({ "position": "h8h9j10", "options": { "opening_rule": "rif" } });
    assert_eq!(call(&host, "book_table", table)[0]["move"], "i9");
}
