//! `kagetsu solve --book`.

use std::{
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use kagetsu_book::{Access, Book, Error};

use super::Scratch;
use crate::{KAGETSU, json, path};

/// White is to move and loses, and Black needs many quiet moves.
const LOST: &str = "h8g8h6j7g5";
const PROVE: [&str; 7] = ["solve", LOST, "--any", "--for", "black", "--threads", "1"];

fn proofs(scratch: &Scratch) -> Vec<kagetsu_book::Key> {
    let mut keys = Vec::new();
    if let Ok(book) = Book::open(scratch.book.as_ref(), Access::Read) {
        _ = book.for_each_proof(|key, _| {
            keys.push(key);
            Ok::<_, Error>(())
        });
    }
    keys
}

#[test]
fn a_killed_solve_goes_on_and_writes_a_whole_proof_even_after_a_deletion() {
    let scratch = Scratch::new();
    let mut child = Command::new(KAGETSU)
        .args(PROVE)
        .args(["--infinite", "--book", &scratch.book])
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while proofs(&scratch).len() < 3 && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let kept = proofs(&scratch);
    assert!(kept.len() >= 3);

    let file = path(&scratch.folder, "win.sgf");
    let prove = || {
        let answer = scratch.consult(&[&PROVE[..], &["--infinite", "--proof", &file]].concat());
        assert_eq!((&answer["verdict"], &json(&["verify", &file])["valid"]), (&"win".into(), &true.into()));
        answer["nodes"].as_u64().unwrap()
    };
    prove();
    assert_eq!(scratch.consult(&PROVE)["nodes"], 0);

    let book = Book::open(scratch.book.as_ref(), Access::Create).unwrap();
    book.write(|batch| kept.iter().try_for_each(|key| batch.remove(key).map(drop))).unwrap();
    assert!(prove() > 0);
}

#[test]
fn a_stored_win_answers_for_its_kind_in_any_orientation_and_for_the_other_side() {
    let scratch = Scratch::new();
    let win = scratch.consult(&["solve", "a1/g8i8h7h9/w"]);
    assert!(win["nodes"].as_u64().unwrap() > 0);
    let file = path(&scratch.folder, "win.sgf");
    let mirrored = scratch.consult(&["solve", "o15/g8i8h7h9/w", "--any", "--proof", &file]);
    assert_eq!((&mirrored["nodes"], &mirrored["plies"]), (&0.into(), &win["plies"]));
    assert_eq!(json(&["verify", &file])["valid"], true);
    assert_eq!(scratch.consult(&["solve", "a1/g8i8h7h9/w", "--vcf"])["verdict"], "none");
    assert_eq!(scratch.consult(&["solve", "a1/g8i8h7h9/w", "--for", "black", "--any"])["nodes"], 0);
    assert_eq!(scratch.next("a1/g8i8h7h9/w", win["line"][0].as_str().unwrap())["proved"], true);
}
