use serde_json::{Value, json};

use super::{Scratch, column, fields, list};
use crate::{CARELESS, json, run, run_with, sgf_moves};

const QUIET: &str = "h8h9h6i9";

impl Scratch {
    /// Gives the position after `moves` these SGF properties.
    fn tell(&self, moves: &str, properties: &str) -> Value {
        self.import("told.sgf", &format!("(;{}{properties})", sgf_moves(moves)), &[])
    }
}

#[test]
fn an_analysis_is_kept_and_a_shallower_one_gives_way_to_it() {
    let scratch = Scratch::new();
    let deep = scratch.consult(&["analyse", QUIET, "--nodes", "60000", "--lines", "3"]);
    assert_eq!(deep["lines"], json(&["analyse", QUIET, "--nodes", "60000", "--lines", "3"])["lines"]);
    let stored = scratch.show(QUIET);
    assert_eq!(column(&stored["moves"], "score"), column(&deep["lines"], "score"));
    assert_eq!(fields(&stored, &["depth", "nodes"]), fields(&deep, &["depth", "nodes"]));

    let shallow = scratch.consult(&["analyse", "h8g8j8g9", "--nodes", "300"]);
    assert_eq!(fields(&shallow["lines"][0], &["score", "from_book"]), json!([stored["score"], true]));
    assert_eq!(shallow["depth"], deep["depth"]);
    assert_eq!(scratch.next("h8g8j8g9", shallow["best"].as_str().unwrap())["score"], stored["score"]);
    assert_eq!(
        fields(&scratch.show(QUIET), &["score", "depth", "nodes"]),
        fields(&stored, &["score", "depth", "nodes"])
    );
    // The way there is in the book too.
    assert_eq!(scratch.next("h8h9", "h6")["move"], "h6");
}

#[test]
fn a_restricted_or_weakened_search_does_not_value_the_position() {
    let scratch = Scratch::new();
    scratch.consult(&["analyse", QUIET, "--nodes", "3000", "--strength", "20"]);
    assert!(scratch.entries().is_empty());
    let far = scratch.consult(&["analyse", QUIET, "--nodes", "3000", "--only", "a1"]);
    assert_eq!(
        (&scratch.show(QUIET)["score"], &scratch.next(QUIET, "a1")["score"]),
        (&Value::Null, &far["lines"][0]["score"])
    );
}

#[test]
fn a_move_that_the_book_refutes_or_bars_is_not_chosen() {
    let analyse = ["analyse", QUIET, "--nodes", "20000"];
    let natural = json(&analyse)["best"].as_str().unwrap().to_owned();
    for told in ["KV[900:40:1:exact:]", "KV[0:0:0::win]", "KM[x]"] {
        let scratch = Scratch::new();
        scratch.tell(&format!("{QUIET}{natural}"), told);
        let line = &scratch.consult(&analyse)["lines"][0];
        assert!(line["move"] != *natural && line["score"].as_i64() > Some(-400), "{told}: {line}");
        let asked = scratch.consult(&[&analyse[..], &["--only", &natural]].concat());
        assert_eq!(fields(&asked["lines"][0], &["move", "from_book"]), json!([natural, told != "KM[x]"]));
    }
}

#[test]
fn a_proof_is_stored_as_one_and_outlasts_a_contradiction() {
    let (scratch, won) = (Scratch::new(), "h8h9i9a1j8a15");
    scratch.tell(won, "KV[-29990:3:1:exact:loss]");
    let ran = run(&["analyse", won, "--nodes", "200000", "--json", "--book", &scratch.book]).succeeded();
    assert!(ran.objects()[0]["proved"] == true && ran.err.contains("contradiction at"), "{ran:?}");
    let import = scratch.tell(won, "KV[-29990:60:1:exact:loss]");
    assert_eq!(import["contradictions"], 1);
    assert!(
        import["warnings"].to_string().contains("Black has a proved win, and not a loss seen at depth 60")
    );
    let shown = scratch.show(won);
    assert_eq!(
        [&shown, &shown["moves"][0]].map(|each| fields(each, &["forced", "proved"])),
        [0; 2].map(|_| json!(["win", true]))
    );
    assert_eq!(scratch.consult(&["analyse", won, "--nodes", "1"])["proved"], true);

    // Another program's file cannot carry a proof.
    let other = Scratch::new();
    other.json("import", &[&scratch.export("out.db", &[])]);
    assert_eq!(fields(&other.show(won), &["forced", "proved"]), json!(["win", false]));
}

