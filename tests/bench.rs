//! `kagetsu bench`, as a user runs it.

use std::{
    fs,
    process::{Command, Output},
};

use serde_json::Value;

fn bench(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_kagetsu"))
        .args(["bench", "--json", "--depth", "7"])
        .args(args)
        .output()
        .unwrap()
}

fn nodes(args: &[&str]) -> u64 {
    let report: Value = serde_json::from_slice(&bench(args).stdout).unwrap();
    assert!(report["nodes_per_second"].as_u64() > Some(0) && report["moves_per_second"].as_u64() > Some(0));
    report["nodes"].as_u64().unwrap()
}

#[test]
fn the_node_count_depends_on_the_weights_but_not_on_the_instructions() {
    let best = nodes(&[]);
    assert_eq!(nodes(&["--evaluation", "scalar"]), best);
    assert_ne!(nodes(&["--evaluation", "tables"]), best);
}

/// Any change to the search or the weights changes this number, and then needs a match result.
#[test]
fn the_node_count_is_that_of_the_search_that_was_measured() {
    let output =
        Command::new(env!("CARGO_BIN_EXE_kagetsu")).args(["bench", "--json", "--depth", "10"]).output();
    assert_eq!(serde_json::from_slice::<Value>(&output.unwrap().stdout).unwrap()["nodes"], 58_894);
}

#[test]
fn positions_come_from_a_file_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let clean = nodes(&["--positions", &file("clean.txt", "h8i9j6\nh8h9\n")]);
    assert_eq!(nodes(&["--positions", &file("saved.txt", "\u{feff}H8 I9 J6\r\n\r\nH8 H9\r\n")]), clean);

    let missing = bench(&["--positions", "no-such-file.txt"]);
    assert_eq!(missing.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&missing.stderr).contains("no-such-file.txt"));
}
