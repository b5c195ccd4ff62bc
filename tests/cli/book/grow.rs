use std::collections::{BTreeMap, BTreeSet};

use kagetsu_book::{Entry, Key, Source};
use serde_json::{Value, json};

use super::{Scratch, column, fields, list};
use crate::{run, sgf_moves};

impl Scratch {
    fn grow(&self, position: &str, count: &str, args: &[&str]) -> Value {
        self.json("grow", &[&[position, "--positions", count, "--search-nodes", "1000"], args].concat())
    }

    /// Asserts that each value that was backed up is that of the position's best move.
    pub fn assert_backed_up(&self) {
        let entries: BTreeMap<Key, Entry> = self.entries().into_iter().collect();
        for (key, entry) in entries.iter().filter(|(_, entry)| entry.value.source == Source::BackedUp) {
            let after =
                |played| entries[&key.stones().after(played).unwrap().key()].value.for_mover().exact();
            let is_open = |played| !entry.moves.contains(&played) || after(played).is_none();
            let rest = entry.rest.filter(|rest| rest.best.is_some_and(|best| is_open(best.into())));
            let best = entry
                .moves
                .iter()
                .map(|&played| after(played))
                .chain([rest.and_then(|rest| rest.exact())])
                .max();
            assert_eq!(entry.value.exact(), best.unwrap(), "{key:?}");
        }
    }

    fn grown(&self) -> BTreeSet<Key> {
        self.entries().into_iter().filter(|(_, entry)| entry.rest.is_some()).map(|(key, _)| key).collect()
    }
}

#[test]
fn growth_backs_values_up_and_goes_on_where_it_stopped() {
    let scratch = Scratch::new();
    let growth = scratch.grow("h8h9h6i9", "60", &["--threads", "3"]);
    assert!(growth["positions"] == 60 && growth["nodes"].as_u64() > Some(30_000), "{growth}");
    let first = scratch.grown();
    scratch.grow("h8g8j8g9", "60", &[]);
    let second = scratch.grown();
    assert!(first.len() > 15 && first.is_subset(&second) && second.len() > first.len() + 10);
    scratch.assert_backed_up();
    let shown = scratch.show("h8h9h6i9");
    assert!(shown["score"] == shown["moves"][0]["score"] && list(&shown["moves"]).len() > 1, "{shown}");

    // A refutation that comes later reaches the root too.
    let best = shown["moves"][0]["move"].as_str().unwrap();
    scratch.import(
        "refuted.sgf",
        &format!("(;{}KV[0:0:0::win])", sgf_moves(&format!("h8h9h6i9{best}"))),
        &[],
    );
    assert_eq!(scratch.show("h8h9h6i9")["score"], shown["moves"][1]["score"]);
}

#[test]
fn one_thread_repeats_and_more_nodes_search_again() {
    let [one, other] = [Scratch::new(), Scratch::new()];
    for scratch in [&one, &other] {
        scratch.grow("h8i9j6", "20", &["--threads", "1"]);
    }
    assert_eq!(one.entries(), other.entries());
    one.json("grow", &["h8i9j6", "--nodes", "8000", "--search-nodes", "8000"]);
    let root = one.entries().into_iter().find_map(|(_, entry)| entry.rest).unwrap();
    assert!(root.nodes >= 8000, "{root:?}");
}

#[test]
fn a_decided_position_is_finished_and_a_finished_game_refused() {
    let scratch = Scratch::new();
    let growth = scratch.json("grow", &["h8a1i8a3j8a5"]);
    assert_eq!(fields(&growth, &["positions", "finished"]), json!([1, true]));
    assert_eq!(fields(&scratch.show("h8a1i8a3j8a5")["moves"][0], &["mate", "proved"]), json!([3, false]));
    run(&["book", "grow", &scratch.book, "h8a1i8a3j8a5k8a7l8"]).assert_fails(1, "the game is over");
    run(&["book", "grow", &scratch.book, "--shard", "3/2"]).assert_fails(2, "I from 1 to N");
    assert_eq!(
        scratch.json("grow", &["h8", "--time", "50ms", "--search-nodes", "1000000000"])["positions"],
        0
    );
}

#[test]
fn shards_share_out_the_lines_and_merge() {
    let [one, other, merged] = [Scratch::new(), Scratch::new(), Scratch::new()];
    one.grow("h8h9h6i9", "80", &["--shard", "1/2", "--threads", "1"]);
    other.grow("h8h9h6i9", "80", &["--shard", "2/2", "--threads", "1"]);
    let (first, second) = (one.grown(), other.grown());
    assert!(first.intersection(&second).all(|key| key.count() != 6));
    assert!(first.difference(&second).count() > 10 && second.difference(&first).count() > 10);
    merged.json("import", &[&one.book, &other.book]);
    assert_eq!(merged.grown(), &first | &second);
    merged.assert_backed_up();
}

#[test]
fn under_a_rule_the_fifth_moves_are_filled_in_and_make_a_table() {
    let scratch = Scratch::new();
    scratch.grow("zuisei", "150", &["--opening-rule", "soosyrv-4"]);
    let rows =
        run(&["book", "table", &scratch.book, "zuisei", "--opening-rule", "soosyrv-4", "--json"]).objects();
    assert!(
        rows.len() >= 8 && rows.iter().filter(|row| list(&row["fifths"]).len() >= 4).count() >= 3,
        "{rows:?}"
    );
    scratch.assert_backed_up();

    let empty = Scratch::new();
    empty.grow("", "40", &["--opening-rule", "rif", "--threads", "1"]);
    assert_eq!(empty.grown().iter().filter(|key| key.count() == 3).count(), 26);
}

#[test]
fn a_table_counts_the_distinct_fifth_moves_that_hold() {
    let scratch = Scratch::new();
    let line = |(moves, white): (&str, i32)| {
        format!("(;{}KV[{white}:20:1:exact:])", sgf_moves(&format!("h8h9h7{moves}")))
    };
    // After h6, g7 and g8 make one shape. After a1 the fourth move is outside Taraguchi's square.
    let lines = [("h6g7", -90), ("h6g8", -80), ("h6j9", 50), ("h6a2", 400), ("i8g9", 200), ("a1g9", -900)];
    scratch.import("values.sgf", &lines.map(line).concat(), &[]);
    let table =
        |args: &[&str]| run(&[&["book", "table", &scratch.book, "h8h9h7", "--opening-rule"], args].concat());
    let rows: Value = table(&["taraguchi-10", "--json"]).objects().into();
    assert_eq!([column(&rows, "move"), column(&rows, "holds")], [json!(["i8", "h6"]), json!([0, 2])]);
    assert_eq!(column(&rows[1]["fifths"], "score"), json!([90, -50, -400]));
    let strict: Value = table(&["rif", "--json", "--min-win-rate", "0.5"]).objects().into();
    assert_eq!(column(&strict, "holds"), json!([0, 1, 1]));
    assert!(table(&["rif"]).out.contains("h6         2+  i7:61 j9:44 | o2:12"), "{:?}", table(&["rif"]));
    table(&["swap2"]).assert_fails(1, "fifth-move offers, not swap2");
    run(&["book", "table", &scratch.book, "h8h9", "--opening-rule", "rif"]).assert_fails(1, "three stones");
}