#[test]
fn play_follows_the_book_and_adds_to_it() {
    for told in ["KM[!]", "KV[-3000:40:1:exact:]"] {
        let scratch = Scratch::new();
        scratch.tell("h8h9h6a2", told);
        let ran = run_with(&["play", "h8h9", "--nodes", "2000", "--book", &scratch.book], "h6\n").succeeded();
        assert!(ran.out.contains("Kagetsu plays a2.") || ran.out.contains("Kagetsu plays o2."), "{ran:?}");
        assert!(scratch.show("h8h9h6")["score"].is_i64());
    }
}

#[test]
fn a_review_uses_the_book_and_fills_it() {
    let scratch = Scratch::new();
    scratch.tell("h8g6", "KV[-2000:40:1:exact:]");
    let moves = run(&["review", CARELESS, "--nodes", "1000", "--json", "--book", &scratch.book])
        .succeeded()
        .objects();
    assert_eq!(fields(&moves[1], &["win_rate", "fault"]), json!([1.0, null]));
    assert!(scratch.show("h8g6f6g5")["depth"].as_u64() > Some(0));
    assert_eq!(fields(&scratch.show("h8g6f6g5f7g4h7"), &["forced", "proved"]), json!(["win", true]));
}

#[test]
fn a_fifth_move_has_the_books_value_under_every_rule() {
    let scratch = Scratch::new();
    scratch.tell("h8h9h6i9j9", "KV[-777:40:1:exact:]");
    for rule in
        [&["taraguchi-10"][..], &["soosyrv-8"], &["soosyrv-8", "--offers", "8", "--steps", "stay"], &["rif"]]
    {
        let advice =
            scratch.consult(&[&["opening", QUIET, "--nodes", "20000", "--opening-rule"], rule].concat());
        assert_eq!(fields(&advice["fifths"][0], &["move", "score"]), json!(["j9", 777]), "{rule:?}");
    }
}

#[test]
fn the_fifth_moves_that_advice_searches_are_kept() {
    let (scratch, beyond_the_table) = (Scratch::new(), "h8h9h6a1");
    scratch.consult(&["opening", beyond_the_table, "--nodes", "20000", "--opening-rule", "soosyrv-8"]);
    assert!(list(&scratch.show(beyond_the_table)["moves"]).len() >= 8);
}

#[test]
fn a_lost_move_in_the_book_does_not_hide_a_win_by_fours() {
    let (scratch, position) = (Scratch::new(), "h8k7b6e6m6c5d4k4f3i3j3h2i1/e8f8g8d7i7j7c6l6l5e3f2g2f1/b");
    let set_up = run(&["convert", position, "--to", "sgf"]).out;
    scratch.import("lost.sgf", &set_up.replace(')', ";B[aa]KV[0:0:0::win])"), &[]);
    assert_eq!(scratch.next(position, "a15")["forced"], "loss");
    assert_eq!(scratch.consult(&["analyse", position, "--nodes", "20000"])["proved"], true);
}

#[test]
fn barring_the_only_defence_does_not_lose_the_position() {
    let (scratch, four) = (Scratch::new(), "h8g8i8a1j8a3k8");
    scratch.tell(&format!("{four}l8"), "KM[x]");
    assert_eq!(scratch.consult(&["analyse", four, "--nodes", "1000"])["lines"][0]["mate"], -2);
    assert_eq!(scratch.show(four)["forced"], Value::Null);
}

#[test]
fn a_number_that_is_no_score_is_no_win() {
    let scratch = Scratch::new();
    scratch.tell("h8a1", "KV[-30002:40:1:exact:]");
    assert_eq!(
        fields(&scratch.next("h8", "a1"), &["score", "win_rate", "forced"]),
        json!([null, null, null])
    );
}
