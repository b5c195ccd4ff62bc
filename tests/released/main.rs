//! Holds the command line to what each release promised. Each release's `program.rs` does the same
//! for the library, as a test of its own in Cargo.toml.

mod release;

use std::{collections::BTreeSet, path::Path};

use release::{Release, is_of_trainer};
use serde_json::Value;

/// The commands whose JSON fields an interface lists.
const CALLS: [&str; 9] = [
    "show h8g6f6g5f7g4h7",
    "show h8a1i8a2j8a3k8a4l8",
    "analyse h8i9j10 --nodes 2000 --lines 2",
    "solve e8f8g8h6h7/d8/b --vcf --all --nodes 100000",
    "verify proof.sgf",
    "opening h8h9h7h6 --opening-rule rif --nodes 5000",
    "review games.sgf --game 1 --nodes 100",
    "match --report match.jsonl",
    "bench --depth 2",
];
/// The commands whose every line an interface lists: the games that users stored.
const STORED: [&str; 3] = ["convert games.sgf", "convert review.sgf", "convert game.psq"];

/// The path of every field in `value`, such as `.lines.move`.
fn fields(value: &Value, path: &str) -> BTreeSet<String> {
    let below = |(key, item)| {
        let path = format!("{path}.{key}");
        fields(item, &path).into_iter().chain([path])
    };
    match value {
        Value::Array(items) => items.iter().flat_map(|item| fields(item, path)).collect(),
        Value::Object(object) => object.iter().flat_map(below).collect(),
        _ => BTreeSet::new(),
    }
}

#[test]
fn every_released_flag_field_and_stored_game_is_kept() {
    let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    for release in Release::all(&releases, env!("CARGO_BIN_EXE_kagetsu")) {
        let mut found = release.flags();
        for call in CALLS {
            for line in release.run(&format!("{call} --json")).lines() {
                let paths = fields(&serde_json::from_str(line).unwrap(), "");
                found.extend(paths.iter().map(|path| format!("{call}: {path}")));
            }
        }
        for call in STORED {
            found.extend(release.run(call).lines().map(|line| format!("{call}: {line}")));
        }
        release.assert_kept(&found, |item| !is_of_trainer(item));

        release.run("match --report match.jsonl --sgf out.sgf");
        assert_eq!(release.run("convert out.sgf"), release.run("convert games.sgf"));
    }
}
