//! `kagetsu book`, and `--book` on the other commands.

mod consult;
#[cfg(unix)]
mod crashes;
mod exchange;
mod games;
mod grow;
mod proofs;
mod real;

use kagetsu_book::{Access, Book, Entry, Key};
use serde_json::Value;
use tempfile::TempDir;

use crate::{file, json, path};

/// A book in a folder of its own.
struct Scratch {
    folder: TempDir,
    book: String,
}

impl Scratch {
    fn new() -> Scratch {
        let folder = tempfile::tempdir().unwrap();
        Scratch { book: path(&folder, "a.book"), folder }
    }

    /// The JSON of `kagetsu book COMMAND BOOK ARGS`.
    #[track_caller]
    fn json(&self, command: &str, args: &[&str]) -> Value {
        json(&[&["book", command, &self.book], args].concat())
    }

    /// The JSON of another command, with `--book`.
    #[track_caller]
    fn consult(&self, args: &[&str]) -> Value {
        json(&[args, &["--book", &self.book]].concat())
    }

    #[track_caller]
    fn import(&self, name: &str, content: &str, args: &[&str]) -> Value {
        self.json("import", &[&[&*file(&self.folder, name, content)], args].concat())
    }

    #[track_caller]
    fn export(&self, name: &str, args: &[&str]) -> String {
        let out = path(&self.folder, name);
        self.json("export", &[&[&*out], args].concat());
        out
    }

    #[track_caller]
    fn show(&self, position: &str) -> Value {
        self.json("show", &[position])
    }

    /// What `book show` says of one move.
    #[track_caller]
    fn next(&self, position: &str, played: &str) -> Value {
        let shown = self.show(position);
        let is_it = |each: &&Value| each["move"] == played || list(&each["same_as"]).contains(&played.into());
        list(&shown["moves"]).iter().find(is_it).unwrap_or_else(|| panic!("no {played} in {shown}")).clone()
    }

    fn entries(&self) -> Vec<(Key, Entry)> {
        let (book, mut entries) = (Book::open(self.book.as_ref(), Access::Read).unwrap(), Vec::new());
        let keep = |key, entry| {
            entries.push((key, entry));
            Ok::<_, kagetsu_book::Error>(())
        };
        book.for_each(keep).unwrap();
        entries
    }
}

fn list(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}

/// The fields `names` of `object`, as an array.
fn fields(object: &Value, names: &[&str]) -> Value {
    names.iter().map(|&name| object[name].clone()).collect()
}

/// The field `name` of each item of `array`.
fn column(array: &Value, name: &str) -> Value {
    list(array).iter().map(|item| item[name].clone()).collect()
}

#[test]
fn a_book_of_format_1_says_what_it_said() {
    let scratch = Scratch::new();
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/format-1.book"), &scratch.book).unwrap();
    let said = include_str!("../../cases/format-1.jsonl").lines();
    let mut said = said.map(|line| serde_json::from_str::<Value>(line).unwrap());
    assert_holds(&scratch.json("games", &["h8h9i9", "--player", "ann"]), &said.next().unwrap());
    said.for_each(|then| assert_holds(&scratch.show(then["position"].as_str().unwrap()), &then));
    let proof = path(&scratch.folder, "proof.sgf");
    assert_eq!(
        scratch.consult(&["solve", "h8h9i9a1j8o1", "--nodes", "1", "--proof", &proof])["verdict"],
        "win"
    );
    crate::run(&["verify", &proof]).succeeded();
    // It still knows its games, and grows on.
    let again = scratch.import("games.sgf", games::GAMES, &["--games"]);
    assert_eq!(fields(&again, &["games", "known_games"]), serde_json::json!([0, 3]));
    assert_eq!(
        scratch.json("grow", &["h8h9h6i9", "--positions", "3", "--search-nodes", "500"])["positions"],
        3
    );
}

/// Asserts that `now` is `then`, but for fields that have been added.
#[track_caller]
fn assert_holds(now: &Value, then: &Value) {
    match then {
        Value::Object(then) => then.iter().for_each(|(name, then)| assert_holds(&now[name], then)),
        Value::Array(then) if then.len() == list(now).len() => {
            list(now).iter().zip(then).for_each(|(now, then)| assert_holds(now, then));
        }
        _ => assert_eq!(now, then),
    }
}
